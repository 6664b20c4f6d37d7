#include "board/decoder.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

static int next_byte(Decoder *decoder) {
  return decoder->unread_count ? decoder->unread[--decoder->unread_count]
                               : getc_unlocked(decoder->stream);
}

static void put_back(Decoder *decoder, int byte) {
  decoder->unread[decoder->unread_count++] = byte;
}

Decoder decoder_open(FILE *stream) {
  Decoder decoder = {.stream = stream};
  const int first = next_byte(&decoder), second = first == EOF ? EOF : next_byte(&decoder);
  if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0))
    decoder.encoding = ENCODING_UTF16_LITTLE;
  else if ((first == 0xfe && second == 0xff) || (first == 0 && second > 0))
    decoder.encoding = ENCODING_UTF16_BIG;
  put_back(&decoder, second);
  put_back(&decoder, first);
  return decoder;
}

static int32_t next_utf8(Decoder *decoder) {
  const int lead = next_byte(decoder);
  if (lead < 0xc2 || lead > 0xf4)
    return lead == EOF ? END_OF_TEXT : lead;
  const int followers = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  int32_t point = lead & 0x3f >> followers;
  for (int i = 0; i < followers; i++) {
    const int byte = next_byte(decoder);
    if (byte < 0x80 || byte > 0xbf) {
      put_back(decoder, byte);
      return lead;
    }
    point = point << 6 | (byte & 0x3f);
  }
  return point < 0x80 ? REPLACEMENT_CHARACTER : point;
}

static int32_t next_utf16_unit(Decoder *decoder) {
  const int first = next_byte(decoder);
  if (first == EOF)
    return END_OF_TEXT;
  const int second = next_byte(decoder);
  if (second == EOF)
    return REPLACEMENT_CHARACTER;
  return decoder->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static int32_t next_utf16(Decoder *decoder) {
  const int32_t high = next_utf16_unit(decoder);
  if (high < 0xd800 || high > 0xdbff)
    return high;
  const int32_t low = next_utf16_unit(decoder);
  if (low < 0xdc00 || low > 0xdfff)
    return 0; // not text, and it may have swallowed a line end
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

int32_t decoder_next(Decoder *decoder) {
  for (;;) {
    const int32_t point =
        decoder->encoding == ENCODING_UTF8 ? next_utf8(decoder) : next_utf16(decoder);
    const bool ends_crlf = point == '\n' && decoder->after_return;
    decoder->after_return = point == '\r';
    if (!ends_crlf)
      return point == '\r' || point == 0x2028 || point == 0x2029 ? '\n' : point;
  }
}
