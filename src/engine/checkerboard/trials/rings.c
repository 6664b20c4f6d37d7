#include "base/random.h"
#include "engine/checkerboard/rings/partners.h"
#include "engine/checkerboard/trials/trials.h"

enum { GREATEST_SUM = (1 << 30) - 1 };

// ---- The sweep's sums

enum { SUMS_LENGTH = 18000, CEILING = INT16_MAX + 1 }; // no layout's span is longer

typedef struct {
  uint32_t sums[SUMS_LENGTH + 3 * ROWS_A_TURN], totals[SUMS_LENGTH], added[SUMS_LENGTH];
  uint16_t digits[2][SUMS_LENGTH + 3 * ROWS_A_TURN];
  int16_t weights[SUMS_LENGTH];
  uint32_t turned[ROWS_A_TURN * SUMS_LENGTH];
  DueRow rows[SUMS_LENGTH];
} SumsRoom;

static uint32_t total_at(const SumsRoom *room, size_t i) {
  return room->sums[i] + room->digits[0][i] + UINT16_MAX * (uint32_t)room->digits[1][i];
}

// The values have every number of bits.
nq_status try_sums(int n, nq_kernel kernel) {
  (void)n;
  const SumsKernel *tried = SIMD_PICK(sums_kernel, kernel);
  SumsRoom *room = calloc(1, sizeof *room);
  if (!room)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < SUMS_LENGTH; i++) {
    const uint32_t entry = (uint32_t)scramble(~i) % ENTRY_BOUND >> i % 19;
    room->sums[i] = (uint32_t)scramble(i) % GREATEST_SUM >> i % 29;
    room->digits[0][i] = (uint16_t)(entry % UINT16_MAX);
    room->digits[1][i] = (uint16_t)(entry / UINT16_MAX);
    room->rows[i] =
        (DueRow){room->sums + i, {room->digits[0] + i, room->digits[1] + i}, SUMS_LENGTH - 1 - i};
  }
  tried->total(room->totals, room->rows, UINT16_MAX, SUMS_LENGTH);
  tried->add(room->added, room->totals, room->sums, SUMS_LENGTH);
  tried->turn(room->turned, SUMS_LENGTH, room->rows, SUMS_LENGTH, UINT16_MAX, 0);
  bool agree = tried->narrow(room->weights, room->totals, room->sums, SUMS_LENGTH, CEILING);
  for (size_t i = 0; i < SUMS_LENGTH; i++) {
    const uint32_t sum = total_at(room, i) + room->sums[i];
    agree &= room->added[i] == sum && room->weights[i] == (sum < CEILING ? (int)sum : TOO_HEAVY);
    for (size_t row = 0; row < ROWS_A_TURN; row++)
      agree &= room->turned[row * SUMS_LENGTH + room->rows[i].place] == total_at(room, i + row);
  }
  // A heavy weight must be told of even if it is alone, and comes last.
  for (uint32_t last = CEILING - 1; last <= 2 * CEILING; last += last < CEILING ? 1 : CEILING) {
    memset(room->sums, 0, sizeof room->sums);
    memset(room->totals, 0, sizeof room->totals);
    room->totals[SUMS_LENGTH - 1] = last;
    agree &= tried->narrow(room->weights, room->totals, room->sums, SUMS_LENGTH, CEILING) ==
             (last >= CEILING);
  }
  free(room);
  return agree ? NQ_OK : NQ_MISMATCH;
}

// ---- Weighing

enum { LONGEST_RUN = 70000, MOST_FRAGMENTS = LONGEST_RUN + 3, PLACES = 2 * MOST_FRAGMENTS };

typedef struct {
  uint32_t lines[MOST_FRAGMENTS + OVERRUN], places[MOST_FRAGMENTS + OVERRUN];
  uint32_t wide[PLACES];
  int16_t narrow[PLACES];
  uint32_t queue[2][QUEUE_ROOM], listed[PLACES_ROOM];
  Partners partners;
} WeighingRoom;

// The fragments hold no lines, so every pair matches and the queues fill up.
static bool runs_weigh_right(WeighingRoom *room, uint32_t blacks, uint32_t whites, nq_kernel set) {
  uint32_t bounds[] = {0, blacks, blacks, blacks + whites, blacks + whites};
  const Chunk chunk = {.fragments = {.lines.memory = room->lines,
                                     .places.memory = room->places,
                                     .count = blacks + whites},
                       .bounds.memory = bounds};
  Matches matches = {0};
  SIMD_PICK(matches_kernel, set)
      ->of_signature(&room->partners, &chunk, &(AnchorRuns){1, 1, 0}, 0,
                     (HitQueue){room->queue[0], room->queue[1], room->listed}, &matches);
  uint128 sum = 0;
  for (size_t white = blacks; white < blacks + whites; white++)
    for (size_t black = 0; black < blacks; black++)
      sum += room->wide[room->places[black] + room->places[white]];
  return matches.sum == sum;
}

nq_status try_weighing(int n, nq_kernel kernel) {
  (void)n;
  WeighingRoom *room = calloc(1, sizeof *room);
  if (!room)
    return NQ_NO_MEMORY;
  for (uint32_t i = 0; i < MOST_FRAGMENTS; i++)
    room->places[i] = i;
  for (uint32_t place = 0; place < PLACES; place++) {
    const bool heavy = place >= LONGEST_RUN && place % 3 == 0;
    room->wide[place] = (heavy ? GREATEST_SUM : INT16_MAX) - place % 101;
    room->narrow[place] = (int16_t)(heavy ? TOO_HEAVY : (int)room->wide[place]);
  }
  room->partners = (Partners){
      .widths = {MOST_HALF, MOST_HALF}, .queens = 2, .weights = {room->narrow, room->wide, 0}};
  const bool agree =
      runs_weigh_right(room, LONGEST_RUN, 3, kernel) && runs_weigh_right(room, 600, 600, kernel);
  free(room);
  return agree ? NQ_OK : NQ_MISMATCH;
}
