#include "simd/choice.h"

// The place of a byte's set bit number `rank` is how many of its low ends hold `rank` bits or
// fewer.
#define SHORT_END(byte, rank, mask) (__builtin_popcount((byte) & (mask)) <= (rank))
#define PLACE(byte, rank)                                                                          \
  (SHORT_END(byte, rank, 1) + SHORT_END(byte, rank, 3) + SHORT_END(byte, rank, 7) +                \
   SHORT_END(byte, rank, 15) + SHORT_END(byte, rank, 31) + SHORT_END(byte, rank, 63) +             \
   SHORT_END(byte, rank, 127))
#define ROW(b)                                                                                     \
  { PLACE(b, 0), PLACE(b, 1), PLACE(b, 2), PLACE(b, 3), PLACE(b, 4), PLACE(b, 5), PLACE(b, 6), 7 }
#define ROWS_4(b) ROW(b), ROW((b) + 1), ROW((b) + 2), ROW((b) + 3)
#define ROWS_16(b) ROWS_4(b), ROWS_4((b) + 4), ROWS_4((b) + 8), ROWS_4((b) + 12)
#define ROWS_64(b) ROWS_16(b), ROWS_16((b) + 16), ROWS_16((b) + 32), ROWS_16((b) + 48)

_Alignas(64) const uint16_t bit_places[256][8] = {ROWS_64(0), ROWS_64(64), ROWS_64(128),
                                                  ROWS_64(192)};
