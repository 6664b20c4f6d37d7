// What merge and status learn of some checkpoints, gathered from the library's callbacks.
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "cli/output.h"

#define LIST_OF(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, room;                                                                            \
  }

typedef struct {
  const char *name;
  uint32_t shard, shards;
} RunningFile;

typedef struct {
  nq_result result;
  nq_summary summary;
  LIST_OF(nq_contributor) contributors, hosts; // a host's entry adds up its contributors
  LIST_OF(nq_class) classes;
  LIST_OF(nq_past_audit) audits;
  LIST_OF(nq_shard_report) shards;
  LIST_OF(RunningFile) running;
  LIST_OF(char *) texts; // that the others point to
  bool short_of_memory;  // so that none of the lists may be used
} Findings;

// The files of the command line, with callbacks that fill in `findings`. Release those afterwards.
nq_evidence gather_findings(const Arguments *arguments, Findings *findings);
void findings_release(Findings *findings);

// If every file was empty, it is not known what they count.
bool findings_have_question(const Findings *findings);

// Adds `units` and `core_seconds` to an object, which it takes over.
json_t *with_work(json_t *object, uint64_t units, double core_seconds);
json_t *host_json(const nq_contributor *host);

// `audits` and `audited`, as members for an object.
json_t *audits_json(const Findings *findings);

// As --sample takes it.
const char *describe_sample(uint64_t sample, char text[SHORT_TEXT]);

// Such as "16 units, 2.35% of the work, on 1 other host".
enum { COVERAGE_TEXT = 128 };
const char *describe_coverage(const nq_coverage *coverage, char text[COVERAGE_TEXT]);

#endif
