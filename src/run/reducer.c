#include "run/reducer.h"

#include "base/error.h"
#include "base/memory.h"

static void class_add(nq_class *to, nq_class more) {
  to->subtotal = to_halves(from_halves(to->subtotal) + from_halves(more.subtotal));
  to->units += more.units;
  to->core_seconds += more.core_seconds;
}

void sum_add(Sum *sum, const Plan *plan, const Outcome *outcome, double cost) {
  const Section *section = plan_section(plan, outcome->unit);
  INVARIANT(section->first_total + section->width <= NQ_MAX_VALUES);
  uint128 all = 0;
  for (int i = 0; i < section->width; i++) {
    sum->totals.value[section->first_total + i] += outcome->yield.counts.value[i];
    all += outcome->yield.counts.value[i];
  }
  if (section->engine->class_of)
    class_add(&sum->classes[section->engine->class_of(&section->split,
                                                      outcome->unit - section->first_unit)],
              (nq_class){to_halves(all), 1, outcome->seconds});
  sum->units++;
  sum->roll += roll_mark(outcome->unit);
  sum->nodes += outcome->yield.nodes;
  sum->cost += cost;
  sum->seconds += outcome->seconds;
}

nq_status sum_report(const Sum *sum, const Plan *plan, bool complete, nq_result *result,
                     nq_error *error) {
  const Question *question = &plan->question;
  uint128 subtotal = 0;
  for (int i = 0; i < NQ_MAX_VALUES; i++)
    subtotal += sum->totals.value[i];
  result->n = question->board.n;
  result->sequence = question->sequence;
  result->constrained = question->board.restricted;
  for (int row = 0; result->constrained && row < result->n; row++)
    result->board.blocked[row] = low_bits(result->n) & ~question->board.allowed[row];
  result->engine = question->engine;
  result->unit_version = question->unit_versions[0];
  result->newest_unit_version = question_engine(question, 0)->unit_version;
  result->subtotal = to_halves(subtotal);
  result->has_classes = plan->sections[0].engine->class_of != NULL;
  memcpy(result->classes, sum->classes, sizeof sum->classes);
  result->units = plan->units;
  result->units_done = sum->units;
  result->all_nodes = to_halves(sum->nodes);
  result->fraction = sum->units >= plan->units ? 1 : LESSER(1, sum->cost / plan->cost);
  return complete ? result_finish(result, &sum->totals, error) : NQ_OK;
}

nq_status reducer_make(Reducer *reducer, const Plan *plan, int threads, nq_error *error) {
  Share *shares = allocate_zeroed_lines((size_t)threads * sizeof *shares);
  *reducer = (Reducer){plan, shares, shares ? threads : 0};
  return shares ? NQ_OK : out_of_memory(error);
}

void reducer_release(Reducer *reducer) {
  free(reducer->shares);
  *reducer = (Reducer){0};
}

void reducer_add(Reducer *reducer, int thread, const Outcome *outcome) {
  INVARIANT(thread >= 0 && thread < reducer->threads);
  Share *share = &reducer->shares[thread];
  sum_add(&share->sum, reducer->plan, outcome,
          plan_stratum(reducer->plan, outcome->unit).unit_cost);
  atomic_store_explicit(&share->units, share->sum.units, memory_order_relaxed);
  reducer_hold(reducer, thread, 0);
}

void reducer_advance(Reducer *reducer, int thread, uint64_t unit, double done, double seconds) {
  reducer_hold(reducer, thread, done * plan_stratum(reducer->plan, unit).unit_cost);
  reducer->shares[thread].unit_seconds = done > 0 ? seconds / done : 0;
}

void reducer_hold(Reducer *reducer, int thread, double cost) {
  Share *share = &reducer->shares[thread];
  atomic_store_explicit(&share->cost, share->sum.cost + cost, memory_order_relaxed);
}

Load reducer_progress(const Reducer *reducer) {
  Load sum = {0};
  for (int thread = 0; thread < reducer->threads; thread++) {
    Share *share = &reducer->shares[thread];
    sum.units += atomic_load_explicit(&share->units, memory_order_relaxed);
    sum.cost += atomic_load_explicit(&share->cost, memory_order_relaxed);
  }
  return sum;
}

void reducer_total(const Reducer *reducer, Sum *sum) {
  for (int thread = 0; thread < reducer->threads; thread++) {
    const Sum *share = &reducer->shares[thread].sum;
    for (int i = 0; i < NQ_MAX_VALUES; i++)
      sum->totals.value[i] += share->totals.value[i];
    for (int heavy = 0; heavy <= NQ_MAX_N; heavy++)
      class_add(&sum->classes[heavy], share->classes[heavy]);
    sum->units += share->units;
    sum->nodes += share->nodes;
    sum->cost += share->cost;
    sum->seconds += share->seconds;
    sum->roll += share->roll;
  }
}
