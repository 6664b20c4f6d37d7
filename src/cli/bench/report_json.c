// A study for tools: one object, with its context, results and warnings.
#include "cli/bench/study.h"
#include "cli/info.h"

#include <math.h>

static json_t *figure_json(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}

static json_t *list_json(const double *values, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++)
    list = appended(list, figure_json(values[i]));
  return list;
}

static json_t *series_json(const Study *study, const Series *series) {
  const Figures *figures = &series->figures;
  json_t *cpus = json_array();
  for (int thread = 0; thread < figures->threads; thread++)
    cpus = appended(cpus, json_integer(figures->reports[thread].cpu));
  // clang-format off
  return json_pack("{si si so so so so so so so so so so si si si si}",
      "threads", figures->threads,
      "threads_asked", series->threads_asked,
      "samples", list_json(series->seconds, study->repeats),
      "median_seconds", figure_json(figures->median_seconds),
      "spread", figure_json(figures->spread),
      "speedup", figure_json(figures->scaling.speedup),
      "efficiency", figure_json(figures->scaling.efficiency),
      "karp_flatt", figure_json(figures->scaling.karp_flatt),
      "nodes_per_second", figure_json(figures->nodes_per_second),
      "busy_seconds", list_json(figures->busy_seconds, figures->threads),
      "imbalance", figure_json(figures->imbalance),
      "cpus", cpus,
      "cpus_used", figures->cpus_used,
      "sockets_used", figures->sockets_used,
      "smt_threads", figures->smt_threads,
      "slow_threads", figures->slow_threads);
  // clang-format on
}

static json_t *context_json(const Study *study) {
  json_t *context = machine_json(&study->machine);
  // clang-format off
  json_t *workload = json_pack("{ss ss si ss ss ss sI so ss si si}",
      "workload", study->workload,
      "engine", nq_engine_name(study->options.engine),
      "n", study->options.n,
      "scaling", study->weak ? "weak" : "strong",
      "kernel", nq_kernel_name(study->kernel),
      "signature", study->signature,
      "units", (json_int_t)study->units,
      "nodes", json_count((nq_uint128){study->nodes, 0}),
      "bind", nq_bind_name(study->options.bind),
      "repeats", study->repeats,
      "baseline_threads", study->series->figures.threads);
  // clang-format on
  if (json_object_update_new(context, workload) == 0)
    return context;
  json_decref(context);
  return NULL;
}

json_t *study_json(const Study *study) {
  json_t *results = json_array(), *warnings = json_array();
  for (int i = 0; i < study->series_count; i++)
    results = appended(results, series_json(study, &study->series[i]));
  for (int i = 0; i < study->warning_count; i++)
    warnings = appended(warnings, json_string(study->warnings[i]));
  return json_pack("{so so so}", "context", context_json(study), "results", results, "warnings",
                   warnings);
}
