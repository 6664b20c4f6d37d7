// Reads one checkpoint, line by line, in constant memory but for its runs.
#ifndef RUN_CHECKPOINT_READER_H
#define RUN_CHECKPOINT_READER_H

#include "run/checkpoint/format.h"

typedef struct {
  RunLine line;
  uint32_t copied_as; // for the caller: the run's id in a file that it writes; 0 at first
} KnownRun;

typedef struct {
  Outcome outcome;
  KnownRun *run; // lasts until the next record; its host is "unknown" if its line was lost
  const char *path;
  uint64_t line;
} Record;

typedef struct {
  const char *path;
  const nq_options *options; // for warnings
  FILE *stream;
  uint64_t line, damaged_lines;
  char header[LONGEST_LINE];
  uint32_t header_crc;
  Question question;

  KnownRun *runs, unknown_run;
  size_t run_count, run_room;
  uint32_t last_run;    // the greatest id that any line has
  uint32_t most_shards; // the greatest K that any run has
} Reader;

// Reads the header. A file that is no checkpoint, or whose header is damaged or from a later
// format, is NQ_INVALID. Close the reader whether or not this succeeds.
nq_status reader_open(Reader *reader, const char *path, const nq_options *options, nq_error *error);
void reader_close(Reader *reader);

// Refuses a checkpoint that is not of this plan, and says how it differs.
nq_status reader_match(const Reader *reader, const Plan *plan, nq_error *error);

// Reads on to the next sound record, and warns of each damaged line. At the end, `found` is false.
nq_status reader_next(Reader *reader, const Plan *plan, Record *record, bool *found,
                      nq_error *error);

#endif
