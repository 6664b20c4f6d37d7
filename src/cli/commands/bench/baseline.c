// Compares a study with an earlier report, team by team.
#include "cli/commands/bench/statistics.h"
#include "cli/commands/bench/study.h"

#include <math.h>
#include <string.h>

ExitCode read_baseline(const char *path, Study *study) {
  json_t *reports = json_array();
  ExitCode code = read_reports(path, reports);
  if (!code && json_array_size(reports) > 1)
    code = complain(EXIT_USAGE, "bad --baseline '%s': it holds %zu studies, and must hold one",
                    path, json_array_size(reports));
  if (!code)
    study->baseline = json_incref(json_array_get(reports, 0));
  json_decref(reports);
  if (!code && was_interrupted(study->baseline))
    return complain(EXIT_USAGE, "bad --baseline '%s': its study is incomplete", path);
  FOR_EACH_TEAM (team, study->baseline) {
    if (!json_array_size(json_object_get(team, "samples")))
      return complain(EXIT_USAGE, "bad --baseline '%s': a team in it has no samples", path);
  }
  return code;
}

ExitCode check_baseline(const Study *study) {
  const json_t *baseline = study->baseline;
  if (strcmp(text_fact(baseline, "workload"), study->workload) != 0 ||
      number_fact(baseline, "n") != study->options.n ||
      strcmp(text_fact(baseline, "scaling"), scaling_name(study)) != 0)
    return complain(EXIT_USAGE,
                    "different workloads cannot be compared: %s has %s, but this study has %s, "
                    "n = %d, %s scaling. Without N, --engine and --weak it follows the report",
                    text_fact(baseline, "file"), describe_workload(baseline).text, study->workload,
                    study->options.n, scaling_name(study));
  for (size_t i = 0; i < study->series_count; i++)
    if (team_among(teams_of(study->baseline), study->series[i].threads_asked))
      return EXIT_DONE;
  return complain(EXIT_USAGE,
                  "%s has none of this study's teams. Without --threads it follows the report",
                  text_fact(baseline, "file"));
}

static json_t *compare_team(Study *study, const json_t *earlier, const json_t *team, bool *slower) {
  double before[MOST_SAMPLES], now[MOST_SAMPLES];
  const int threads = (int)team_figure(team, "threads");
  const Change change = change_between(before, team_samples(earlier, before), now,
                                       team_samples(team, now), study->tolerance);
  if (isnan(change.noise))
    warn_of(study, "one sample on each side cannot show the noise, so the tolerance alone decides");
  if (change.verdict == VERDICT_UNCLEAR)
    warn_of(study, "the noise hides whether a team has changed: try more samples with --repeat");
  if (change.verdict == VERDICT_SLOWER)
    note("the team of %d is slower than in %s: it takes %.1f%% longer", threads,
         text_fact(study->baseline, "file"), 100 * change.ratio);
  *slower |= change.verdict == VERDICT_SLOWER;
  return OBJECT({"threads", json_integer(threads)},
                {"threads_asked", json_integer(threads_asked_of(team))},
                FIELD(&change, seconds_before), {"change", json_figure(change.ratio)},
                FIELD(&change, noise), {"verdict", json_string(verdict_name(change.verdict))});
}

ExitCode compare_with_baseline(Study *study, json_t *report) {
  const char *file = text_fact(study->baseline, "file");
  if (check_same_workload(study->baseline, report) != EXIT_DONE)
    return EXIT_USAGE;
  json_t *teams = json_array();
  bool slower = false;
  FOR_EACH_TEAM (team, report) {
    const json_t *earlier = team_among(teams_of(study->baseline), threads_asked_of(team));
    if (team_figure(earlier, "threads") == team_figure(team, "threads"))
      append(teams, compare_team(study, earlier, team, &slower));
  }
  if (json_array_size(teams) == 0) {
    json_decref(teams);
    return complain(EXIT_USAGE, "no team ran with as many threads as it had in %s", file);
  }
  extended(report, json_pack("{s{ss sf so}}", "comparison", "file", file, "tolerance",
                             study->tolerance, "teams", teams));
  return slower ? EXIT_NO : EXIT_DONE;
}
