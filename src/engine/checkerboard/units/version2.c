// Version 2 of the units: lopsided classes go by rings.
#include "engine/checkerboard/units/class_plan.h"

void class_plan_version_2(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  plan->version = 2;
  plan->by_rings = 2 * kind->heavy - kind->n > 2;
  plan->tiles[EVEN] = plan->tiles[ODD] = kind->n < 27 ? 1 : 1U << (kind->n - 25) / 2;
  plan->longest_arc = kind->n < 27 ? 8 : 5;
  plan->settled_rows = kind->n < 27 ? 0 : (kind->n - 24) / 2;
}
