// The ways to write a board, each in a file of its name, and the prose round them.
#ifndef TEXT_NOTATIONS_H
#define TEXT_NOTATIONS_H

#include "text/phrases.h"

typedef struct {
  nq_square *items;
  size_t count, room;
} Squares;

typedef struct {
  int32_t n, largest_n;
  uint64_t line; // on which it begins
  Squares queens, blocked;
} Board;

// ---- board.c

nq_status add_square(Board *board, bool blocked, nq_square square, uint64_t line, nq_error *error);
// The queens come first, then the blocked squares.
nq_square *square_at(const Board *board, size_t index);
void shift_squares(Board *board, int32_t down, int32_t right);
nq_status board_copy(Board *copy, const Board *board, nq_error *error);
void board_clear(Board *board);
void board_release(Board *board);

// ---- columns.c: "2 4 1 3", "2413"

// Removes what is no column or square: the "1." of a numbered list, and the ".0" of "2.0,4.0".
void tidy_numbers(Phrase *phrase);
nq_status read_columns(Board *board, const char *text, nq_error *error);

// ---- fen.c: "1Q2/3Q/Q3/2Q1"

const char *find_fen(const char *text);
nq_status read_fen(Board *board, const char *fen, nq_error *error);

// ---- grid.c

typedef struct {
  int32_t value;
  bool left, right; // neither, if the row has none
} Label;

static inline bool is_label(Label label) {
  return label.left || label.right;
}

typedef struct {
  int32_t rows, width;
  int32_t rows_before_gap; // the first gap inside it, if any
  int32_t spare_rows;      // lines of dashes above it, which are empty rows only if it lacks some
  uint64_t spare_line;
  Label label;  // of the last row
  int32_t step; // from label to label
  bool labelled, spaced, tabbed;
  bool draws_empties; // the first row does; otherwise a blank cell at either end is a square too
  bool framed;        // each row so far begins and ends with a bar, which `width` counts as a cell
  bool blank;         // no row so far has anything but blank cells
  bool ones;          // the first row is like "1 1 1 1"
} Grid;

// Cuts off the label at either end of a row and returns it. `open` is the grid that lacks a
// row, or NULL, and `heading` how many column numbers stand just above.
Label take_label(const Grid *open, Phrase *phrase, int32_t heading);
// The 0 of a first row such as "0 . Q ." was an empty square after all, unless this row has a
// number.
void reconsider_label(Grid *grid, Board *board, const Phrase *phrase);
// Makes empty squares of the stars in "* Q * *". Elsewhere a star may as well be a queen.
void take_stars(Phrase *phrase);
// How many squares a line of nothing but dashes would give as a row: 0 if none, -1 for other text.
int32_t dashed_width(const Phrase *phrase);
// A phrase such as ".Q.. ...Q Q... ..Q." adds all the rows.
nq_status add_row(Grid *grid, Board *board, const Phrase *phrase, Label label, nq_error *error);
nq_status finish_grid(const Grid *grid, Board *board, nq_error *error);

// ---- squares.c: "(1,2) (2,4)", "queen(1,2)", "a3 b1", "1/2", "1: 2"

typedef struct {
  Board board;
  size_t count, in_line; // squares in all, and on the last line
  uint64_t line, depth;  // of the last square
  uint64_t doubt_line;   // of what may be a mistyped square, or one of another kind
  int32_t most;          // of the coordinates
  char name[16];         // of the queens' atoms
  uint64_t title;        // the name_of its first phrase
  bool certain;          // it cannot be the rows of a 2 by 2 grid
  bool loose;            // no bracket or line end marks where it ends
  bool run_goes_on;      // in the phrase of the last square
  bool worded, is_chess, has_zero;
} List;

// What the prose since the last board says of the next.
typedef struct {
  int32_t n;
  uint64_t doubt_line; // of text that may be a mistyped square
  bool blocked, is_parameter;
} Hints;

typedef struct {
  const char *at; // where the phrase goes on; NULL before its first square
  nq_square square;
  Cell name;
  uint64_t depth; // of brackets, with the pair's own or one in their stead
  bool worded;
} Found;

// As "b4 d3 ?2 ?1" and "{1: 2, 2: 4, 3: null}" do.
bool begins_like_list(const char *text);
bool next_square(const Phrase *phrase, const List *list, Found *found);
bool list_goes_on(const List *list, const Phrase *phrase, const Found *found, bool after_gap);
nq_status add_to_list(List *list, const Phrase *phrase, const Found *found, Hints hints,
                      nq_error *error);
// As in "Board size (8, 8)".
bool is_mere_mention(const List *list, Hints hints);
nq_status finish_list(List *list, Hints hints, bool is_puzzle, nq_error *error);

// ---- prose.c

bool is_rule(const Phrase *phrase);
// Such as "0.25", "8 x 8", "3)" and "--- 3 ---", which have nothing but squares and separators.
bool is_numbered_title(const char *text);
void take_hints(const char *text, Hints *hints);
// Leaves the board or row of "q = [2,4,1,3]" or "Row 1: . Q . .". False if there is none.
bool drop_name(Phrase *phrase, bool row_due);
// A hash of the letters before the first =, : or bracket, or 0 if there is no such name.
uint64_t name_of(const Phrase *phrase);
// Whether what follows the name could be the rest of a board, as in "Solution 2: [0, 2]".
bool is_stub(const Phrase *phrase);
// Refuses what may be a mistyped board.
nq_status check_prose(const Phrase *phrase, nq_error *error);

#endif
