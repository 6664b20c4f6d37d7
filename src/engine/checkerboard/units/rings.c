#include "engine/checkerboard/units/rings.h"

// On an odd board, black's small boards are the even rows by the even columns, and the odd by the
// odd, which is the anchor. White's are the even rows by the odd columns, which is the anchor, and
// the reverse.
Axis axis_of(const ClassPlan *plan, int direction) {
  const Class *kind = &plan->kind;
  const int n = kind->n, anchor_queens = kind->heavy / 2;
  const int parity = n % 2 && (rings_transpose(kind) || direction == COLUMNS) ? ODD : EVEN;
  const int width = (n + 1 - parity) / 2;
  return (Axis){n, parity, width, n - width, anchor_queens, kind->heavy - anchor_queens};
}

bool rings_transpose(const Class *kind) {
  return kind->n % 2 == 0 || kind->heavy % 2 == 1;
}

static uint32_t turn_down(uint32_t set, int steps, int width) {
  steps %= width;
  return (set >> steps | set << (width - steps)) & low_bits(width);
}

Cut cut_next(const Axis *axis, Cut cut) {
  const bool odd_board = axis->n % 2, anchor_first = cut.parity == EVEN;
  if (odd_board || anchor_first)
    cut.lines = (uint16_t)turn_down(cut.lines, 1, axis->anchor_width);
  if (odd_board || !anchor_first)
    cut.turns++;
  if (!odd_board)
    cut.parity ^= 1;
  return cut;
}

uint32_t partner_set_at(const Axis *axis, Cut cut, uint32_t set) {
  return turn_down(set, cut.turns, axis->partner_width);
}

static bool same_cut(Cut first, Cut second) {
  return first.lines == second.lines && first.parity == second.parity;
}

// Whether the next cut moves a line that one of the anchor's queens has.
static bool ends_a_gap(const Axis *axis, Cut cut) {
  return cut.lines % 2 && (axis->n % 2 || cut.parity == EVEN);
}

// The cuts of one ring that stand for all of its own and of its reflection's.
typedef struct {
  int count;
  Cut cuts[NQ_MAX_N];
  uint8_t weights[NQ_MAX_N];
} Ring;

static Ring ring_of(const Axis *axis, uint32_t necklace) {
  Cut round[NQ_MAX_N] = {cut_next(axis, (Cut){(uint16_t)necklace, (uint8_t)axis->parity, 0})};
  const Cut mirror = {(uint16_t)reverse_bits(round[0].lines, axis->anchor_width),
                      (uint8_t)(round[0].parity ^ (axis->n % 2 == 0)), 0};
  int period = 1, mirror_at = same_cut(round[0], mirror) ? 0 : -1;
  for (Cut cut = cut_next(axis, round[0]); !same_cut(cut, round[0]); cut = cut_next(axis, cut)) {
    if (same_cut(cut, mirror))
      mirror_at = period;
    round[period++] = cut;
  }
  // If the ring is its own reflection, cut i reflects cut mirror_at - i, and half of them will do.
  const int first = mirror_at < 0 ? 0 : (mirror_at + 1) / 2;
  const int last = mirror_at < 0 ? period - 1 : (mirror_at + period) / 2;
  Ring ring = {0};
  for (int i = first; i <= last; i++) {
    ring.cuts[ring.count] = round[i % period];
    ring.weights[ring.count++] = mirror_at >= 0 && (2 * i - mirror_at) % period == 0 ? 1 : 2;
  }
  return ring;
}

// An arc takes the rest of its ring if it can. Otherwise it ends with a gap, which costs the heavy
// colour nothing, unless the gap is too long. Its cuts have one weight.
static int arc_length(const Axis *axis, const Ring *ring, int first, int longest) {
  int length = 0, best = 0;
  while (first + length < ring->count && ring->weights[first + length] == ring->weights[first]) {
    if (length == longest)
      return best ? best : longest;
    if (ends_a_gap(axis, ring->cuts[first + length++]))
      best = length;
  }
  return length;
}

// Counts the arcs of each length onto `places`, and stores each where its count stood before.
static void deal_arcs(const Axis *axis, int longest, uint32_t places[NQ_MAX_N + 1], Arc *arcs) {
  const int width = axis->anchor_width;
  FOR_EACH_SET(set, width, axis->anchor_queens) {
    if (set != necklace_of(set, width) || set > necklace_of(reverse_bits(set, width), width))
      continue;
    const Ring ring = ring_of(axis, set);
    for (int first = 0, length = 0; first < ring.count; first += length) {
      length = arc_length(axis, &ring, first, longest);
      const Cut cut = {ring.cuts[first].lines, ring.cuts[first].parity, 0};
      const uint32_t place = places[length]++;
      if (arcs)
        arcs[place] = (Arc){cut, (uint8_t)length, ring.weights[first]};
    }
  }
}

uint32_t arcs_list(const Axis *axis, int longest, Arc *arcs) {
  uint32_t counts[NQ_MAX_N + 1] = {0}, places[NQ_MAX_N + 1], total = 0;
  deal_arcs(axis, longest, counts, NULL);
  for (int length = NQ_MAX_N; length >= 0; length--) {
    places[length] = total;
    total += counts[length];
  }
  if (arcs)
    deal_arcs(axis, longest, places, arcs);
  return total;
}

// On an even board the cuts put the anchor on each of the four small boards, so the roles count
// every solution twice. On an odd board's white they stand for transposing.
RingUnit ring_unit_make(const ClassPlan *plan, const Arc *rows, const Arc *columns,
                        uint32_t settled_heavy) {
  const Axis row_axis = axis_of(plan, ROWS);
  const int first_settled = row_axis.partner_width - plan->settled_rows;
  const unsigned transposed = rings_transpose(&plan->kind) && rows != columns ? 2 : 1;
  return (RingUnit){.plan = plan,
                    .axes = {row_axis, axis_of(plan, COLUMNS)},
                    .arcs = {*rows, *columns},
                    .settled = {low_bits(plan->settled_rows) << first_settled},
                    .settled_heavy = {settled_heavy << first_settled},
                    .weight =
                        transposed * rows->weight * columns->weight / (plan->kind.n % 2 ? 1 : 2)};
}
