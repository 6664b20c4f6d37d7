#include "engine/checkerboard/costs.h"

#include "engine/checkerboard/units/rings.h"

#include <limits.h>
#include <math.h>

// From version 2 a tile may have one score's sets more than its share. On an odd board, the mirror
// has halved the sets of one parity.
double tile_sets(const ClassPlan *plan, int parity) {
  const Class *kind = &plan->kind;
  const double all = binomial(kind->width[parity], kind->queens[parity]);
  const double sets = kind->n % 2 && parity != kind->outer_parity ? 0.52 * all + 8 : all;
  const double spare = plan->version >= 2 ? 4 * kind->width[parity] + 0.01 * sets : 1;
  return fmin(all, floor(sets / plan->tiles[parity] + spare));
}

// On an even board, nearly half the sets that lack an end column are left to their images.
ListSize list_size(const ClassPlan *plan, Colour colour, Side side) {
  const Class *kind = &plan->kind;
  if (!plan->by_rings) {
    const int width = kind->width[side], queens = queens_of(kind, colour, (int)side);
    const bool reflects = plan->version >= 2 && kind->n % 2 == 0 && width >= 12;
    const double joined = reflects ? 1 - 0.45 * (width - queens) / width : 1;
    return (ListSize){width, queens, ceil(joined * tile_sets(plan, (int)side))};
  }
  const Axis axis = axis_of(plan, side == FIXED ? COLUMNS : ROWS);
  const int settled = side == FIXED ? 0 : plan->settled_rows;
  ListSize size = {axis.partner_width, axis.partner_width - axis.partner_queens, 0};
  for (int heavy = 0; heavy <= settled; heavy++)
    size.cells = fmax(size.cells, binomial(size.width - settled, axis.partner_queens - heavy));
  return size;
}

// A half of k lines takes at most k shapes as it turns. In rings each goes with two sets of cells.
int lists_kept(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists) {
  const int shapes = GREATER(list_size(plan, colour, side).queens, 1);
  if (!plan->by_rings)
    return keeps_lists ? shapes : 1;
  if (side == STREAMED && (plan->settled_rows > 0 || !keeps_lists))
    return 1; // the settled rows move with each cut, so no stream serves twice
  return 2 * (keeps_lists ? LESSER(shapes, plan->longest_arc / 2 + 1) : 1);
}

static size_t longest_list(ListSize size) {
  return (size_t)(size.cells * (1 + LIST_MARGIN * typical_cell(size.width, size.queens)));
}

size_t dense_bytes(const ListSize *sizes, int joins, const int *kept) {
  size_t bytes = 0, found = 0, sorted = 0, joining = 0;
  for (; joins > 0; joins--, sizes += 2, kept += 2) {
    const ListSize fixed = sizes[FIXED], stream = sizes[STREAMED];
    const uint32_t cells[2] = {(uint32_t)fixed.cells, (uint32_t)stream.cells};
    const size_t lanes = bundle_lanes_for(stream.queens, stream.width, INT_MAX);
    // A rerun takes the other kind of slice, and either may be the larger.
    const size_t slices = GREATER(fixed_bytes(longest_list(fixed), cells[FIXED], lanes),
                                  fixed_bytes(longest_list(fixed), cells[FIXED],
                                              bundle_lanes_for(stream.queens, stream.width, 0)));
    const size_t words = stream_bytes(longest_list(stream), cells[STREAMED], stream.queens);
    bytes += buffer_footprint(slices) * (size_t)kept[FIXED] +
             buffer_footprint(words) * (size_t)kept[STREAMED];
    sorted = GREATER(sorted, longest_list(fixed) + cells[FIXED] * lanes);
    found = GREATER(found, GREATER(sorted, longest_list(stream)));
    joining = GREATER(
        joining, join_bytes(cells[FIXED], cells[STREAMED], longest_list(stream), stream.queens));
  }
  return bytes + joining + ((found + sorted) * 9 / 8 + 2048) * sizeof(Placement);
}
