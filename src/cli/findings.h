// What merge and status learn of some checkpoints, gathered from the library's callbacks.
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "cli/output.h"

// Each list is in the form of the JSON output, and is NULL if memory ran short.
typedef struct {
  nq_result result;
  nq_summary summary;
  json_t *hosts, *contributors, *classes, *audits;
  json_t *missing_shards;
  json_t *running; // for each file that a count holds: its name and shard
} Findings;

// The files of the command line, with callbacks that fill in `findings`. Release those afterwards.
nq_evidence gather_findings(const Arguments *arguments, Findings *findings);
bool findings_are_whole(const Findings *findings);
void findings_release(Findings *findings);

// If every file was empty, it is not known what they count.
bool findings_have_question(const Findings *findings);

// `audits` and `audited`, as members for an object.
json_t *audits_json(const Findings *findings);

// Such as "16 units, 2.35% of the work, on 1 other host", from an object that audits_json gave.
enum { COVERAGE_TEXT = 128 };
const char *describe_coverage(const json_t *coverage, char text[COVERAGE_TEXT]);

// The members of an item of these lists.
const char *text_in(const json_t *item, const char *key);
double real_in(const json_t *item, const char *key);
long long integer_in(const json_t *item, const char *key);

#endif
