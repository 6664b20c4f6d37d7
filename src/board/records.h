// The reader's second stage: characters to records. A record is a line without its comment, or the
// part of a line that brackets or quotes enclose, so that JSON on one line streams as well.
#ifndef BOARD_RECORDS_H
#define BOARD_RECORDS_H

#include "board/decoder.h"
#include "nqueens.h"

typedef struct {
  char *text; // symbols, with a terminator; it lasts until the next record is read
  size_t length;
  uint64_t line;
  size_t squares;   // how many of the symbols are squares or digits
  int32_t stranger; // the first character that is neither square nor separator, or 0
  bool after_gap;   // a blank line, a comment or the end of a list came before it
} Record;

typedef struct {
  Decoder decoder;
  char *text;
  size_t room;
  uint64_t line, open_brackets;
  bool in_quotes, cut_in_this_line, ended;
} RecordSource;

RecordSource records_open(FILE *stream);
void records_close(RecordSource *source);

// Skips blank lines. At the end of the input the record's length is 0.
nq_status records_next(RecordSource *source, Record *record, nq_error *error);

#endif
