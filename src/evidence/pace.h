// Whether the files are being written, and how fast.
#ifndef EVIDENCE_PACE_H
#define EVIDENCE_PACE_H

#include "run/checkpoint/reader.h"
#include "run/reducer.h"

typedef struct {
  uint64_t running; // files that some process holds
  double cores;     // core-seconds that their counts record each second
  double last_write;
  bool lacks_locks;
} Pace;

// Asked before the file is read, so that one which is not held is read to its very end.
bool pace_is_held(Pace *pace, const CheckpointReader *reader);

// Once it is read.
void pace_add(Pace *pace, const CheckpointReader *reader, bool held);

// Fills in the summary's rate and what is left, from its core_seconds for the units in `done`.
void pace_report(const Pace *pace, const Plan *plan, const Sum *done, nq_summary *summary);

#endif
