// Whether the files are being written, and how fast. Times are the calendar's seconds.
#ifndef EVIDENCE_PACE_H
#define EVIDENCE_PACE_H

#include "run/checkpoint/reader.h"
#include "run/reducer.h"

// One file.
typedef struct {
  bool held;
  double written;        // minus infinity if unknown
  size_t runs_seen;      // by its last record
  double latest_seconds; // of the records since the last run line
  double longest_unit;   // of those
} FilePace;

typedef struct {
  uint64_t running; // files that some process holds
  double cores;     // core-seconds that their counts record each second
  double last_write;
  double longest_wait; // of a running count, for its first unit
  bool lacks_locks;
} Pace;

// Minus infinity if the line does not say.
double start_of(const RunLine *run);
double seconds_since(double then);

// Before the file is read, so that one which is not held is read to its very end.
FilePace pace_begin_file(Pace *pace, const CheckpointReader *reader);
void pace_add_record(FilePace *file, const CheckpointReader *reader, const Record *record);
void pace_end_file(Pace *pace, const CheckpointReader *reader, FilePace *file);

// Whether a count that writes the file could well be between two units, whatever the locks say.
bool was_written_just_now(const FilePace *file);

// Fills in the summary's rate and what is left, from its core_seconds for the units in `done`.
void pace_report(const Pace *pace, const Plan *plan, const Sum *done, nq_summary *summary);

#endif
