// Bytes to lines, for boards, b-files, checkpoints and studies. Text is UTF-8, and is not decoded.
#ifndef TEXT_LINES_H
#define TEXT_LINES_H

#include "base/error.h"

#include <inttypes.h>
#include <stdbool.h>

enum { PIECE_BYTES = 4096 };

// A longer line comes in pieces of whole characters, so memory stays constant.
typedef struct {
  char text[PIECE_BYTES + 4]; // with a terminator, but it may hold NULs; no LF, CR or CR LF
  size_t length;
  uint64_t number;  // of the line, from 1
  bool goes_on;     // the next piece belongs to the same line
  nq_status status; // why lines_next returned false: NQ_OK at the end of the input

  FILE *stream; // set this and zero the rest; nobody else may use the stream meanwhile
  bool after_return;
} Lines;

// Reads the next line or piece, and nothing past it. After a failed read, errno is the system's.
bool lines_next(Lines *lines, nq_error *error);

// What every reader says of a file that holds a NUL.
#define NOT_TEXT "is not UTF-8 text: convert it, as with iconv -f UTF-16 -t UTF-8"

// `return refuse_line(error, line, "%d rows", rows);`
#define refuse_line(error, line, format, ...)                                                      \
  fail(error, NQ_INVALID, "line %" PRIu64 ": " format, line, __VA_ARGS__)

#endif
