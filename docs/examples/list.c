// Lists the solutions of Nauck's puzzle: eight queens, two of which stand already.
//
//   cc list.c $(pkg-config --cflags --libs nqueens) -o list && ./list
#include <nqueens.h>

#include <stdio.h>
#include <stdlib.h>

static void place(nq_board *board, int row, int column) {
  board->queens[row - 1] |= UINT32_C(1) << (column - 1);
}

// Returning nonzero ends the list.
static int print_solution(const int *columns, int n, void *stream) {
  for (int row = 1; row <= n; row++)
    fprintf(stream, "%d%c", columns[row - 1], row < n ? ' ' : '\n');
  return ferror(stream);
}

int main(void) {
  nq_board board = {0};
  place(&board, 4, 2);
  place(&board, 5, 4);
  nq_options options = NQ_INIT(nq_options);
  options.n = 8;
  options.board = &board;

  nq_error error;
  if (nq_list(&options, print_solution, stdout, &error) != NQ_OK) {
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
