// The board that is being read, and the notations that fill it.
#ifndef TEXT_BOARD_H
#define TEXT_BOARD_H

#include "text/records.h"

// What stands round a notation's cells.
typedef enum {
  LEFT = 1,   // a label before each row
  RIGHT = 2,  // and after it
  BLANKS = 4, // blank cells are empty squares, even at either end of a row
  FRAME = 8,  // the same, but for those outside a bar at either end
} Layout;

typedef struct {
  nq_square *items;
  size_t count, room;
} Squares;

typedef struct {
  uint64_t line;         // 0 until it has begun
  int32_t n, rows;       // a list's entries are its rows
  int32_t spares;        // rows of a grid that may be spacing instead, and are not among `rows`
  nq_square most, zeros; // a list's greatest numbers, and how many are 0
  bool has_gap, has_dots, has_dashes, lost_blanks; // of a grid
  bool is_chess, was_list, was_run;                // of squares, and of their last record
  char name[16];                                   // of the queens' atoms
} Board;

typedef struct Reader Reader;

typedef struct {
  void (*take)(Reader *reader, Span cells); // of a record, without its labels
  void (*finish)(Reader *reader);           // a board that has begun
  unsigned kinds;                           // of token that are typical of it
} Notation;

extern const Notation GRID, COLUMNS, ONE_A_LINE, SQUARES, FENS;

struct Reader {
  Reading reading;
  const Notation *notation;
  unsigned layout;
  bool is_counted;  // a 0 or 1 on the first line numbers the first board
  nq_status status; // the first failure stands; NQ_CANCELLED if the caller has had enough
  nq_error error;

  const Record *record;
  bool gap; // since the last row
  int32_t stated_n, last_n;
  uint64_t boards, records;
  Board board;
  Squares queens, blocked;                  // the owner frees these
  int16_t spares_above[MOST_GRID_ROWS + 1]; // each row of a grid

  bool labels_are_sure;
  int32_t lone_numbers, label;      // since the last row, and of it
  uint64_t label_line, header_line; // of that label, and of a first board that may be a header
};

#define TOO_LARGE "the board is larger than the limit of %d by %d"
#define refuse(reader, ...)                                                                        \
  (void)((reader)->status || ((reader)->status = refuse_line(&(reader)->error, __VA_ARGS__)))
void refuse_cell(Reader *reader, const char *text, const char *form);

void add_square(Reader *reader, bool blocked, int32_t row, int32_t column);
void add_entry(Reader *reader, bool blocked, int32_t row, int32_t column); // to a list
bool list_is_whole(const Reader *reader);
void finish_board(Reader *reader); // if one has begun
void pass_on(Reader *reader);      // the board to the caller

// In margins.c, above the notations.
void take_record(Reader *reader, const Record *record);

#endif
