// Turns bench's arguments into a study: the workload, the placement and the teams.
#include "cli/commands/bench/study.h"
#include "cli/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_REPEATS = 3 };
static const double DEFAULT_TOLERANCE = 0.05;

// These stay as they are, so that default studies compare across releases. Under --weak every
// sample lasts as long as one thread's does, so its boards are smaller.
static int default_size(nq_engine engine, bool weak) {
  const int size = engine == NQ_ENGINE_CHECKERBOARD  ? 20
                   : engine == NQ_ENGINE_BITMASK     ? 18
                   : engine == NQ_ENGINE_PERMUTATION ? 13
                                                     : 14;
  return size - weak;
}

// What the arguments leave open follows the baseline. A workload's name is ENGINE-vVERSION.
static void follow_baseline(Study *study) {
  nq_options *options = &study->options;
  const char *workload = text_fact(study->baseline, "workload");
  for (nq_engine engine = NQ_ENGINE_BITMASK; nq_engine_name(engine); engine++) {
    const size_t length = strlen(nq_engine_name(engine));
    uint64_t version = 0;
    if (strncmp(workload, phrase("%s-v", nq_engine_name(engine)).text, length + 2) != 0 ||
        !is_number(workload + length + 2, &version))
      continue;
    if (options->engine == NQ_ENGINE_AUTO)
      options->engine = engine;
    if (options->engine == engine && !options->unit_version && version <= INT32_MAX)
      options->unit_version = (int)version;
  }
  options->n = (int)number_fact(study->baseline, "n");
  study->weak |= strcmp(text_fact(study->baseline, "scaling"), "weak") == 0;
}

static ExitCode choose_workload(Arguments *arguments, Study *study) {
  nq_options *options = &study->options;
  const bool sized = arguments->operands.count > 0;
  if (study->least_seconds > 0 && (sized || study->baseline))
    return complain(EXIT_USAGE, "--min-time chooses the size, and so does %s: give one of them",
                    sized ? "N" : "--baseline");
  if (study->baseline && !sized)
    follow_baseline(study);
  if (options->engine == NQ_ENGINE_AUTO)
    options->engine = NQ_ENGINE_BITMASK;
  Sizes sizes = {.first = default_size(options->engine, study->weak)};
  ExitCode code = sized ? read_sizes(arguments, NQ_MAX_N, false, &sizes) : EXIT_DONE;
  if (sized || !study->baseline)
    options->n = sizes.first;
  return code;
}

static ExitCode read_teams(const char *list, bool *wanted) {
  for (const char *item = list;; item++) {
    const size_t length = strcspn(item, ",");
    const Phrase teams = phrase("%.*s", (int)length, item);
    uint64_t first = 0, last = 0;
    const bool single = is_number(teams.text, &first);
    if (single)
      last = first;
    if ((!single && !is_pair(teams.text, "..", &first, &last)) || first < 1 || first > last ||
        last > NQ_MAX_THREADS)
      return complain(EXIT_USAGE,
                      "bad --threads '%s': give teams from 1 to %d, such as 1,2,8 or 1..16", list,
                      NQ_MAX_THREADS);
    while (first <= last)
      wanted[first++] = true;
    item += length;
    if (!*item)
      return EXIT_DONE;
  }
}

// Powers of two, the cores of an L3 cache, of a NUMA node and of a socket, every core and every
// hardware thread, as far as a quota allows.
static void default_teams(const nq_machine *machine, bool *wanted) {
  const double most =
      fmin(machine->cpu_quota > 0 ? ceil(machine->cpu_quota) : INFINITY, NQ_MAX_THREADS);
  const int cores = (int)fmin(machine->usable_cores, most);
  for (int threads = 1; threads < cores; threads *= 2)
    wanted[threads] = true;
  const int groups[] = {machine->l3_caches, machine->numa_nodes, machine->sockets};
  for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
    if (groups[i] > 0 && machine->cores / groups[i] < cores)
      wanted[machine->cores / groups[i]] = true;
  wanted[1] = wanted[cores] = wanted[(int)fmin(machine->usable_threads, most)] = true;
}

static ExitCode choose_teams(const char *list, Study *study) {
  bool wanted[NQ_MAX_THREADS + 1] = {false};
  if (list && read_teams(list, wanted) != EXIT_DONE)
    return EXIT_USAGE;
  FOR_EACH_TEAM (team, list ? NULL : study->baseline) {
    wanted[threads_asked_of(team)] = true;
  }
  if (!list && !study->baseline)
    default_teams(&study->machine, wanted);
  size_t count = 0;
  for (int threads = 1; threads <= NQ_MAX_THREADS; threads++)
    count += wanted[threads];
  study->series = allocate(count * sizeof *study->series);
  for (int threads = 1; threads <= NQ_MAX_THREADS; threads++)
    if (wanted[threads])
      study->series[study->series_count++] = (Series){
          .threads_asked = threads,
          .reports = allocate((size_t)(study->repeats * threads) * sizeof(nq_thread_report))};
  return EXIT_DONE;
}

ExitCode design_study(Arguments *arguments, Study *study) {
  *study =
      (Study){.options = arguments->options,
              .label = arguments->label ? arguments->label : "",
              .weak = arguments->weak,
              .least_seconds = arguments->min_time,
              .tolerance = isnan(arguments->tolerance) ? DEFAULT_TOLERANCE : arguments->tolerance,
              .repeats = arguments->repeat ? arguments->repeat : DEFAULT_REPEATS,
              .warnings = json_array()};
  nq_error error;
  if (!isnan(arguments->tolerance) && !arguments->baseline)
    return complain(EXIT_USAGE, "--tolerance needs a --baseline to compare with");
  ExitCode code = arguments->baseline ? read_baseline(arguments->baseline, study) : EXIT_DONE;
  if (!code)
    code = choose_workload(arguments, study);
  if (!code)
    code = report_status(nq_describe_machine(&study->machine, &error), &error);
  if (code)
    return code;
  // The library's auto would pin only the largest teams, and a study must place them all alike.
  // Under a quota the CPUs are shared, and a pinned thread cannot move to a free one.
  if (study->options.bind == NQ_BIND_AUTO)
    study->options.bind = study->machine.cpu_quota > 0 ? NQ_BIND_NONE : NQ_BIND_SPREAD;
  return choose_teams(arguments->thread_list, study);
}

void release_study(Study *study) {
  for (size_t i = 0; i < study->series_count; i++)
    free(study->series[i].reports);
  free(study->series);
  json_decref(study->baseline);
  json_decref(study->warnings);
}
