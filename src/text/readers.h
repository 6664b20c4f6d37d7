// The readers of boards and of b-files. docs/boards.md has the grammar. Calls go only downwards:
//
//   boards.c     chooses the notation once, by trying each on the first records
//   margins.c    passes over totals, headers and labels
//   grid.c, columns.c, squares.c and fen.c, the notations, fill the board of board.c
//   prose.c      tells data from prose, with names.c
//   records.c    cuts out lines and lists
//   tokens.c     over words.c and lines.c; bfile.c starts here
#ifndef TEXT_READERS_H
#define TEXT_READERS_H

#include "text/lines.h"

enum { MOST_GRID_ROWS = 10000, MOST_LISTED_SQUARES = 20000000 };

typedef struct {
  int32_t largest_n; // a board is refused as soon as it proves larger
  bool is_puzzle;    // so nothing that may be a constraint is skipped, and no size is guessed
  int (*on_position)(const nq_position *position, void *context);
  void *context;
  uint64_t skipped_lines; // comes back
} Reading;

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error);

// As nq_read_terms, into zeroed terms. `name_of` is nq_sequence_name.
nq_status read_bfile(FILE *stream, const char *(*name_of)(nq_sequence), nq_terms *terms,
                     nq_error *error);

#endif
