#include "engine/checkerboard/units/laps.h"

// The set, its reflection, and in a balanced class the complements of both. Returns how many.
static int images_of(const Class *kind, uint32_t set, int width, uint32_t images[4]) {
  images[0] = set;
  images[1] = reverse_bits(set, width);
  images[2] = images[0] ^ low_bits(width);
  images[3] = images[1] ^ low_bits(width);
  return kind->balanced ? 4 : 2;
}

uint32_t score_of(const Class *kind, uint32_t set, int width) {
  uint32_t images[4], least = set;
  for (int i = images_of(kind, set, width, images); i-- > 0;) {
    const uint32_t necklace = necklace_of(images[i], width);
    least = LESSER(least, necklace);
  }
  return least;
}

static uint32_t rows_of(const Class *kind, uint32_t outer, uint32_t inner) {
  return lines_of(outer, kind->outer_parity) | lines_of(inner, !kind->outer_parity);
}

// On an even board a lap is a whole necklace of rows. It stands for its reflection and complement,
// and is written with the higher score in the outer half and then the least inner half.
static bool leads_its_necklaces(const Class *kind, uint32_t outer, uint32_t inner) {
  if (score_of(kind, inner, kind->row_width[INNER]) > outer)
    return false;
  const uint32_t rows = rows_of(kind, outer, inner), even_rows = lines_of(UINT16_MAX, EVEN);
  uint32_t images[4];
  bool beaten = false;
  for (int i = images_of(kind, rows, kind->n, images); i-- > 0 && !beaten;) {
    for (int step = 0; step < kind->n; step++) {
      beaten |= !((images[i] ^ rows) & even_rows) & (images[i] < rows);
      images[i] = rotate_bits(images[i], kind->n);
    }
  }
  return !beaten;
}

// Each step moves every row down by one, so the outer half changes parity and heavy changes colour.
static void make_even_lap(const Class *kind, uint32_t start, Lap *lap) {
  uint32_t images[4], ring[NQ_MAX_N];
  const int image_count = images_of(kind, start, kind->n, images);
  int period = 0, alike = 1, axis = -1;
  do {
    ring[period] = period ? rotate_bits(ring[period - 1], kind->n) : start;
    for (int i = 1; i < image_count; i++) {
      alike += ring[period] == images[i];
      if (ring[period] == images[i] && i % 2 == 1)
        axis = period;
    }
  } while (rotate_bits(ring[period++], kind->n) != start);
  // The mirror swaps the colours. In a balanced class the complement has done that already.
  lap->weight = (unsigned)(image_count / alike) * (kind->balanced ? 1 : 2);
  // If the necklace is its own reflection, step s reflects step axis - s, and half a lap will do.
  const int first = axis < 0 ? 0 : (axis + 1) / 2,
            last = axis < 0 ? period - 1 : (axis + period) / 2;
  for (int step = first; step <= last; step++) {
    const bool paired = axis >= 0 && (2 * step - axis) % period != 0;
    lap->terms[lap->term_count++] = (Term){ring[step % period], step % 2, paired ? 2 : 1};
  }
}

static unsigned mirror_weight(uint32_t ours, uint32_t mirrored) {
  return ours < mirrored ? 2 : ours == mirrored;
}

// On an odd board the halves have different lengths, so each turns round its own ring, until the
// outer one is home. Of a row set and its reflection, one counts for both: the one with the lesser
// outer necklace, or else inner necklace, so that whole laps stay together where they can.
static unsigned odd_lap_weight(const Class *kind, uint32_t outer, uint32_t inner) {
  const int outer_width = kind->row_width[OUTER], inner_width = kind->row_width[INNER];
  const unsigned weight =
      mirror_weight(outer, necklace_of(reverse_bits(outer, outer_width), outer_width));
  return weight != 1 ? weight
                     : mirror_weight(necklace_of(inner, inner_width),
                                     necklace_of(reverse_bits(inner, inner_width), inner_width));
}

static void make_odd_lap(const Class *kind, uint32_t start, uint32_t inner, Lap *lap) {
  const int outer_width = kind->row_width[OUTER], inner_width = kind->row_width[INNER];
  lap->weight = odd_lap_weight(kind, start, inner);
  uint32_t outer = start;
  do {
    const uint32_t rows = rows_of(kind, outer, inner);
    const unsigned weight = lap->weight == 1 ? mirror_weight(rows, reverse_bits(rows, kind->n)) : 1;
    if (weight && lap->weight)
      lap->terms[lap->term_count++] = (Term){rows, kind->outer_parity, weight};
    outer = rotate_bits(outer, outer_width);
    inner = rotate_bits(inner, inner_width);
  } while (outer != start);
}

void lap_make(const Class *kind, uint32_t outer, uint32_t inner, Lap *lap) {
  lap->term_count = 0;
  if (kind->n % 2)
    make_odd_lap(kind, outer, inner, lap);
  else if (leads_its_necklaces(kind, outer, inner))
    make_even_lap(kind, rows_of(kind, outer, inner), lap);
}

bool lap_exists(const Class *kind, uint32_t outer, uint32_t inner) {
  if (kind->n % 2 == 0)
    return leads_its_necklaces(kind, outer, inner);
  const unsigned weight = odd_lap_weight(kind, outer, inner);
  if (weight != 1)
    return weight > 0;
  Lap lap;
  lap_make(kind, outer, inner, &lap);
  return lap.term_count > 0;
}

// Version 2 keeps a set together with its rotations where it can, so that the join can slide it.
static unsigned mirror_weight_of_columns(int version, uint32_t set, int width) {
  const uint32_t mirrored = reverse_bits(set, width);
  const unsigned by_necklace =
      version < 2 ? 1 : mirror_weight(necklace_of(set, width), necklace_of(mirrored, width));
  return by_necklace != 1 ? by_necklace : mirror_weight(set, mirrored);
}

// Transposing swaps rows and columns. So columns that score below the rows count twice, those that
// tie count once, and the rest not at all. On an even board a set of lines scores as its higher
// half. On an odd board it scores as its half of the outer parity, which leaves the other half of
// the columns for the mirror to cut.
static ColumnWeight column_weight(const LapUnit *unit, int parity, uint32_t set, uint32_t score) {
  const Class *kind = &unit->plan->kind;
  if (kind->n % 2 && parity != kind->outer_parity)
    return (ColumnWeight){mirror_weight_of_columns(unit->plan->version, set, kind->width[parity]),
                          false};
  return (ColumnWeight){score <= unit->outer, score == unit->outer};
}

// The tiles cost about the same, because the sets that have a weight are dealt round them in turn.
// From version 2 the sets of one score are dealt together, so a tile holds each set's images.
void lap_columns(const LapUnit *unit, int parity, ColumnSets *columns) {
  const ClassPlan *plan = unit->plan;
  const int width = plan->kind.width[parity];
  uint64_t scores_taken[(1 << MOST_HALF) / 64] = {0};
  uint32_t dealt = 0;
  columns->count = 0;
  FOR_EACH_SET(set, width, plan->kind.queens[parity]) {
    const uint32_t score = score_of(&plan->kind, set, width);
    const ColumnWeight weight = column_weight(unit, parity, set, score);
    if (!weight.weight)
      continue;
    bool taken = scores_taken[score / 64] >> score % 64 & 1;
    if (plan->version < 2 || set == score)
      taken = dealt++ % plan->tiles[parity] == unit->tile[parity];
    if (!taken)
      continue;
    scores_taken[score / 64] |= UINT64_C(1) << score % 64;
    columns->sets[columns->count] = (uint16_t)set;
    columns->weights[columns->count++] = weight;
  }
}
