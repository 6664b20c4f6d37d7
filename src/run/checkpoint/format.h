// The lines of a checkpoint, which docs/checkpoint-format.md describes. Each is a body, a space and
// a CRC-32; the functions here deal in bodies.
#ifndef RUN_CHECKPOINT_FORMAT_H
#define RUN_CHECKPOINT_FORMAT_H

#include "machine/process.h"
#include "run/pool.h"
#include "run/shard.h"

enum { FORMAT_VERSION = 1, LONGEST_LINE = 2048, UNKNOWN_RUN = 0, MOST_RUNS = 1000000000 };
enum { HOST_ROOM = sizeof(nq_machine){0}.host };

#define CHECKPOINT_MAGIC "nqueens-checkpoint "
#define AUDIT_MAGIC "nqueens-audit "
#define START_FORMAT "%FT%TZ"

// Who counted some units: a process, or one rank of a cluster run.
typedef struct {
  uint32_t id; // from 1, rising through a file
  Shard shard;
  char host[HOST_ROOM], kernel[16], version[24], start[24], cpu[128];
} RunLine;

// How an audit chooses and recounts its units. Its checkpoint's header adds these to the question.
typedef struct {
  nq_audit_method method;
  uint64_t seed, sample;
  char host[HOST_ROOM]; // whose records it takes; empty for everyone's
} AuditTerms;

// Its name for a message, or NULL if they are the same.
const char *term_that_differs(const AuditTerms *a, const AuditTerms *b);

// Describes this process, starting now. The id is left to the journal.
void run_line_here(RunLine *run, const Team *team, Shard shard);

// `terms` is NULL for a count.
void format_header(const Plan *plan, const AuditTerms *terms, char body[LONGEST_LINE]);
void format_run(const RunLine *run, char body[LONGEST_LINE]);
void format_record(const Plan *plan, const Outcome *outcome, uint32_t run, char body[LONGEST_LINE]);

// Each returns false if the body is not a line of that kind. The last two cut it up.
bool parse_header(const char *body, Question *question);
bool parse_terms(const char *body, AuditTerms *terms);
bool parse_run(char *body, RunLine *run);
bool parse_record(char *body, const Plan *plan, Outcome *outcome, uint32_t *run);

// The header's CRC starts from 0, and every other line's from the header's, which binds it to it.
uint32_t line_crc(uint32_t from, const char *body);

// The CRC of the plan's header.
uint32_t plan_crc(const Plan *plan);

// Appends the CRC and the newline, and returns the line's length.
size_t seal_line(uint32_t from, char body[LONGEST_LINE]);

// Cuts a line down to its body. Returns false if the CRC is wrong.
bool unseal_line(uint32_t from, char *line);

#endif
