// The reader's first stage: bytes to characters.
#ifndef BOARD_DECODER_H
#define BOARD_DECODER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { END_OF_TEXT = -1 };

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

typedef struct {
  FILE *stream; // which the caller has locked
  Encoding encoding;
  int unread[2], unread_count; // bytes that were looked at and put back, the next one last
  bool after_return;
} Decoder;

// Tells the encoding from a byte-order mark, or from the zero byte in UTF-16's first character.
Decoder decoder_open(FILE *stream);

// The next code point, with '\n' for every kind of line end. A byte that is not UTF-8 is taken as
// Latin-1, so a title in an older encoding does no harm. A failed read is END_OF_TEXT too.
int32_t decoder_next(Decoder *decoder);

#endif
