// Lines to phrases. A phrase is a line without its comment, or the part of one up to the bracket or
// quote that ends a list, so that JSON on one line streams as well.
#ifndef TEXT_PHRASES_H
#define TEXT_PHRASES_H

#include "text/boards.h"
#include "text/lines.h"
#include "text/symbols.h"

typedef struct {
  char *text; // symbols, with a terminator; it lasts until the next phrase is read
  size_t length, squares;
  uint64_t line;
  uint64_t depth, floor; // brackets open at its last square, and the fewest since the last phrase
  char stranger[8];      // as typed, the first character that is neither square nor separator
  bool after_gap;        // a blank line, a comment or the end of a list came before it
} Phrase;

typedef struct {
  Lines lines; // set its stream and zero the rest; free `text` afterwards
  Phrase phrase;
  char *text;
  size_t room, at, bytes; // the last symbol took `bytes` of the line, up to `at`
  size_t group, filler;   // where the innermost bracket's content starts; symbols since a square
  uint64_t lines_ended, depth;
  bool in_quotes, cut_in_line, words_in_line, words_in_group, finished, ended;
} Phrases;

// Fills `phrase`, skipping blank lines. At the end of the input its length is 0.
nq_status phrases_next(Phrases *source, nq_error *error);

// Makes the phrase begin at `start`, within its text, from where it has no stranger.
void narrow_phrase(Phrase *phrase, const char *start);

#define refuse_size(error, line, limit)                                                            \
  refuse_line(error, line, "the board is larger than the limit of %d by %d", limit, limit)

#endif
