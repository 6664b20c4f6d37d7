// Forsyth-Edwards notation: rows between slashes, in which a number is so many empty squares.
#include "text/notations.h"

#define FEN_SYMBOLS DIGITS "/Qx.krbnp"

// A date or a fraction has too few slashes, and no queen.
const char *find_fen(const char *text) {
  for (const char *start = strchr(text, '/') ? text : ""; *start; start += *start != '\0') {
    size_t slashes = 0, queens = 0;
    const char *end = start;
    for (; *end && strchr(FEN_SYMBOLS, *end); end++) {
      slashes += *end == '/';
      queens += *end == 'Q';
    }
    const bool alone = (start == text || strchr(":=" SEPARATORS, start[-1])) && *start != '/' &&
                       (!*end || is_separator(*end));
    if (alone && (slashes >= 3 || (slashes && queens > slashes)))
      return start;
    start = end;
  }
  return NULL;
}

nq_status read_fen(Board *board, const char *fen, nq_error *error) {
  const char *end = fen + strspn(fen, FEN_SYMBOLS);
  if (strchr(end, '/'))
    return refuse_line(error, board->line, "%s", "more ranks follow the FEN: give one a line");
  for (const char *at = fen; at <= end; at++)
    board->n += at == end || *at == '/';
  nq_status status = NQ_OK;
  for (nq_square square = {1, 0}; fen <= end && !status; fen++) {
    int32_t empties = 1;
    if (fen == end || *fen == '/' || square.column > board->n) {
      if (square.column != board->n)
        return refuse_line(error, board->line, "row %d of the FEN has %d squares, not %d",
                           square.row, square.column, board->n);
      square = (nq_square){square.row + 1, 0};
    } else if (is_digit(*fen) || *fen == '.') {
      fen = *fen == '.' ? fen : match(fen, "#", &empties) - 1;
      square.column += empties;
    } else if (*fen == 'Q' || *fen == 'x') {
      square.column++;
      status = add_square(board, *fen == 'x', square, board->line, error);
    } else {
      return refuse_line(error, board->line, "the FEN has a piece, '%c', that is no queen", *fen);
    }
  }
  return status;
}
