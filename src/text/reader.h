// What the board reader knows between phrases. boards.c picks each phrase's notation, rows.c
// gathers grids, and numbering.c tells boards from the numbers round them. A board is passed on
// only when what follows has shown its end, and that it is a board.
#ifndef TEXT_READER_H
#define TEXT_READER_H

#include "text/notations.h"

// "1 2 3 4" or "c1 c2 c3 c4", which is a board unless it labels the columns of a grid or a table.
typedef struct {
  int32_t n, file; // that of the titles' letter, as of chess squares, or 0
  uint64_t line;
  bool spaced, may_touch; // if nothing parts it from an unlabelled grid
  bool tabular;           // its cells are parted as only a table's are
} Heading;

// The first numbers of lines of columns, which may count the lines.
typedef struct {
  size_t cells; // of the last such line, or 0
  int32_t first;
  bool counts;
  char *held; // a first line that waits for the second to tell, or NULL
  uint64_t held_line;
} Numbering;

// A number on a line of its own before each board.
typedef struct {
  int32_t first; // 0 or 1
  bool counts;
  uint64_t line; // of a first one that waits for the second to tell, or 0
  Board held;    // what came after it
} Counter;

typedef struct {
  uint64_t name, line;
} Named;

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
  bool after_gap;                // nothing but spacing has come since the last row or board
  bool had_number;               // alone on a line
  int32_t stated_n;              // by the prose, until it states another or a larger board comes
  Named named_board, named_stub; // the last of each

  Board board;
  Grid grid;
  Heading heading;
  Dashes dashes;
  List list;
  Hints hints;
  Numbering numbering;
  Counter counter;
} BoardReader;

// Halts the reader at a failure. True if it goes on.
bool proceed(BoardReader *reader, nq_status status);
#define refuse(reader, ...) proceed(reader, refuse_line((reader)->error, __VA_ARGS__))

void pass_on(BoardReader *reader, Board *board);
// A line with a board's name is no prose.
void meet_name(BoardReader *reader, Named *last, uint64_t name, uint64_t line);
void end_list(BoardReader *reader);

// numbering.c. Each take_ that has a result says whether the phrase was of its kind.
bool take_heading(BoardReader *reader, const Phrase *phrase, bool lettered);
void end_heading(BoardReader *reader);
void take_columns(BoardReader *reader, const Phrase *phrase);
void end_numbering(BoardReader *reader);
bool take_counter(BoardReader *reader, const Phrase *phrase);
void end_counter(BoardReader *reader);

// rows.c
#define LONE_SQUARE                                                                                \
  "a lone 0, or a square among spaces, is ambiguous: write Q for a queen and . for each empty "    \
  "square"
bool row_is_due(const BoardReader *reader);
bool take_spacing(BoardReader *reader, const Phrase *phrase);
void take_row(BoardReader *reader, const Phrase *phrase, Label label);
void end_grid(BoardReader *reader);
void end_board(BoardReader *reader); // whether a grid or a list

#endif
