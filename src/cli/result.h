// What several commands print: a count's result, findings about checkpoints, and the machine.
#ifndef CLI_RESULT_H
#define CLI_RESULT_H

#include "cli/output.h"

// What count and merge both say of a result.
json_t *result_json(const nq_result *result);

// That, and how it was run.
json_t *count_json(const nq_result *result);

// Adds `units` and `core_seconds` to an object, which it takes over.
json_t *with_work(json_t *object, uint64_t units, double core_seconds);

// For a complete result, whose status is that of its checks. It says loudly which failed. Those
// that passed are named if `wanted`, and for a total so large that no quick count could confirm it.
ExitCode note_checks(const nq_checks *checks, nq_status status, const nq_error *error, bool wanted);

// One count or, if the sequence has rows, an array of them.
json_t *values_json(nq_sequence sequence, const nq_uint128 *values, int count);

// The values of a complete result, with spaces between and no newline.
void print_values(FILE *stream, const nq_uint128 *values, int count);

// The index in a b-file of the term for n or, for a flattened triangle, of its row's first value.
int first_bfile_index(nq_sequence sequence, int n);

void print_bfile_lines(const nq_result *result);

// The line that --time adds on standard error.
void print_timing(const nq_result *result);

// ---- findings.c, for merge and status

// If every file was empty, it is not known what they count.
static inline bool has_question(const nq_result *result) {
  return result->unit_version != 0;
}

json_t *host_json(const nq_contributor *host);

// `audits` and `audited`, as members for an object.
json_t *audits_json(const nq_summary *summary);

// As --sample takes it.
Phrase describe_sample(uint64_t sample);

// Such as "16 units, 2.35% of the work, on 1 other host".
Phrase describe_coverage(const nq_coverage *coverage);

// ---- commands/info.c

json_t *machine_json(const nq_machine *machine);
void print_machine(const nq_machine *machine);

// One line of that description's two columns.
void print_fact(const char *name, const char *text);

// ---- commands/merge

// advice.c: how to finish a count that lacks units. `dropping` is for when some hosts' records were
// left out. The JSON is members for an object.
void note_how_to_finish(const nq_result *result, const nq_summary *summary, bool dropping);
json_t *advice_json(const nq_summary *summary);

// report.c: the page of Markdown. `total` is what was `counted`, or was derived from it.
ExitCode print_report_page(const Arguments *arguments, const nq_result *counted,
                           const nq_result *total, const nq_summary *summary, bool is_wrong);

#endif
