// The reader's limits, and how its stages refuse input.
#ifndef BOARD_REFUSALS_H
#define BOARD_REFUSALS_H

#include "base/error.h"

#include <inttypes.h>

enum {
  MOST_GRID_ROWS = 10000,
  MOST_LISTED_SQUARES = 20000000, // a board's queens, and so its size; also its blocked squares
  MOST_RECORD_SYMBOLS = 250000000,
  MOST_FILLER = 1000000 // characters on end, within a record, that are not squares
};

// `return refuse_line(error, line, "%d rows", rows);`
#define refuse_line(error, line, format, ...)                                                      \
  fail(error, NQ_INVALID, "line %" PRIu64 ": " format, line, __VA_ARGS__)

static inline nq_status refuse_size(uint64_t line, int32_t limit, nq_error *error) {
  return refuse_line(error, line, "the board is larger than the limit of %d by %d", limit, limit);
}

#endif
