// What the board reader knows between phrases. boards.c picks each phrase's notation, and rows.c
// gathers grids. A grid or a list of squares is passed on only when what follows shows its end.
#ifndef TEXT_READER_H
#define TEXT_READER_H

#include "text/notations.h"

// "1 2 3 4", which is a board unless it labels the columns of a grid.
typedef struct {
  int32_t n;
  uint64_t line;
  bool spaced, may_touch; // if nothing parts it from an unlabelled grid
} Heading;

// The lines of dashes just before.
typedef struct {
  int32_t rows, width;
  uint64_t line;
  bool spaced;
} Dashes;

typedef struct {
  Reading *reading;
  nq_status status;
  nq_error *error; // NULL once halted, so that the first failure stands
  bool halted;     // by a failure or by the caller
  uint64_t boards, last_line;
  bool after_gap;  // nothing but spacing has come since the last row or board
  bool had_number; // alone on a line

  Board board;
  Grid grid;
  Heading heading;
  Dashes dashes;
  List list;
  Hints hints;
} BoardReader;

// Halts the reader at a failure. True if it goes on.
bool proceed(BoardReader *reader, nq_status status);
#define refuse(reader, ...) proceed(reader, refuse_line((reader)->error, __VA_ARGS__))

void pass_on(BoardReader *reader, Board *board);
void end_list(BoardReader *reader);

// rows.c
bool row_is_due(const BoardReader *reader);
bool take_spacing(BoardReader *reader, const Phrase *phrase);
bool take_heading(BoardReader *reader, const Phrase *phrase);
void take_row(BoardReader *reader, const Phrase *phrase, Label label);
void end_grid(BoardReader *reader);
void end_board(BoardReader *reader); // whether a grid or a list

#endif
