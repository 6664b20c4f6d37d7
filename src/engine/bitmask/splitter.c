#include "engine/bitmask/bitmask.h"

#include "board/board.h"
#include <math.h>
#include <stdlib.h>

// These four fix the units, and so belong to the checkpoint format.
enum {
  ENOUGH_UNITS = 4096,
  MOST_UNITS = 1 << 24,
  FEWEST_ROWS_LEFT = 13, // a smaller unit cannot keep the vector lanes full
  MOST_ROWS_LEFT = 16    // a larger one loses too much when a run is stopped
};

enum { MOST_WAYPOINTS = 1 << 14 };

typedef struct {
  const Constraints *board;
  bool mirrored;
} Tree;

// Under the mirror, the first queen keeps to the left half or the middle, and after a first queen
// in the middle the second keeps to the left half.
static uint32_t moves(const Tree *tree, const Prefix *prefix) {
  const int n = tree->board->n;
  uint32_t open = prefix_open(prefix, tree->board, 0);
  if (tree->mirrored && prefix->rows == 0)
    return open & low_bits((n + 1) / 2);
  if (tree->mirrored && prefix->rows == 1 && 2 * prefix->queens[0] == n - 1)
    return open & low_bits(n / 2);
  return open;
}

// Gives up, with some larger number, past twice MOST_UNITS, which is a whole board's worth.
static uint64_t count_below(const Tree *tree, const Prefix *prefix, int depth) {
  if (prefix->rows == depth)
    return 1;
  uint32_t open = moves(tree, prefix);
  if (prefix->rows + 1 == depth)
    return (uint64_t)bit_count(open);
  uint64_t count = 0;
  for (; open && count <= 2 * (uint64_t)MOST_UNITS; open &= open - 1) {
    Prefix child = prefix_extend(*prefix, tree->board, lowest_bit(open));
    count += count_below(tree, &child, depth);
  }
  return count;
}

static uint64_t count_at(const Tree *tree, int depth) {
  Prefix root = prefix_empty(tree->board->n);
  return count_below(tree, &root, depth);
}

uint64_t count_prefixes(const Constraints *board, int rows) {
  return count_at(&(Tree){board, false}, rows);
}

// Rows with a single square, such as a given queen's, add nothing to a search.
static int rows_with_a_choice(const Constraints *board, int from) {
  int rows = 0;
  for (int row = from; row < board->n; row++)
    rows += bit_count(board->allowed[row]) > 1;
  return rows;
}

static int choose_depth(const Tree *tree) {
  const int n = tree->board->n;
  int depth = n < 2 ? 0 : 2;
  for (uint64_t units = count_at(tree, depth); units > 0; depth++) {
    int left = rows_with_a_choice(tree->board, depth);
    if (left <= FEWEST_ROWS_LEFT || (units >= ENOUGH_UNITS && left <= MOST_ROWS_LEFT))
      break;
    units = count_at(tree, depth + 1);
    if (units > MOST_UNITS)
      break;
  }
  return depth;
}

// A rough time for all that lies below a prefix: the arrangements of the rows left, thinned by the
// share of each row that is still open and by the attacks among the queens to come.
static double guess_seconds(const Constraints *board, const Prefix *prefix) {
  const int left = board->n - prefix->rows;
  double arrangements = 1;
  for (int ahead = 0; ahead < left; ahead++)
    arrangements *= bit_count(prefix_open(prefix, board, ahead)) * (ahead + 1.0) / left;
  const double leaps = board->rule == RULE_SUPERQUEEN ? 2.0 * left : 0;
  return 1e-8 * arrangements * exp(-(0.88 * left * left + leaps) / GREATER(board->n, 1));
}

static void drop_waypoints(const Tree *tree, const Prefix *prefix, int waypoint_depth,
                           PrefixIndex *index) {
  if (prefix->rows < waypoint_depth) {
    for (uint32_t open = moves(tree, prefix); open; open &= open - 1) {
      Prefix child = prefix_extend(*prefix, tree->board, lowest_bit(open));
      drop_waypoints(tree, &child, waypoint_depth, index);
    }
    return;
  }
  uint32_t units = (uint32_t)count_below(tree, prefix, index->depth);
  if (units == 0)
    return;
  float cost = (float)(1e-6 + guess_seconds(tree->board, prefix) / units);
  index->waypoints[index->waypoint_count++] = (Waypoint){*prefix, index->prefixes, cost};
  index->prefixes += units;
}

PrefixIndex *prefix_index_make(const Constraints *board) {
  const Tree tree = {board, board->n >= 2 && is_own_image(board, FLIP_COLUMNS)};
  const int depth = choose_depth(&tree);
  int waypoint_depth = LESSER(depth, 2);
  while (waypoint_depth + 1 < depth && count_at(&tree, waypoint_depth + 1) <= MOST_WAYPOINTS)
    waypoint_depth++;
  PrefixIndex *index = malloc(sizeof *index + count_at(&tree, waypoint_depth) * sizeof(Waypoint));
  if (!index)
    return NULL;
  *index = (PrefixIndex){.depth = depth, .mirrored = tree.mirrored};
  Prefix root = prefix_empty(board->n);
  drop_waypoints(&tree, &root, waypoint_depth, index);
  return index;
}

static const Waypoint *waypoint_of(const PrefixIndex *index, uint64_t unit) {
  uint32_t low = 0, high = index->waypoint_count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(index->waypoints[middle].first_unit <= unit ? &low : &high) = middle;
  }
  return &index->waypoints[low];
}

Prefix prefix_index_find(const PrefixIndex *index, const Constraints *board, uint64_t unit) {
  const Tree tree = {board, index->mirrored};
  const Waypoint *waypoint = waypoint_of(index, unit);
  Prefix prefix = waypoint->prefix;
  uint64_t skip = unit - waypoint->first_unit;
  while (prefix.rows < index->depth) {
    for (uint32_t open = moves(&tree, &prefix);; open &= open - 1) {
      Prefix child = prefix_extend(prefix, board, lowest_bit(open));
      uint64_t below = count_below(&tree, &child, index->depth);
      if (skip < below) {
        prefix = child;
        break;
      }
      skip -= below;
    }
  }
  return prefix;
}

Stratum prefix_index_stratum(const PrefixIndex *index, uint64_t unit) {
  const Waypoint *waypoint = waypoint_of(index, unit);
  bool last = waypoint + 1 == index->waypoints + index->waypoint_count;
  return (Stratum){last ? index->prefixes : waypoint[1].first_unit, (double)waypoint->unit_cost};
}
