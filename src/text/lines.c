#include "text/lines.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

// An odd byte at the end of UTF-16 is kept, for the decoder to mark.
static int next_unit(Lines *lines, size_t *count) {
  const int first = getc_unlocked(lines->stream);
  if (first == EOF)
    return EOF;
  lines->bytes[(*count)++] = (char)first;
  const bool at_start = lines->number == 0 && *count == 1;
  if (!lines->utf16 && !at_start)
    return first;
  const int second = getc_unlocked(lines->stream);
  if (at_start && second != EOF) {
    lines->big_endian = (first == 0xfe && second == 0xff) || (first == 0 && second != 0);
    lines->utf16 = lines->big_endian || (first == 0xff && second == 0xfe) || (first && !second);
  }
  if (!lines->utf16 || second == EOF) {
    ungetc(second, lines->stream);
    return lines->utf16 ? EOF : first;
  }
  lines->bytes[(*count)++] = (char)second;
  return lines->big_endian ? first << 8 | second : second << 8 | first;
}

// Leaves in `bytes` the start of a character that the next piece completes.
static nq_status decode(Lines *lines, nq_error *error) {
  const char *encoding = !lines->utf16 ? "UTF-8" : lines->big_endian ? "UTF-16BE" : "UTF-16LE";
  iconv_t decoder = iconv_open("UTF-8", encoding);
  if ((intptr_t)decoder == -1)
    return fail(error, NQ_IO_ERROR, "cannot decode %s: %s", encoding, strerror(errno));
  char *in = lines->bytes, *out = lines->text;
  size_t room = sizeof lines->text - 1, *left = &lines->byte_count;
  while (iconv(decoder, &in, left, &out, &room) == SIZE_MAX &&
         !(errno == EINVAL && lines->goes_on)) {
    const unsigned char byte = (unsigned char)*in;
    const char latin1[] = {(char)(0xc0 | byte >> 6), (char)(byte & 0xbf), '\0'};
    out = stpcpy(out, lines->utf16 ? REPLACEMENT_CHARACTER : latin1);
    room = sizeof lines->text - 1 - (size_t)(out - lines->text);
    const size_t skipped = lines->utf16 && *left > 1 ? 2 : 1;
    in += skipped;
    *left -= skipped;
  }
  iconv_close(decoder);
  memmove(lines->bytes, in, *left);
  lines->length = (size_t)(out - lines->text);
  const size_t mark = strlen(BYTE_ORDER_MARK); // files joined end to end have one on a later line
  if (lines->length >= mark && memcmp(lines->text, BYTE_ORDER_MARK, mark) == 0)
    memmove(lines->text, lines->text + mark, lines->length -= mark);
  return NQ_OK;
}

bool lines_next(Lines *lines, nq_error *error) {
  size_t count = lines->byte_count;
  int unit = 0, all_bits = count ? 0x80 : 0;
  while (count < PIECE_BYTES && (unit = next_unit(lines, &count)) != EOF) {
    all_bits |= unit;
    if (unit != '\n' && unit != '\r')
      continue;
    count -= lines->utf16 ? 2 : 1;
    if (unit == '\r' || count > 0 || !lines->after_return)
      break;
    lines->after_return = false; // this was the rest of CR LF
  }
  if (unit == EOF && ferror(lines->stream))
    lines->status = fail(error, NQ_IO_ERROR, "cannot read: %s", strerror(errno));
  if (lines->status || (unit == EOF && count == 0 && !lines->goes_on))
    return false;
  lines->number += !lines->goes_on;
  lines->goes_on = unit != EOF && unit != '\n' && unit != '\r';
  lines->after_return = unit == '\r';
  lines->byte_count = lines->utf16 || all_bits >= 0x80 ? count : 0;
  if (lines->byte_count)
    lines->status = decode(lines, error);
  else // ASCII is UTF-8 already
    memcpy(lines->text, lines->bytes, lines->length = count);
  lines->text[lines->length] = '\0';
  return !lines->status;
}
