#include "support/plans.h"

#include "base/random.h"
#include "engine/checkerboard/costs.h"

#include <math.h>

static ClassPlan followed;

static void follow_model(ClassPlan *plan, int version) {
  const Class kind = plan->kind;
  *plan = followed;
  plan->kind = kind;
  plan->version = version;
  plan->by_rings &= !kind.balanced && kind.n > 1;
  plan->settled_rows = LESSER(plan->settled_rows, kind.n / 2);
}

Split split_like(int n, ClassPlan model) {
  followed = model;
  UnitIndex *index = unit_index_make(n, model.version, follow_model);
  if (!index)
    abort();
  guess_unit_costs(index);
  return (Split){
      .task.board.n = n, .units = index->units, .desired_bytes = MOST_KEPT_BYTES, .state = index};
}

bool next_class(ClassPlan *plan, int version) {
  for (int n = plan->kind.n, heavy = plan->kind.heavy + 1; n <= NQ_MAX_N; n++, heavy = 0) {
    for (; heavy <= n; heavy++) {
      *plan = (ClassPlan){0};
      if (class_make(n, heavy, &plan->kind)) {
        class_plan_make(plan, version);
        return true;
      }
    }
  }
  return false;
}

uint64_t first_unit_of_class(const UnitIndex *index, int class_index) {
  FOR_EACH_FAMILY(family, index) {
    if (family->class_index >= class_index)
      return family->first_unit;
  }
  return index->units;
}

uint64_t random_unit(const UnitIndex *index, int class_index, double dearest, uint64_t *seed) {
  double least = INFINITY;
  FOR_EACH_FAMILY(family, index) {
    if (family->class_index == class_index && family->members)
      least = fmin(least, family->unit_cost);
  }
  for (;;) {
    const Family *family = &index->families[random_below(seed, index->family_count)];
    if (family->class_index == class_index && family->members &&
        (!dearest || family->unit_cost <= dearest * least))
      return family->first_unit +
             random_below(seed, family_end(index, family) - family->first_unit);
  }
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
