// A study for tools: one object, with its context, results, warnings and any comparison.
#include "cli/commands/bench/saved.h"
#include "cli/commands/bench/study.h"
#include "cli/machine.h"
#include "cli/safe_text.h"

static json_t *series_json(const Series *series) {
  const Figures *figures = &series->figures;
  json_t *cpus = json_array();
  for (int thread = 0; thread < figures->threads; thread++)
    cpus = appended(cpus, json_integer(figures->reports[thread].cpu));
  // clang-format off
  return json_pack("{si si so so so so so so so so so so si si si si}",
      "threads", figures->threads,
      "threads_asked", series->threads_asked,
      "samples", json_figures(series->seconds, series->samples),
      "median_seconds", json_figure(figures->median_seconds),
      "spread", json_figure(figures->spread),
      "speedup", json_figure(figures->scaling.speedup),
      "efficiency", json_figure(figures->scaling.efficiency),
      "karp_flatt", json_figure(figures->scaling.karp_flatt),
      "nodes_per_second", json_figure(figures->nodes_per_second),
      "busy_seconds", json_figures(figures->busy_seconds, figures->threads),
      "imbalance", json_figure(figures->imbalance),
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
  json_t *workload = json_pack("{so ss ss si ss ss ss sI so ss si si}",
      "label", json_text(study->label),
      "workload", study->workload,
      "engine", nq_engine_name(study->options.engine),
      "n", study->options.n,
      "scaling", scaling_name(study),
      "kernel", nq_kernel_name(study->kernel),
      "signature", study->signature,
      "units", (json_int_t)study->units,
      "nodes", json_count(to_halves(study->nodes)),
      "bind", nq_bind_name(study->options.bind),
      "repeats", study->repeats,
      "baseline_threads", study->series->figures.threads);
  // clang-format on
  return extended(context, workload);
}

static json_t *comparison_json(const Study *study) {
  if (!was_compared(study))
    return json_null();
  json_t *teams = json_array();
  for (const Series *series = study->series; series <= largest_series(study); series++) {
    const Change *change = &series->change;
    if (!change->verdict)
      continue;
    // clang-format off
    teams = appended(teams, json_pack("{si so so so ss}",
        "threads", series->figures.threads,
        "seconds_before", json_figure(change->seconds_before),
        "change", json_figure(change->ratio),
        "noise", json_figure(change->noise),
        "verdict", verdict_name(change->verdict)));
    // clang-format on
  }
  return json_pack("{ss sf so}", "file", text_fact(study->baseline, "file"), "tolerance",
                   study->tolerance, "teams", teams);
}

json_t *study_json(const Study *study) {
  json_t *results = json_array(), *warnings = json_array();
  for (int i = 0; i < study->series_count; i++)
    results = appended(results, series_json(&study->series[i]));
  for (int i = 0; i < study->warning_count; i++)
    warnings = appended(warnings, json_text(study->warnings[i]));
  return json_pack("{so so so so ss so sb}", "context", context_json(study), "results", results,
                   "warnings", warnings, "comparison", comparison_json(study), "date", study->date,
                   "system", json_text(study->system), "complete", !study->interrupted);
}
