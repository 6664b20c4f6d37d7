// A file that one process at a time appends to, on whatever file system a cluster has.
#ifndef RUN_CHECKPOINT_HELD_FILE_H
#define RUN_CHECKPOINT_HELD_FILE_H

#include "nqueens.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
  const char *path, *name; // the name is within the folder
  bool may_lack_lock;
  bool on_trial; // this process made it, and removes it again unless it is kept
  int folder;
  int descriptor;   // -1 while there is no file
  off_t size;       // as this process left it
  nq_error refusal; // why it can be read but not written, or empty
} HeldFile;

// Opens and locks the file, if it exists. Close it whether or not this succeeds.
nq_status held_open(HeldFile *file, const char *path, bool may_lack_lock, nq_error *error);

// Makes sure that it can be written, and makes it if it does not exist.
nq_status held_start(HeldFile *file, nq_error *error);

// Ends a new file's trial.
void held_keep(HeldFile *file);

// Fails, and writes nothing, if another program has changed the file's length.
nq_status held_append(HeldFile *file, const char *bytes, size_t length, nq_error *error);
nq_status held_sync(const HeldFile *file, nq_error *error);

// Fails if the file has been deleted, replaced, or changed in length.
nq_status held_check(const HeldFile *file, nq_error *error);

nq_status held_close(HeldFile *file, nq_error *error);

typedef enum { HOLD_NONE, HOLD_TAKEN, HOLD_UNKNOWN } Hold;

// Whether some process holds a file that this one has opened for reading.
Hold hold_on(int descriptor);

#endif
