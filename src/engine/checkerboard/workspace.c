#include "engine/checkerboard/workspace.h"

#include "base/clock.h"
#include "engine/checkerboard/cover.h"

// The most open rows beat typical_cell by less than this; a test holds real lists to the bound.
static const double LIST_MARGIN = 1.5;

// An odd number of cache lines, so that a column of the tally spreads over the cache's sets.
static size_t tally_stride(size_t cells) {
  return (divide_up(cells, 32) | 1) * 32;
}

static int slots_for(const Class *kind, Colour colour, int parity, bool keeps_lists) {
  return keeps_lists ? GREATER(queens_of(kind, colour, parity), 1) : 1;
}

size_t workspace_bytes(const ClassPlan *plan, bool keeps_lists) {
  const Class *kind = &plan->kind;
  size_t bytes = sizeof(Workspace) + sizeof(Cover), cells[2], longest = 0;
  for (int parity = EVEN; parity <= ODD; parity++) {
    cells[parity] =
        divide_up(binomial(kind->width[parity], kind->queens[parity]), plan->tiles[parity]);
    for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
      const size_t count =
          cells[parity] * (size_t)(8 + LIST_MARGIN * typical_cell(kind, colour, parity));
      const size_t list = parity == EVEN ? (count / SLICE_LANES + 2) * sizeof(Slice)
                                         : stream_bytes(count, (uint32_t)cells[parity],
                                                        queens_of(kind, colour, parity), true);
      bytes += list * (size_t)slots_for(kind, colour, parity, keeps_lists);
      longest = GREATER(longest, count);
    }
  }
  return bytes + (longest + longest / 8) * sizeof(Placement) +
         TALLIES * cells[EVEN] * tally_stride(cells[ODD]) * sizeof(uint16_t);
}

Workspace *workspace_open(const Tuning *tuning) {
  // Its large arrays are written before they are read, and a small board never touches most of
  // them.
  Workspace *workspace = allocate_lines(sizeof *workspace);
  if (!workspace)
    return NULL;
  workspace->tuning = *tuning;
  if (!tuning->l2_bytes)
    workspace->tuning.l2_bytes = DEFAULT_L2_BYTES;
  workspace->ceiling = UINT16_MAX;
  workspace->unit.plan = NULL;
  workspace->uses = 0;
  workspace->found.items = NULL;
  workspace->found.room = 0;
  workspace->cover_memory = workspace->tally_memory = (Buffer){0};
  memset(workspace->profile, 0, sizeof workspace->profile);
  memset(workspace->slots, 0, sizeof workspace->slots);
  return workspace;
}

static void clear_shelf(Workspace *workspace, bool release) {
  for (int kind = 0; kind < 4; kind++) {
    for (int i = 0; i < MOST_QUEENS; i++) {
      Slot *slot = &workspace->slots[kind / 2][kind % 2][i];
      slot->last_use = 0;
      if (release) {
        buffer_release(&slot->fixed.buffer);
        buffer_release(&slot->stream.buffer);
      }
    }
  }
  if (release) {
    buffer_release(&workspace->tally_memory);
    free(workspace->found.items);
    workspace->found.items = NULL;
    workspace->found.room = 0;
  }
}

void workspace_close(Workspace *workspace) {
  clear_shelf(workspace, true);
  buffer_release(&workspace->cover_memory);
  free(workspace);
}

nq_status workspace_prepare(Workspace *workspace, const Unit *unit) {
  const Unit *last = &workspace->unit;
  if (last->plan == unit->plan && last->outer == unit->outer &&
      last->tile[EVEN] == unit->tile[EVEN] && last->tile[ODD] == unit->tile[ODD])
    return NQ_OK;
  // The memory bound holds for one class at a time.
  clear_shelf(workspace, last->plan != unit->plan);
  workspace->unit.plan = NULL;
  const Class *kind = &unit->plan->kind;
  for (int parity = EVEN; parity <= ODD; parity++)
    unit_columns(unit, parity, &workspace->columns[parity]);
  for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
    workspace->sparse[colour] =
        workspace->tuning.as_if_large || joins_sparsely(kind, colour, workspace->tuning.kernel);
    const bool has_tally = colour == LIGHT || !workspace->sparse[colour];
    for (int parity = EVEN; parity <= ODD; parity++)
      cell_map_make(&workspace->maps[colour][parity], &workspace->columns[parity],
                    kind->width[parity], colour == LIGHT, has_tally);
  }
  workspace->keeps_lists = workspace_bytes(unit->plan, true) <= workspace->tuning.memory;

  const size_t rows = workspace->columns[EVEN].count;
  const size_t stride = tally_stride(workspace->columns[ODD].count);
  uint16_t *entries =
      buffer_reserve(&workspace->tally_memory, TALLIES * rows * stride * sizeof *entries);
  if (!entries)
    return NQ_NO_MEMORY;
  memset(entries, 0,
         TALLIES * rows * stride * sizeof *entries); // page faults would spoil a time sample
  for (size_t role = 0; role < TALLIES; role++)
    workspace->tallies[role] = (Tally){entries + role * rows * stride, rows, stride};
  workspace->unit = *unit;
  return NQ_OK;
}

static nq_status build_list(Workspace *workspace, Colour colour, int parity, Slot *slot,
                            const Poll *poll) {
  const CellMap *map = &workspace->maps[colour][parity];
  Placements *found = &workspace->found;
  nq_status status = placements_find(found, slot->shape, map, poll);
  if (status)
    return status;
  const Tally shape = workspace->tallies[0];
  const bool sparse = workspace->sparse[colour];
  if (parity == ODD) {
    const size_t cached_cells =
        L2_CACHES_A_RANGE * workspace->tuning.l2_bytes / sizeof(uint16_t) / shape.rows;
    return stream_make(&slot->stream, found, slot->shape, map,
                       sparse ? GREATER(cached_cells, 128) : 0, poll);
  }
  const Slicing slicing = {buffer_reserve(&workspace->cover_memory, sizeof(Cover)), map->cells,
                           (uint32_t)shape.stride, poll};
  if (!slicing.cover)
    return NQ_NO_MEMORY;
  return (sparse ? slice_freely : slice_by_cell)(&slot->fixed, found, &slicing);
}

nq_status workspace_list(Workspace *workspace, Colour colour, int parity, uint32_t shape,
                         const Poll *poll, const Slot **list) {
  // A half with k rows takes at most k shapes as it turns, so k slots hold a whole necklace.
  const int count = slots_for(&workspace->unit.plan->kind, colour, parity, workspace->keeps_lists);
  Slot *slots = workspace->slots[colour][parity], *stalest = slots;
  for (Slot *slot = slots; slot < slots + count; slot++) {
    if (slot->last_use && slot->shape == shape) {
      slot->last_use = ++workspace->uses;
      *list = slot;
      return NQ_OK;
    }
    if (slot->last_use < stalest->last_use)
      stalest = slot;
  }
  const double began = clock_seconds();
  stalest->shape = shape;
  nq_status status = build_list(workspace, colour, parity, stalest, poll);
  stalest->last_use = status ? 0 : ++workspace->uses;
  *list = stalest;
  Profile *profile = &workspace->profile[colour];
  const double seconds = clock_seconds() - began;
  profile->seconds[PHASE_LISTS] += seconds;
  profile->list_seconds[parity] += seconds;
  profile->lists[parity]++;
  return status;
}
