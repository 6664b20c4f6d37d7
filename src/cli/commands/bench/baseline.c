// Compares a study with an earlier report, team by team.
#include "cli/commands/bench/saved.h"
#include "cli/commands/bench/study.h"

#include <math.h>
#include <string.h>

ExitCode read_baseline(const char *path, Study *study) {
  json_t *reports = json_array();
  ExitCode code = reports ? read_reports(path, reports) : complain(EXIT_SYSTEM, "out of memory");
  if (!code && json_array_size(reports) > 1)
    code = complain(EXIT_USAGE, "bad --baseline '%s': it holds %zu studies, and must hold one",
                    path, json_array_size(reports));
  if (!code)
    study->baseline = json_incref(json_array_get(reports, 0));
  json_decref(reports);
  if (!code && was_interrupted(study->baseline))
    return complain(EXIT_USAGE, "bad --baseline '%s': its study is incomplete", path);
  for (size_t i = 0; i < json_array_size(teams_of(study->baseline)) && !code; i++)
    if (!json_array_size(json_object_get(json_array_get(teams_of(study->baseline), i), "samples")))
      code = complain(EXIT_USAGE, "bad --baseline '%s': a team in it has no samples", path);
  return code;
}

int threads_asked_of(const json_t *team) {
  return (int)fmax(team_figure(team, "threads_asked"), team_figure(team, "threads"));
}

static const json_t *earlier_team(const Study *study, const Series *series) {
  const json_t *teams = teams_of(study->baseline);
  for (size_t i = 0; i < json_array_size(teams); i++)
    if (threads_asked_of(json_array_get(teams, i)) == series->threads_asked)
      return json_array_get(teams, i);
  return NULL;
}

ExitCode check_baseline(const Study *study) {
  const json_t *baseline = study->baseline;
  char earlier[WORKLOAD_ROOM];
  if (strcmp(text_fact(baseline, "workload"), study->workload) != 0 ||
      number_fact(baseline, "n") != study->options.n ||
      strcmp(text_fact(baseline, "scaling"), scaling_name(study)) != 0)
    return complain(EXIT_USAGE,
                    "different workloads cannot be compared: %s has %s, but this study has %s, "
                    "n = %d, %s scaling. Without N, --engine and --weak it follows the report",
                    text_fact(baseline, "file"), describe_workload(baseline, earlier),
                    study->workload, study->options.n, scaling_name(study));
  for (int i = 0; i < study->series_count; i++)
    if (earlier_team(study, &study->series[i]))
      return EXIT_DONE;
  return complain(EXIT_USAGE,
                  "%s has none of this study's teams. Without --threads it follows the report",
                  text_fact(baseline, "file"));
}

static bool compare_team(Study *study, Series *series) {
  const json_t *team = earlier_team(study, series);
  if (!team || team_figure(team, "threads") != series->figures.threads)
    return false;
  double before[MOST_SAMPLES];
  const int count = team_samples(team, before);
  series->change =
      change_between(before, count, series->seconds, series->samples, study->tolerance);
  if (isnan(series->change.noise))
    warn_of(study, "one sample on each side cannot show the noise, so the tolerance alone decides");
  if (series->change.verdict == VERDICT_UNCLEAR)
    warn_of(study, "the noise hides whether a team has changed: try more samples with --repeat");
  return true;
}

ExitCode compare_with_baseline(Study *study) {
  const char *file = text_fact(study->baseline, "file");
  const char *signature = text_fact(study->baseline, "signature");
  if (strcmp(signature, study->signature) != 0)
    return complain(EXIT_USAGE,
                    "different workloads cannot be compared: %s has the signature %s, but this "
                    "study has %s",
                    file, signature, study->signature);
  bool any = false;
  for (int i = 0; i < study->series_count; i++)
    any |= compare_team(study, &study->series[i]);
  return any ? EXIT_DONE
             : complain(EXIT_USAGE, "no team ran with as many threads as it had in %s", file);
}

ExitCode note_slower_teams(const Study *study) {
  ExitCode code = EXIT_DONE;
  for (const Series *series = study->series; series < study->series + study->series_count; series++)
    if (series->change.verdict == VERDICT_SLOWER)
      code = complain(EXIT_NO, "the team of %d is slower than in %s: it takes %.1f%% longer",
                      series->figures.threads, text_fact(study->baseline, "file"),
                      100 * series->change.ratio);
  return code;
}
