// Bytes to lines of UTF-8, for boards, b-files and checkpoints. The first two bytes show UTF-16, by
// a byte-order mark or a zero. Other input is UTF-8, in which a byte that does not fit is Latin-1.
#ifndef TEXT_LINES_H
#define TEXT_LINES_H

#include "base/error.h"

#include <inttypes.h>
#include <stdbool.h>

enum { PIECE_BYTES = 4096 };

// A line of PIECE_BYTES or more comes in pieces of whole characters, so memory stays constant.
typedef struct {
  char text[2 * PIECE_BYTES + 1]; // with a terminator, but it may hold NULs; no LF, CR or CR LF
  size_t length;
  uint64_t number;  // of the line, from 1
  bool goes_on;     // the next piece belongs to the same line
  nq_status status; // why lines_next returned false: NQ_OK at the end of the input

  FILE *stream; // set this and zero the rest; nobody else may use the stream meanwhile
  bool utf16, big_endian, after_return;
  char bytes[PIECE_BYTES]; // read, and not yet decoded
  size_t byte_count;
} Lines;

// Reads the next line or piece, and nothing past it. After a failed read, errno is the system's.
bool lines_next(Lines *lines, nq_error *error);

// `return refuse_line(error, line, "%d rows", rows);`
#define refuse_line(error, line, format, ...)                                                      \
  fail(error, NQ_INVALID, "line %" PRIu64 ": " format, line, __VA_ARGS__)

#endif
