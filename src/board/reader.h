// The one reader of boards. docs/boards.md says what it accepts. Text passes through four stages:
//
//   decoder -> records (in the alphabet of symbols.h) -> cells -> assembly
//
// and reader.c decides where one board ends and the next begins.
#ifndef BOARD_READER_H
#define BOARD_READER_H

#include "nqueens.h"

typedef int (*PositionFn)(const nq_position *position, void *context);

// As nq_read_positions, but it refuses a board as soon as that proves larger than `largest_n`.
nq_status read_positions(FILE *stream, int32_t largest_n, PositionFn on_position, void *context,
                         nq_error *error);

#endif
