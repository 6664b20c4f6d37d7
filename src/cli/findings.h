// What merge and status both say of some checkpoints.
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "cli/result.h"

// If every file was empty, it is not known what they count.
static inline bool has_question(const nq_result *result) {
  return result->unit_version != 0;
}

json_t *host_json(const nq_contributor *host);

// `audits` and `audited`, as members for an object.
json_t *audits_json(const nq_summary *summary);

// As --sample takes it.
const char *describe_sample(uint64_t sample, char text[SHORT_TEXT]);

// Such as "16 units, 2.35% of the work, on 1 other host".
enum { COVERAGE_TEXT = 128 };
const char *describe_coverage(const nq_coverage *coverage, char text[COVERAGE_TEXT]);

#endif
