// Tokens to records. A record is a line, or its part up to the end of a list in brackets or quotes,
// so JSON on one line streams as well. Brackets round one token or round a square are no list.
#ifndef TEXT_RECORDS_H
#define TEXT_RECORDS_H

#include "text/tokens.h"

// What the words of a name call the squares after it. Each is a bit.
typedef enum { QUEENS = 1, BLOCKED = 2, UNKNOWN = 4 } Role;

typedef struct {
  Tokens tokens;
  Span name, body; // the body is the list, or else what follows the last sign
  uint64_t line;
  bool is_list; // in brackets
  bool follows; // something on its line
  bool tabular; // it has a separator or a wide space
  bool is_last; // and so empty

  // The rest is for a record of data.
  unsigned kinds, role;
  bool is_rule; // of no more than dashes or blank cells, which may be a row of a grid
  bool after_gap, after_prose;
  int32_t stated_n; // since the last such record, or 0
} Record;

// ---- records.c

// Reuses the record's tokens. A blank line and the end of a list of lists are empty records.
nq_status next_record(Scanner *scanner, Record *record);

// ---- names.c

// Takes out a stated size, makes squares of "1: 2, 2: 4", and parts the name from the body.
void find_name(Record *record);
unsigned role_of_word(const Token *word);
unsigned role_of(Span name);

// ---- prose.c

typedef struct {
  Scanner scanner;
  bool is_puzzle;   // so a line that is skipped may change a count
  bool after_chess; // whose squares, once spoiled, are mere words
  unsigned heading; // the role of squares that have no name of their own
  uint64_t skipped_lines;
} Sieve;

// Reads on to the last record, or to the next that may hold a board's data in any notation.
nq_status next_data(Sieve *sieve, Record *record);

#endif
