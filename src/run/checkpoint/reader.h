// Reads one checkpoint, line by line, in constant memory but for its runs.
#ifndef RUN_CHECKPOINT_READER_H
#define RUN_CHECKPOINT_READER_H

#include "run/checkpoint/format.h"
#include "text/lines.h"

typedef struct {
  Outcome outcome;
  const RunLine *run; // lasts until the next record; its host is "unknown" if its line was lost
  size_t run_place;   // among the file's run lines, from 1; 0 if its line was lost
  const char *path;
  uint64_t line;
} Record;

typedef struct {
  const char *path;
  const nq_options *options; // for warnings
  Lines lines;
  uint64_t damaged_lines;
  bool blank; // it has no header yet, and none of the rest is set
  char header[LONGEST_LINE];
  uint32_t header_crc;
  Question question;
  bool is_audit;
  AuditTerms terms;

  RunLine *runs, unknown_run; // every run line so far
  size_t run_count, run_room;
  size_t first_run;  // of the present file, where several are joined end to end
  uint32_t last_run; // the greatest id that any line has
} CheckpointReader;

// Reads the header. A file that is no checkpoint, or whose header is damaged or from a later
// format, is NQ_INVALID. Close the reader whether or not this succeeds.
nq_status reader_open(CheckpointReader *reader, const char *path, const nq_options *options,
                      nq_error *error);
void reader_close(CheckpointReader *reader);

// The same for an open descriptor, which the reader then owns.
nq_status reader_adopt(CheckpointReader *reader, int descriptor, const char *path,
                       const nq_options *options, nq_error *error);

// Refuses a checkpoint that is not of this plan, and says how it differs.
nq_status reader_match(const CheckpointReader *reader, const Plan *plan, nq_error *error);

// Passes on each sound record in turn, and warns of each damaged line. Anything but NQ_OK from
// `visit` stops it, and is returned.
typedef nq_status RecordVisitor(void *context, const Record *record, nq_error *error);
nq_status reader_visit(CheckpointReader *reader, const Plan *plan, RecordVisitor *visit,
                       void *context, nq_error *error);

#endif
