// Forsyth-Edwards notation: rows between slashes, in which a number is so many empty squares.
#include "text/board.h"

#define FORM "a FEN of queens, such as 1Q2/3Q/Q3/2Q1 w - - 0 1"

static void take_fen(Reader *reader, Span cells) {
  const char *fen = cells.first->text;
  if (cells.first->kind != FEN || !has_only(fen, DIGITS "QqXx./"))
    refuse_cell(reader, fen, FORM);
  if (length_of(cells) > 6 || (length_of(cells) > 1 && !is_one_of(cells.first + 1, "w b")))
    refuse_cell(reader, cells.first[1].text, FORM);
  Board *board = &reader->board;
  *board = (Board){.line = reader->record->line, .n = 1};
  for (const char *at = fen; *at; at++)
    board->n += *at == '/';
  for (int32_t row = 1; row <= board->n && !reader->status; row++, fen++) {
    int32_t column = 0;
    for (int32_t width = 1; *fen && *fen != '/' && column <= board->n; column += width) {
      if (isalpha(*fen))
        add_square(reader, is_in(*fen, "Xx"), row, column + 1);
      width = 1;
      fen = isdigit(*fen) ? read_digits(fen, &width) : fen + 1;
    }
    if (column != board->n)
      refuse(reader, board->line, "row %d of the FEN has %d squares, not %d", row, column,
             board->n);
  }
  pass_on(reader);
}

const Notation FENS = {take_fen, pass_on, FEN};
