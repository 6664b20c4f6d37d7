#include "support/plans.h"

#include "engine/checkerboard/costs.h"

static ClassPlan followed;

static void follow_model(ClassPlan *plan) {
  const Class kind = plan->kind;
  *plan = followed;
  plan->kind = kind;
  plan->by_rings &= !kind.balanced && kind.n > 1;
  plan->settled_rows = LESSER(plan->settled_rows, kind.n / 2);
}

Split split_like(int n, ClassPlan model) {
  followed = model;
  UnitIndex *index = unit_index_make(n, follow_model);
  if (!index)
    abort();
  guess_unit_costs(index);
  return (Split){
      .task.board.n = n, .units = index->units, .desired_bytes = MOST_KEPT_BYTES, .state = index};
}

uint64_t first_unit_of_class(const UnitIndex *index, int class_index) {
  FOR_EACH_FAMILY(family, index) {
    if (family->class_index >= class_index)
      return family->first_unit;
  }
  return index->units;
}

void count_classes(const Split *split, nq_kernel kernel, uint128 totals[NQ_MAX_N + 1]) {
  const Engine *engine = &checkerboard_engine;
  void *workspace = open_on(engine, split, kernel);
  memset(totals, 0, (NQ_MAX_N + 1) * sizeof *totals);
  for (uint64_t unit = 0; unit < split->units; unit++)
    totals[engine->class_of(split, unit)] +=
        count_of(engine, split, workspace, unit).counts.value[0];
  engine->close_workspace(workspace);
}
