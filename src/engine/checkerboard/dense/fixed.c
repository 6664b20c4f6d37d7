// The "cover" chooses which placements share a slice. Any choice gives the right count.
//
// A diagonal that every placement of a slice holds rules out, unseen, every streamed placement that
// holds it too; a busy one removes about two in five. So the cover peels off the holders of one
// busy diagonal, covers those in the same way, and goes on with what is left.
#include "engine/checkerboard/dense/lists.h"

#include "base/error.h"
#include "engine/checkerboard/tuning.h"

#include <math.h>

// The columns of a lane that only fills up a cell's last bundle. No two queens share a column.
static const Placement PADDING = (UINT64_C(1) << CELL_SHIFT) - 1;

typedef struct {
  Fixed *fixed;
  uint32_t rows;
  int width, pairs;
  Placement *spare; // room for as many as are being covered
  void (*transpose)(BitMatrix);
  const Poll *poll;
  bool stopped;
  float gain[64]; // of sharing a diagonal: minus the log of the share of the stream that it spares
  uint64_t pair_diagonals[MOST_QUEENS / 2][256]; // for each two rows, by their byte of a placement
} Cover;

// The sliding cells and the others may each end on a slice that is part empty.
static size_t most_slices(size_t placements, uint32_t cells, size_t bundle_lanes) {
  return (placements + cells * (bundle_lanes - 1)) / SLICE_LANES + 2;
}

size_t fixed_bytes(size_t placements, uint32_t cells, size_t bundle_lanes) {
  return most_slices(placements, cells, bundle_lanes) *
         (sizeof(BitMatrix) + sizeof(Path) + SLICE_LANES / bundle_lanes * sizeof(uint16_t));
}

static bool is_padding(Placement placement) {
  return (placement & PADDING) == PADDING;
}

static void list_pair_diagonals(Cover *cover) {
  for (uint32_t rows = cover->rows; rows; rows &= rows - 1, cover->pairs++) {
    const int row = lowest_index(rows);
    rows &= rows - 1;
    for (int byte = 0; byte < (rows ? 16 * cover->width : 16); byte++)
      cover->pair_diagonals[cover->pairs][byte] =
          diagonals_through(row, byte % 16) |
          (rows ? diagonals_through(lowest_index(rows), byte / 16) : 0);
  }
}

static uint64_t diagonals_of(const Cover *cover, Placement placement) {
  uint64_t diagonals = 0;
  for (int pair = 0; pair < cover->pairs; pair++)
    diagonals |= cover->pair_diagonals[pair][placement >> 8 * pair & 255];
  return diagonals;
}

// ---- Choosing a diagonal

// The share of the placements that holds each diagonal, from up to 255 of them. They are counted
// side by side: byte b of sums[i] is diagonal 8 b + i.
static void find_shares(const Cover *cover, const Placement *items, size_t count,
                        float shares[64]) {
  uint64_t sums[8] = {0};
  unsigned seen = 0;
  for (size_t at = 0; at < count; at += (count / UINT8_MAX + 1) | 1) {
    if (is_padding(items[at]))
      continue;
    const uint64_t diagonals = diagonals_of(cover, items[at]);
    seen++;
    for (int i = 0; i < 8; i++)
      sums[i] += diagonals >> i & UINT64_C(0x0101010101010101);
  }
  for (int diagonal = 0; diagonal < 64; diagonal++)
    shares[diagonal] =
        (float)(sums[diagonal % 8] >> diagonal / 8 * 8 & UINT8_MAX) / (float)(seen + 1);
}

// The streamed list is taken to be like this one. Its rows lie a little above or below these, so
// neighbouring diagonals count too.
static void weigh_diagonals(Cover *cover, const Placements *found, int reach) {
  float shares[64];
  find_shares(cover, found->items, found->count, shares);
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    float nearby = 0;
    for (int other = GREATER(diagonal - reach, 0); other <= LESSER(diagonal + reach, 63); other++)
      nearby += shares[other];
    cover->gain[diagonal] = -logf(1 - nearby / (float)(2 * reach + 1));
  }
}

// The most gain for the placements given up, or -1 if no diagonal's holders would fill a slice.
static int best_diagonal(const Cover *cover, const Placement *items, size_t count, uint64_t tried) {
  float shares[64], best_value = 0;
  int best = -1;
  find_shares(cover, items, count, shares);
  // Each cell leaves an odd holder or two behind.
  const size_t cells = cell_of(items[count - 1]) - cell_of(items[0]);
  const size_t odd = cover->fixed->bundle_lanes > 1 ? LESSER(cells, count / BUNDLE_LANES) : 0;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    if (tried >> diagonal & 1 ||
        shares[diagonal] * (float)count < (float)(SLICE_LANES + odd) * 0.95F)
      continue;
    const float value = cover->gain[diagonal] / -logf(shares[diagonal]);
    if (value > best_value) {
      best = diagonal;
      best_value = value;
    }
  }
  return best;
}

// ---- Covering

// Moves the holders of a diagonal to the end, and returns how many others there are. Of each cell
// it takes whole bundles, so the cells must stand in order, and they stay so.
static size_t peel(const Cover *cover, Placement *items, size_t count, int diagonal) {
  const Crossing crossing = crossing_of(cover->rows, cover->width, (Alignment){0}, diagonal);
  const bool bundled = cover->fixed->bundle_lanes > 1;
  Placement *holders = cover->spare;
  size_t taken = 0, others = 0;
  for (size_t at = 0; at < count;) {
    const uint32_t cell = cell_of(items[at]);
    for (; at < count && (!bundled || cell_of(items[at]) == cell); at++) {
      const Placement item = items[at];
      const bool holds = (int)crosses(crossing, item) | (int)is_padding(item); // without a branch
      holders[taken] = items[others] = item;
      taken += holds;
      others += !holds;
    }
    for (size_t odd = bundled ? taken % BUNDLE_LANES : 0; odd > 0; odd--)
      items[others++] = holders[--taken];
  }
  memcpy(items + others, holders, taken * sizeof *items);
  return others;
}

// Puts the `more` that follow the first `count` back among those, in the order of the cells.
static void merge_cells(const Cover *cover, Placement *items, size_t count, size_t more) {
  memcpy(cover->spare, items + count, more * sizeof *items);
  for (size_t to = count + more; more > 0;)
    items[--to] = count > 0 && cell_of(items[count - 1]) > cell_of(cover->spare[more - 1])
                      ? items[--count]
                      : cover->spare[--more];
}

static void add_slice(Cover *cover, const Placement *items, size_t count, Path path) {
  Fixed *fixed = cover->fixed;
  const size_t number = fixed->slice_count++, bundles = SLICE_LANES / fixed->bundle_lanes;
  INVARIANT((void *)&fixed->slices[number] < (void *)fixed->cells);
  uint64_t shared = UINT64_MAX;
  memset(fixed->slices[number], 0, sizeof(BitMatrix));
  for (size_t lane = 0; lane < count; lane++) {
    if (is_padding(items[lane]))
      continue;
    const uint64_t diagonals = diagonals_of(cover, items[lane]);
    fixed->slices[number][lane % 64][lane / 64] = diagonals | UINT64_C(1) << LANE_IN_USE;
    shared &= diagonals;
  }
  cover->transpose(fixed->slices[number]);
  for (size_t bundle = 0, lane = 0; bundle < bundles; bundle++, lane += fixed->bundle_lanes)
    fixed->cells[number * bundles + bundle] = (uint16_t)(lane < count ? cell_of(items[lane]) : 0);
  for (int i = 0; i < path.length; i++) {
    INVARIANT(shared >> path.diagonals[i] & 1);
    shared ^= UINT64_C(1) << path.diagonals[i];
  }
  for (; shared && path.length < LONGEST_PATH; shared &= shared - 1) // others that they share
    path.diagonals[path.length++] = (uint8_t)lowest_index(shared);
  fixed->paths[number] = path;
  cover->stopped |= poll_stop(cover->poll);
}

static size_t cover_some(Cover *cover, Placement *items, size_t count, Path path, uint64_t held);

// Covers the holders of each further diagonal in turn. Like the next, it returns how many
// placements are left over, at the front.
static size_t cover_branches(Cover *cover, Placement *items, size_t count, Path path,
                             uint64_t held) {
  for (uint64_t tried = held;
       count > SLICE_LANES && path.length < LONGEST_PATH && !cover->stopped;) {
    const int diagonal = best_diagonal(cover, items, count, tried);
    if (diagonal < 0)
      break;
    tried |= UINT64_C(1) << diagonal;
    Path longer = path;
    longer.diagonals[longer.length++] = (uint8_t)diagonal;
    const size_t others = peel(cover, items, count, diagonal);
    const size_t left =
        cover_some(cover, items + others, count - others, longer, held | UINT64_C(1) << diagonal);
    if (cover->fixed->bundle_lanes > 1)
      merge_cells(cover, items, others, left);
    count = others + left;
  }
  return count;
}

// All the placements hold the path's diagonals. What its branches leave may do better on another
// path, which is worth the time to try where there are no bundles.
static size_t cover_some(Cover *cover, Placement *items, size_t count, Path path, uint64_t held) {
  for (size_t before = SIZE_MAX; count < before;) {
    before = count;
    count = cover_branches(cover, items, count, path, held);
    if (cover->fixed->bundle_lanes > 1)
      break;
    if (count < before && path.length > 0)
      return count;
  }
  for (; count >= SLICE_LANES && !cover->stopped; count -= SLICE_LANES)
    add_slice(cover, items + count - SLICE_LANES, SLICE_LANES, path);
  return count;
}

// `ignored` has the diagonals that are not to be tried.
static void cover_all(Cover *cover, Placement *items, size_t count, uint64_t ignored) {
  const size_t left = cover_some(cover, items, count, (Path){0}, ignored);
  if (left > 0 && !cover->stopped)
    add_slice(cover, items, left, (Path){0});
}

// A counting sort, which pads each cell to whole bundles. It gives where each cell ends.
static void sort_by_cell(const Placements *found, uint32_t cells, size_t bundle_lanes,
                         Placement *sorted, uint32_t ends[MOST_HALF_SETS]) {
  uint32_t next[MOST_HALF_SETS], at = 0;
  for (uint32_t cell = 0; cell < cells; cell++) {
    next[cell] = at;
    for (at += found->cell_lengths[cell]; at % bundle_lanes; at++)
      sorted[at] = PADDING | (Placement)cell << CELL_SHIFT;
    ends[cell] = at;
  }
  for (const Placement *item = found->items; item < found->items + found->count; item++)
    sorted[next[cell_of(*item)]++] = *item; // NOLINT(clang-analyzer-core.*): every cell is set
}

nq_status fixed_make(Fixed *fixed, Placements *found, const SmallBoard *board, Buffer *sorted,
                     int cover_reach, void (*transpose)(BitMatrix), const Poll *poll) {
  const Cells *cells = board->cells;
  const size_t lanes = fixed->bundle_lanes, room = most_slices(found->count, cells->count, lanes);
  const size_t list_bytes = (found->count + cells->count * (lanes - 1)) * sizeof(Placement);
  fixed->slices = buffer_reserve(&fixed->buffer, fixed_bytes(found->count, cells->count, lanes));
  Placement *items = buffer_extend(sorted, list_bytes);
  found->items = buffer_extend(&found->buffer, list_bytes);
  if (!fixed->slices || !items || !found->items)
    return NQ_NO_MEMORY;
  fixed->cells = (uint16_t *)(fixed->slices + room);
  fixed->paths = (Path *)(fixed->cells + room * SLICE_LANES / lanes);
  fixed->placements = found->count;
  fixed->slice_count = 0;
  uint32_t ends[MOST_HALF_SETS];
  sort_by_cell(found, cells->count, lanes, items, ends);

  Cover cover = {.fixed = fixed,
                 .rows = board->rows,
                 .width = cells->width,
                 .spare = found->items,
                 .transpose = transpose,
                 .poll = poll};
  list_pair_diagonals(&cover);
  weigh_diagonals(&cover, found, cover_reach);
  const uint64_t ignored = found->count < SHORTEST_SIEVED_CELL * cells->count ? UINT64_MAX : 0;
  const uint32_t staying = cells->count - cells->sliding;
  const size_t first_sliding = staying ? ends[staying - 1] : 0;
  cover_all(&cover, items, first_sliding, ignored);
  fixed->first_sliding = fixed->slice_count;
  const size_t padded = cells->count ? ends[cells->count - 1] : 0;
  cover_all(&cover, items + first_sliding, padded - first_sliding, ignored);
  return cover.stopped ? NQ_CANCELLED : NQ_OK;
}
