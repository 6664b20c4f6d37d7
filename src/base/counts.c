// Counts as decimal text.
#include "base/counts.h"

#include <string.h>

char *nq_format(nq_uint128 value, char text[NQ_DIGITS]) {
  char digits[NQ_DIGITS];
  char *first = digits + NQ_DIGITS - 1;
  *first = '\0';
  uint128 rest = from_halves(value);
  do {
    *--first = (char)('0' + (int)(rest % 10));
    rest /= 10;
  } while (rest);
  return memcpy(text, first, strlen(first) + 1);
}

nq_status nq_parse(const char *text, nq_uint128 *value) {
  if (!text || !*text || !value)
    return NQ_INVALID;
  const uint128 most = ~(uint128)0;
  uint64_t start = 0; // most numbers end within 64 bits, which is much quicker
  for (; *text >= '0' && *text <= '9' && start < UINT64_MAX / 10; text++)
    start = start * 10 + (unsigned)(*text - '0');
  uint128 sum = start;
  for (; *text; text++) {
    unsigned digit = (unsigned)(*text - '0');
    if (digit > 9 || sum > most / 10 || sum * 10 > most - digit)
      return NQ_INVALID;
    sum = sum * 10 + digit;
  }
  *value = to_halves(sum);
  return NQ_OK;
}
