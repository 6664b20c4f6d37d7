// Reduces a study's samples to its report: the context, each team's figures, and the warnings.
#include "cli/commands/bench/statistics.h"
#include "cli/commands/bench/study.h"
#include "cli/result.h"

#include <sys/utsname.h>
#include <time.h>

// The threads' details are those of the median sample. Only pinned ones know their seats.
static json_t *threads_json(const nq_thread_report *reports, int threads) {
  double busy[NQ_MAX_THREADS];
  json_t *cpus = json_array();
  int cpus_used = 0, sockets_used = 0, smt_threads = 0, slow_threads = 0;
  for (const nq_thread_report *report = reports; report < reports + threads; report++) {
    bool new_cpu = report->cpu >= 0, new_socket = report->pinned;
    for (const nq_thread_report *earlier = reports; earlier < report; earlier++) {
      new_cpu &= earlier->cpu != report->cpu;
      new_socket &= !earlier->pinned || earlier->socket != report->socket;
    }
    cpus_used += new_cpu;
    sockets_used += new_socket;
    smt_threads += report->smt_sibling != 0;
    slow_threads += report->slow_core != 0;
    busy[report - reports] = report->busy_seconds;
    append(cpus, json_integer(report->cpu));
  }
  return OBJECT(
      {"busy_seconds", json_figures(busy, threads)},
      {"imbalance", json_figure(imbalance_of(busy, threads))}, {"cpus", cpus},
      {"cpus_used", json_integer(cpus_used)}, {"sockets_used", json_integer(sockets_used)},
      {"smt_threads", json_integer(smt_threads)}, {"slow_threads", json_integer(slow_threads)});
}

static Timing timing_of(const Study *study, const Series *series) {
  return (Timing){series->threads[middle_index(series->seconds, series->samples)],
                  copies_of(study, series), median_of(series->seconds, series->samples)};
}

static json_t *team_json(const Study *study, const Series *series) {
  const Timing timing = timing_of(study, series);
  const Scaling scaling = scaling_of(timing, timing_of(study, study->series));
  const int middle = middle_index(series->seconds, series->samples);
  json_t *figures = OBJECT(
      FIELD(&timing, threads), FIELD(series, threads_asked),
      {"samples", json_figures(series->seconds, series->samples)},
      {"median_seconds", json_figure(timing.seconds)},
      {"spread", json_figure(spread_of(series->seconds, series->samples))},
      FIELD(&scaling, speedup), FIELD(&scaling, efficiency), FIELD(&scaling, karp_flatt),
      {"nodes_per_second", json_figure((double)study->nodes * timing.work / timing.seconds)});
  return extended(figures,
                  threads_json(series->reports + middle * series->threads_asked, timing.threads));
}

static json_t *context_json(const Study *study) {
  json_t *workload =
      OBJECT(FIELD(study, label), FIELD(study, workload), NAME(&study->options, engine),
             {"n", json_integer(study->options.n)}, {"scaling", json_string(scaling_name(study))},
             NAME(study, kernel), FIELD(study, signature), FIELD(study, units),
             {"nodes", json_count(to_halves(study->nodes))}, NAME(&study->options, bind),
             FIELD(study, repeats),
             {"baseline_threads", json_integer(timing_of(study, study->series).threads)});
  return extended(machine_json(&study->machine), workload);
}

json_t *report_of(const Study *study) {
  json_t *results = json_array();
  for (size_t i = 0; i < study->series_count && study->series[i].samples > 0; i++)
    append(results, team_json(study, &study->series[i]));
  char date[SHORT_TEXT] = "";
  struct tm utc;
  struct utsname names = {0};
  if (gmtime_r(&(time_t){time(NULL)}, &utc))
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &utc);
  const Phrase system =
      uname(&names) == 0 ? phrase("%s %s", names.sysname, names.release) : (Phrase){""};
  return json_pack("{so so sO sn ss so sb}", "context", context_json(study), "results", results,
                   "warnings", study->warnings, "comparison", "date", date, "system",
                   json_text(system.text), "complete", !study->interrupted);
}
