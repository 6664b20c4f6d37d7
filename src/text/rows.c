// Which phrases are the rows of one grid, and which are its frame, its labels or a gap.
#include "text/reader.h"

static bool is_full(const BoardReader *reader) {
  const Grid *grid = &reader->grid;
  return grid->rows && grid->rows + grid->spare_rows >= reader->board.n;
}

// Blank cells alone, which may be only spacing, do not begin a grid.
bool row_is_due(const BoardReader *reader) {
  const Grid *grid = &reader->grid;
  return grid->rows && !is_full(reader) && (!grid->blank || grid->labelled);
}

// A spreadsheet writes an empty line as ",,,", which is a row only if a board grows out of it.
static bool is_only_spacing(const BoardReader *reader) {
  return reader->grid.blank && (reader->grid.tabbed || !is_full(reader));
}

void end_grid(BoardReader *reader) {
  end_heading(reader);
  if (reader->grid.rows && !is_only_spacing(reader) &&
      proceed(reader, finish_grid(&reader->grid, &reader->board, reader->error)))
    pass_on(reader, &reader->board);
  board_clear(&reader->board);
  reader->grid = (Grid){0};
}

void end_board(BoardReader *reader) {
  end_list(reader);
  end_grid(reader);
}

// "0" is a solution with columns from 0, and also a grid without a queen. "Q   " may be a row of a
// larger board, drawn with spaces.
static bool is_doubtful_square(const Phrase *phrase) {
  return phrase->squares == 1 && !strpbrk(phrase->text, ",|\t[\"") &&
         (strchr(phrase->text, '0') || strstr(phrase->text, "  "));
}

void take_row(BoardReader *reader, const Phrase *phrase, Label label) {
  Grid *grid = &reader->grid;
  if (!grid->rows && is_doubtful_square(phrase))
    refuse(reader, phrase->line, "%s", LONE_SQUARE);
  const bool outgrows_spacing =
      !grid->framed && (reader->after_gap || strpbrk(phrase->text, ".-0"));
  if ((is_full(reader) && (reader->after_gap || grid->blank)) ||
      (is_only_spacing(reader) && outgrows_spacing))
    end_board(reader);
  if (is_full(reader) && grid->rows_before_gap) {
    *grid = (Grid){.rows = grid->rows_before_gap}; // that gap ended a board that lacks rows
    end_board(reader);
  }
  if (reader->after_gap && !grid->rows_before_gap)
    grid->rows_before_gap = grid->rows;
  const bool first = !grid->rows;
  if (!proceed(reader, add_row(grid, &reader->board, phrase, label, reader->error)))
    return;
  const bool like_dashes =
      reader->dashes.width == reader->board.n && reader->dashes.spaced == grid->spaced;
  if (first && !is_label(label) && like_dashes &&
      (strchr(phrase->text, '-') || !strpbrk(phrase->text, ".0"))) {
    grid->spare_rows = reader->dashes.rows;
    grid->spare_line = reader->dashes.line;
  }
  if (first && grid->rows > 1) // the phrase held all the rows
    end_board(reader);
}

// Dashes are a row if the open grid needs one of their width. Otherwise they are a rule, unless
// they prove to be a grid's first rows, or all of them.
static void take_dashes(BoardReader *reader, const Phrase *phrase, int32_t width) {
  const Grid *grid = &reader->grid;
  const bool like_rows = width == reader->board.n && !grid->labelled && !grid->blank &&
                         (!grid->framed || strchr(phrase->text, '|'));
  if (grid->rows && grid->rows < width && like_rows) {
    take_row(reader, phrase, (Label){0});
    reader->after_gap = false;
    return;
  }
  const bool in_grid = row_is_due(reader);
  if (width != reader->dashes.width || !reader->dashes.rows)
    reader->dashes = (Dashes){0, width, phrase->line, !strstr(phrase->text, "--")};
  reader->after_gap = true;
  reader->reading->skipped_lines += width && !in_grid && !strpbrk(phrase->text, "|,\"[");
  if (++reader->dashes.rows == width && !in_grid) {
    end_board(reader);
    pass_on(reader, &(Board){.n = width, .line = reader->dashes.line});
    reader->dashes.rows = 0;
  }
}

// Blank cells are no row of a grid that draws its empty squares, or that has all its queens.
bool take_spacing(BoardReader *reader, const Phrase *phrase) {
  const Grid *grid = &reader->grid;
  const bool solved = is_full(reader) && reader->board.queens.count >= (size_t)grid->rows;
  const bool in_table = reader->list.most > 2 && !reader->list.worded; // of pairs
  const bool is_gap =
      !phrase->squares && !*phrase->stranger && (grid->draws_empties || solved || in_table);
  const int32_t dashes = dashed_width(phrase);
  reader->heading.may_touch &= grid->rows || !phrase->after_gap;
  if (is_gap || is_rule(phrase)) {
    reader->after_gap = true;
    reader->reading->skipped_lines += !is_gap && !strpbrk(phrase->text, "+|");
  } else if (dashes >= 0) {
    take_dashes(reader, phrase, dashes);
  } else {
    return false;
  }
  return true;
}
