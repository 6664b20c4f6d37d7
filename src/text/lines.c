#include "text/lines.h"

#include <errno.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool lines_next(Lines *lines, nq_error *error) {
  size_t length = 0;
  int byte = getc_unlocked(lines->stream);
  if (byte == '\n' && lines->after_return)
    byte = getc_unlocked(lines->stream);
  for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(lines->stream)) {
    if (length >= PIECE_BYTES && ((byte & 0xc0) != 0x80 || length == sizeof lines->text - 1))
      break;
    lines->text[length++] = (char)byte;
  }
  if (byte == EOF && ferror(lines->stream))
    lines->status = fail(error, NQ_IO_ERROR, "cannot read: %s", strerror(errno));
  if (lines->status || (byte == EOF && length == 0))
    return false;
  lines->number += !lines->goes_on;
  lines->goes_on = byte != EOF && byte != '\n' && byte != '\r';
  lines->after_return = byte == '\r';
  if (lines->goes_on)
    ungetc(byte, lines->stream);
  const size_t mark = strlen(BYTE_ORDER_MARK); // files joined end to end have one on a later line
  if (length >= mark && memcmp(lines->text, BYTE_ORDER_MARK, mark) == 0)
    memmove(lines->text, lines->text + mark, length -= mark);
  lines->text[length] = '\0';
  lines->length = length;
  return true;
}
