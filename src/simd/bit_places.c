#include "simd/bit_places.h"

// The place of a byte's set bit number `rank` is how many of its low ends hold `rank` bits or
// fewer.
#define SHORT_END(byte, rank, mask) (__builtin_popcount((byte) & (mask)) <= (rank))
#define PLACE(byte, rank)                                                                          \
  (SHORT_END(byte, rank, 1) + SHORT_END(byte, rank, 3) + SHORT_END(byte, rank, 7) +                \
   SHORT_END(byte, rank, 15) + SHORT_END(byte, rank, 31) + SHORT_END(byte, rank, 63) +             \
   SHORT_END(byte, rank, 127))
#define ROW(b)                                                                                     \
  { PLACE(b, 0), PLACE(b, 1), PLACE(b, 2), PLACE(b, 3), PLACE(b, 4), PLACE(b, 5), PLACE(b, 6), 7 }
#define PACKED(b)                                                                                  \
  (PLACE(b, 0) % 8 | PLACE(b, 1) % 8 << 4 | PLACE(b, 2) % 8 << 8 | PLACE(b, 3) % 8 << 12 |         \
   PLACE(b, 4) % 8 << 16 | PLACE(b, 5) % 8 << 20 | PLACE(b, 6) % 8 << 24 | 7 << 28)
#define FOR_4(row, b) row(b), row((b) + 1), row((b) + 2), row((b) + 3)
#define FOR_16(row, b) FOR_4(row, b), FOR_4(row, (b) + 4), FOR_4(row, (b) + 8), FOR_4(row, (b) + 12)
#define FOR_64(row, b)                                                                             \
  FOR_16(row, b), FOR_16(row, (b) + 16), FOR_16(row, (b) + 32), FOR_16(row, (b) + 48)
#define FOR_256(row) FOR_64(row, 0), FOR_64(row, 64), FOR_64(row, 128), FOR_64(row, 192)

_Alignas(64) const uint16_t bit_places[256][8] = {FOR_256(ROW)};
_Alignas(64) const uint32_t packed_bit_places[256] = {FOR_256(PACKED)};
