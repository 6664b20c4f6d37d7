// The one reader of boards. docs/boards.md says what it accepts. Text passes through three stages,
//
//   lines -> phrases (in the alphabet of symbols.h) -> a notation of notations.h, or prose
//
// and reader.h decides which it is, and where one board ends and the next begins.
#ifndef TEXT_BOARDS_H
#define TEXT_BOARDS_H

#include "nqueens.h"

#include <stdbool.h>

enum { MOST_GRID_ROWS = 10000, MOST_LISTED_SQUARES = 20000000 };

typedef struct {
  int32_t largest_n; // a board is refused as soon as it proves larger
  bool is_puzzle;    // so the size of a list of squares must not be a guess
  int (*on_position)(const nq_position *position, void *context);
  void *context;
  uint64_t skipped_lines; // comes back
} Reading;

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error);

#endif
