// The published values, with their sources. Only nq_published reads them, and no counting code
// calls it.
//
// Each array is the OEIS entry of that name, from its offset, as far as it goes or can be counted.
// The entries were read from the OEIS's own copy, https://github.com/oeis/oeisdata.
#include "base/bits.h"
#include "board/board.h"

// clang-format off
static const uint64_t A000170[] = {
  1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
  666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736,
  2207893435808352, 22317699616364044, 234907967154122528};

static const uint64_t A002562[] = {
  1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591,
  621012754, 4878666808, 39333324973, 336376244042, 3029242658210, 28439272956934, 275986683743434,
  2789712466510289, 29363495934315694};

static const uint64_t A032522[] = {
  1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620, 375664,
  1250692, 3581240, 11675080, 34132592, 115718268, 320403024, 1250901440, 3600075088, 14589438024,
  43266334696, 181254386312};

// The terms from n = 56 are twice those of A260318, as an earlier copy of this entry has them.
static const uint64_t A033148[] = {
  1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0,
  32896, 43776, 0, 0, 406784, 667904, 0, 0, 5845504, 8650752, 0, 0, 77184000, 101492736, 0, 0,
  1261588480, 1795233792, 0, 0, 21517426688, 35028172800, 0, 0, 406875119616, 652044443648, 0, 0,
  8613581094912, 12530550128640, 0, 0, 194409626533888, 291826098503680, 0, 0};

static const uint64_t A260318[] = {
  1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 32, 64, 0, 0, 240, 352, 0, 0, 1664, 1632, 0, 0,
  16448, 21888, 0, 0, 203392, 333952, 0, 0, 2922752, 4325376, 0, 0, 38592000, 50746368, 0, 0,
  630794240, 897616896, 0, 0, 10758713344, 17514086400, 0, 0, 203437559808, 326022221824, 0, 0,
  4306790547456, 6265275064320, 0, 0, 97204813266944, 145913049251840, 0, 0};

static const uint64_t A260319[] = {
  0, 0, 0, 0, 0, 1, 2, 1, 4, 3, 12, 18, 32, 105, 310, 734, 2006, 4526, 11046, 36035, 93740, 312673,
  895310, 2917938, 8532332, 28929567};

static const uint64_t A260320[] = {
  0, 0, 0, 0, 1, 0, 4, 11, 42, 89, 329, 1765, 9197, 45647, 284743, 1846189, 11975869, 83259065,
  621001708, 4878630533, 39333230881, 336375931369, 3029241762900, 28439270037332, 275986675209470,
  2789712437580722};

static const uint64_t A051906[] = {
  1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0, 820496, 0, 0, 0, 128850048, 0,
  1957725000, 0, 0, 0, 605917055356, 0, 13404947681712, 0};

static const uint64_t A051223[] = {
  1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516, 202900, 1330622, 8924976, 64492432,
  495864256, 3977841852, 34092182276, 306819842212, 2883202816808, 28144109776812, 286022102245804};

static const uint64_t A225740[] = {
  0, 0, 0, 2, 0, 4, 0, 12, 8, 12, 64, 760, 2080, 11524, 77672, 454376, 2972720, 19274208, 160500016,
  1150812148, 9797154696, 79646705916, 771589104392};

// The entry stops halfway through row 12. The other half is its mirror image.
static const uint64_t A059963[] = {
  1,
  0, 0,
  0, 0, 0,
  0, 1, 1, 0,
  2, 2, 2, 2, 2,
  0, 1, 1, 1, 1, 0,
  4, 7, 6, 6, 6, 7, 4,
  4, 8, 16, 18, 18, 16, 8, 4,
  28, 30, 47, 44, 54, 44, 47, 30, 28,
  64, 48, 65, 93, 92, 92, 93, 65, 48, 64,
  96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96,
  500, 806, 1165, 1359, 1631, 1639, 1639, 1631, 1359, 1165, 806, 500};

// Row 12 is from the entry's example.
static const uint64_t A319284[] = {
  1,
  1, 1,
  1, 2, 0,
  1, 3, 2, 0,
  1, 4, 6, 4, 2,
  1, 5, 12, 14, 12, 10,
  1, 6, 20, 36, 46, 40, 4,
  1, 7, 30, 76, 140, 164, 94, 40,
  1, 8, 42, 140, 344, 568, 550, 312, 92,
  1, 9, 56, 234, 732, 1614, 2292, 2038, 1066, 352,
  1, 10, 72, 364, 1400, 3916, 7552, 9632, 7828, 4040, 724,
  1, 11, 90, 536, 2468, 8492, 21362, 37248, 44148, 34774, 15116, 2680,
  1, 12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200};
// clang-format on

typedef struct {
  const uint64_t *terms;
  int count;
  bool triangle; // flattened: its rows have 1, 2, 3, ... terms
  const char *source;
} Entry;

#define ENTRY(id, triangle)                                                                        \
  { id, (int)COUNT_OF(id), triangle, "https://oeis.org/" #id }

static const Entry entries[] = {
    [NQ_SEQUENCE_ALL] = ENTRY(A000170, false),
    [NQ_SEQUENCE_UNIQUE] = ENTRY(A002562, false),
    [NQ_SEQUENCE_HALF_TURN] = ENTRY(A032522, false),
    [NQ_SEQUENCE_QUARTER_TURN] = ENTRY(A033148, false),
    [NQ_SEQUENCE_CLASSES_OF_2] = ENTRY(A260318, false),
    [NQ_SEQUENCE_CLASSES_OF_4] = ENTRY(A260319, false),
    [NQ_SEQUENCE_CLASSES_OF_8] = ENTRY(A260320, false),
    [NQ_SEQUENCE_BY_FIRST_COLUMN] = ENTRY(A059963, true),
    [NQ_SEQUENCE_TREE_LEVELS] = ENTRY(A319284, true),
    [NQ_SEQUENCE_TORUS] = ENTRY(A051906, false),
    [NQ_SEQUENCE_SUPERQUEENS] = ENTRY(A051223, false),
    [NQ_SEQUENCE_OFF_DIAGONALS] = ENTRY(A225740, false),
};

// Totals that pnqueens announced in September 2026, in decimal because the last is past 2^64.
static const char SELF_PUBLISHER[] = "https://github.com/peterallenwebb/pnqueens";
static const struct {
  int n;
  const char *total;
} self_published[] = {
    {28, "2564269152506723832"},  // and ColorSplit, by another author, agrees
    {29, "28898919943828158328"}, // computed once
};

static bool find_in_oeis(nq_sequence sequence, int n, nq_reference *found) {
  const Entry *entry = &entries[sequence];
  const int row = n - nq_sequence_offset(sequence);
  const int first = entry->triangle ? row * (row + 1) / 2 : row;
  const int count = entry->triangle ? row + 1 : 1;
  if (row < 0 || first + count > entry->count)
    return false;
  *found = (nq_reference){.value_count = count, .source = entry->source};
  for (int i = 0; i < count; i++)
    found->values[i].low = entry->terms[first + i];
  return true;
}

static bool find_self_published(nq_sequence sequence, int n, nq_reference *found) {
  for (size_t i = 0; sequence == NQ_SEQUENCE_ALL && i < COUNT_OF(self_published); i++) {
    if (self_published[i].n == n) {
      *found = (nq_reference){.value_count = 1, .self_published = 1, .source = SELF_PUBLISHER};
      return nq_parse(self_published[i].total, &found->values[0]) == NQ_OK;
    }
  }
  return false;
}

int nq_published(nq_sequence sequence, int n, nq_reference *reference) {
  if ((size_t)sequence >= COUNT_OF(entries) || n < 0 || n > WIDEST_BOARD || !reference)
    return 0;
  return find_in_oeis(sequence, n, reference) || find_self_published(sequence, n, reference);
}
