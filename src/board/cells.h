// The reader's third stage: what a record is, and the cells that it holds.
#ifndef BOARD_CELLS_H
#define BOARD_CELLS_H

#include "board/records.h"

typedef enum {
  RECORD_TITLE,
  RECORD_RULE,    // such as +---+---+
  RECORD_COLUMNS, // a whole board, as a number a row
  RECORD_SQUARES  // a row of a grid, or all of its rows
} RecordKind;

// Turns a row of floating-point numbers, such as "0. 1." or "2.0,4.0", into whole ones. Unless
// every cell has that form it changes nothing, since a point is also an empty square.
void drop_zero_fractions(Record *record);

// Refuses text that is none of these. What may be a mistyped board is never taken for a title.
nq_status classify_record(const Record *record, RecordKind *kind, nq_error *error);

// Symbols between separators. A blank cell has length 0.
typedef struct {
  const char *text;
  size_t length;
} Cell;

// Which blanks between commas, bars or tabs are cells.
typedef enum {
  BLANKS_NONE,
  BLANKS_INNER, // not those before the first square or after the last, nor those between tabs
  BLANKS_ALL
} Blanks;

typedef struct {
  const char *at, *end;
  char delimiter;  // that can enclose a blank cell, or 0
  bool field_used; // a cell has come since the last delimiter
} CellCursor;

CellCursor cells_of(const Record *record, Blanks blanks);

// Returns false past the last cell.
bool next_cell(CellCursor *cursor, Cell *cell);

bool cell_is_number(Cell cell);

#endif
