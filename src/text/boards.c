#include "base/bits.h"
#include "text/reader.h"

#include <stdlib.h>

// A pair of 0s and 1s may be the row of a grid, so it is taken as both until a later pair tells.
static void take_square(BoardReader *reader, const Phrase *phrase, const Found *found) {
  List *list = &reader->list;
  end_numbering(reader);
  if (list->count && !list_goes_on(list, phrase, found, reader->after_gap))
    end_list(reader);
  const bool certain = list->certain || found->worded || reader->hints.blocked ||
                       GREATER(found->square.row, found->square.column) > 1;
  if (!certain) {
    take_row(reader, phrase, (Label){0});
  } else if (!list->certain) {
    if (list->count == (size_t)reader->grid.rows)
      reader->grid = (Grid){0};
    end_grid(reader);
  }
  if (!list->count && found->worded)
    take_hints(phrase->text, &reader->hints);
  list->certain = certain;
  proceed(reader, add_to_list(list, phrase, found, reader->hints, reader->error));
}

// What stands among a list's squares and is none may be a mistyped one.
static void doubt_list(List *list, const Phrase *phrase) {
  if (list->certain &&
      (list->depth > 1 ? phrase->floor + 1 >= list->depth : phrase->line == list->line))
    list->doubt_line = phrase->line;
}

// Prose ends a board, unless it is a remark on the same line.
static void take_prose(BoardReader *reader, const Phrase *phrase) {
  const bool may_be_square = strchr(phrase->text, '[') && strchr(phrase->text, ',');
  proceed(reader, check_prose(phrase, reader->error));
  if (is_stub(phrase))
    meet_name(reader, &reader->named_stub, name_of(phrase), phrase->line);
  if (may_be_square)
    doubt_list(&reader->list, phrase);
  if (phrase->line != reader->last_line) {
    if (row_is_due(reader) && !reader->grid.ones && !reader->after_gap)
      refuse(reader, phrase->line,
             "text inside the board on line %" PRIu64 ": put # before a comment",
             reader->board.line);
    reader->reading->skipped_lines++;
    end_board(reader);
  }
  if (!reader->list.count)
    take_hints(phrase->text, &reader->hints);
  reader->hints.doubt_line = may_be_square ? phrase->line : reader->hints.doubt_line;
}

// Numbers alone on a line are prose if they are a time, a size, a board's number, or the total.
static bool is_stray_number(BoardReader *reader, const Phrase *phrase) {
  const char *text = phrase->text;
  int32_t values[2];
  if (is_numbered_title(text) && !row_is_due(reader))
    return true;
  const char *end = match(text, " # ", values);
  if (!end || *end || values[0] < 2 || match(text, " 0", NULL) || row_is_due(reader))
    return false;
  end_board(reader);
  const bool comes_first = !reader->boards && !reader->had_number;
  reader->had_number = true;
  return (uint64_t)values[0] == reader->boards ||
         (comes_first && values[0] < 100 && strpbrk(text, "3456789"));
}

static bool take_fen(BoardReader *reader, const Phrase *phrase) {
  const char *fen = *phrase->stranger ? find_fen(phrase->text) : NULL;
  if (!fen)
    return false;
  end_board(reader);
  reader->board.line = phrase->line;
  if (proceed(reader, read_fen(&reader->board, fen, reader->error)))
    pass_on(reader, &reader->board);
  return true;
}

static bool take_squares(BoardReader *reader, const Phrase *phrase) {
  Found found = {0};
  while (!reader->halted && next_square(phrase, &reader->list, &found))
    take_square(reader, phrase, &found);
  return found.at;
}

static void take_text(BoardReader *reader, Phrase *phrase) {
  if (take_fen(reader, phrase) || take_counter(reader, phrase) ||
      take_heading(reader, phrase, true))
    return;
  tidy_numbers(phrase);
  take_stars(phrase);
  if (take_squares(reader, phrase))
    return;
  const uint64_t name = *phrase->stranger ? name_of(phrase) : 0;
  if (!*phrase->stranger) {
    doubt_list(&reader->list, phrase);
  } else if (drop_name(phrase, row_is_due(reader))) {
    meet_name(reader, &reader->named_board, name, phrase->line);
    tidy_numbers(phrase);
  }
  if (take_heading(reader, phrase, false))
    return;
  const int32_t heading = reader->grid.rows ? 0 : reader->heading.n;
  reconsider_label(&reader->grid, &reader->board, phrase);
  const Label label = take_label(row_is_due(reader) ? &reader->grid : NULL, phrase, heading);
  if (*phrase->stranger || (!is_label(label) && is_stray_number(reader, phrase))) {
    take_prose(reader, phrase);
  } else if (!is_label(label) && strpbrk(phrase->text, "23456789")) {
    take_columns(reader, phrase);
  } else {
    end_list(reader);
    take_row(reader, phrase, label);
  }
}

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error) {
  Phrases source = {.lines.stream = stream};
  Phrase *phrase = &source.phrase;
  BoardReader reader = {.reading = reading,
                        .error = error,
                        .board.largest_n = reading->largest_n,
                        .counter.held.largest_n = reading->largest_n};
  flockfile(stream);
  while (!reader.halted && proceed(&reader, phrases_next(&source, error)) && phrase->length) {
    reader.after_gap |= phrase->after_gap;
    if (take_spacing(&reader, phrase))
      continue;
    take_text(&reader, phrase);
    reader.last_line = phrase->line;
    reader.after_gap = false;
    reader.dashes.rows = 0;
  }
  funlockfile(stream);
  end_board(&reader);
  end_counter(&reader);
  free(source.text);
  board_release(&reader.counter.held);
  board_release(&reader.board);
  board_release(&reader.list.board);
  if (reader.status || reader.boards)
    return reader.status;
  return fail(error, NQ_INVALID, "there is no board in the input%s",
              reading->skipped_lines ? ", whose lines were all taken for prose" : "");
}
