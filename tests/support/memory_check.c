#include "support/memory_check.h"

#include "engine/checkerboard/workspace.h"
#include "support/engines.h"

static size_t bytes_held(const Workspace *workspace) {
  size_t bytes = sizeof *workspace + workspace->cover_memory.bytes + workspace->tally_memory.bytes +
                 workspace->found.room * sizeof(Placement);
  for (int kind = 0; kind < 4; kind++) {
    const Slot *slots = workspace->slots[kind / 2][kind % 2];
    for (int i = 0; i < MOST_QUEENS; i++)
      bytes += slots[i].fixed.buffer.bytes + slots[i].stream.buffer.bytes;
  }
  return bytes;
}

// Rows that are far apart attack each other least: these are at the two ends, or evenly spaced.
static uint32_t open_rows(int width, int queens, bool spaced) {
  uint32_t rows = 0;
  for (int i = 0; i < queens; i++)
    rows |= 1U << (spaced                 ? i * (width - 1) / GREATER(queens - 1, 1)
                   : i < (queens + 1) / 2 ? i
                                          : width - queens + i);
  return rows;
}

static size_t bytes_for_lists(const Unit *unit) {
  const Class *kind = &unit->plan->kind;
  Workspace *workspace = workspace_open(&(Tuning){.kernel = NQ_KERNEL_SCALAR});
  if (!workspace || workspace_prepare(workspace, unit) != NQ_OK)
    abort();
  for (int list = 0; list < 8; list++) {
    const Colour colour = list / 4 ? LIGHT : HEAVY;
    const int parity = list / 2 % 2, half = (colour == HEAVY) == (parity == EVEN) ? OUTER : INNER;
    const uint32_t rows =
        open_rows(kind->row_width[half], queens_of(kind, colour, parity), list % 2);
    const Slot *slot = NULL;
    if (workspace_list(workspace, colour, parity, rows, NULL, &slot) != NQ_OK)
      abort();
  }
  const size_t bytes = bytes_held(workspace);
  workspace_close(workspace);
  return bytes;
}

bool lists_fit_their_bound(int n, bool verbose) {
  const Split split = split_board(&checkerboard_engine, n);
  const UnitIndex *index = split.state;
  bool fit = true;
  int class_index = 0;
  for (const Family *family = index->families; family < index->families + index->family_count;
       family++) {
    if (family->class_index < class_index || family->laps == 0)
      continue;
    class_index = family->class_index + 1;
    Unit unit;
    unit_index_find(index, family->first_unit, &unit);
    const size_t held = bytes_for_lists(&unit), bound = workspace_bytes(unit.plan, false);
    if (verbose)
      printf("n = %d, %d heavy queens: %zu of %zu MiB\n", n, unit.plan->kind.heavy, held >> 20,
             bound >> 20);
    fit &= confirm(held <= bound && bound <= split.least_bytes,
                   "n = %d, %d heavy queens: %zu bytes, past the bound of %zu", n,
                   unit.plan->kind.heavy, held, bound);
  }
  free(split.state);
  return fit;
}
