#include "engine/checkerboard/dense/dense.h"

#include "base/invariant.h"

// The large arrays are written before they are read, and a small board never touches most of them.
void dense_start(Dense *dense, const Settings *settings, Profile *profile) {
  dense->settings = settings;
  dense->profile = profile;
  dense->uses = 0;
  dense->slicer.kernel = settings->kernel;
  dense->slicer.cover.buffer = (Buffer){0};
  dense->slicer.sorted = dense->found.buffer = dense->small_entries = dense->entries = (Buffer){0};
  memset(dense->lists, 0, sizeof dense->lists);
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    dense->list_room[colour][FIXED] = dense->list_room[colour][STREAMED] = 1;
}

static void clear_lists(Dense *dense, bool release) {
  for (int shelf = 0; shelf < 4; shelf++) {
    for (int i = 0; i < MOST_KEPT_LISTS; i++) {
      KeptList *list = &dense->lists[shelf / 2][shelf % 2][i];
      list->last_use = 0;
      if (release) {
        buffer_release(&list->fixed.buffer);
        buffer_release(&list->stream.buffer);
      }
    }
  }
}

void dense_forget(Dense *dense) {
  clear_lists(dense, false);
}

void dense_release(Dense *dense) {
  clear_lists(dense, true);
  buffer_release(&dense->slicer.sorted);
  buffer_release(&dense->slicer.cover.buffer);
  buffer_release(&dense->found.buffer);
  buffer_release(&dense->small_entries);
  buffer_release(&dense->entries);
}

// An odd number of cache lines, so that a column of the tally spreads over the cache's sets.
size_t tally_stride(uint32_t streamed_cells) {
  return (divide_up(streamed_cells, 32) | 1) * 32;
}

static int first_row(const SmallBoard *board) {
  return board->rows ? lowest_index(board->rows) : 0;
}

// Takes the list from those that are kept, or builds it in place of the stalest.
static nq_status find_list(Dense *dense, Colour colour, Side side, const SmallBoard *board,
                           const Poll *poll, const KeptList **found) {
  const uint32_t shape = board->rows >> first_row(board);
  const int room = dense->list_room[colour][side];
  INVARIANT(room >= 1 && room <= MOST_KEPT_LISTS);
  KeptList *lists = dense->lists[colour][side], *stalest = lists;
  for (KeptList *list = lists; list < lists + room; list++) {
    if (list->last_use && list->shape == shape && list->cells_name == board->cells_name) {
      list->last_use = ++dense->uses;
      *found = list;
      return NQ_OK;
    }
    if (list->last_use < stalest->last_use)
      stalest = list;
  }
  const Cells *cells = board->cells;
  nq_status status = placements_find(&dense->found, shape, cells, poll);
  if (!status)
    status = side == FIXED
                 ? fixed_make(&stalest->fixed, &dense->found, cells->count, &dense->slicer, poll)
                 : stream_make(&stalest->stream, &dense->found, shape, cells,
                               dense->settings->kernel, poll);
  stalest->shape = shape;
  stalest->cells_name = board->cells_name;
  stalest->last_use = status ? 0 : ++dense->uses;
  *found = stalest;
  dense->profile->accounts[colour].lists[side]++;
  profile_charge(dense->profile, colour, side == FIXED ? PHASE_FIXED_LISTS : PHASE_STREAMS, 1);
  return status;
}

// The alignment once each list's rows are numbered from its own first.
static Alignment align_shapes(Alignment alignment, const SmallBoard boards[2]) {
  const int fixed = first_row(&boards[FIXED]), streamed = first_row(&boards[STREAMED]);
  alignment.rising_shift += streamed - fixed;
  alignment.falling_shift += fixed + (alignment.transposed ? streamed : -streamed);
  return alignment;
}

// Stretches of equal length, each of which fits its share of the cache.
static size_t stretch_length(const Dense *dense, const Stream *stream) {
  const size_t bytes = stream->count * lookups_stride(stream->tables) * sizeof *stream->lookups;
  const size_t stretches = 1 + bytes / dense->settings->stretch_bytes;
  return round_up(1 + stream->count / stretches, BAND_LENGTH);
}

// One join on its way into the 32-bit tally.
typedef struct {
  Dense *dense;
  Colour colour;
  size_t entries;
  bool started;
  uint32_t bound; // on the entries so far
} Total;

// The kernel's entries have 16 bits. Where one fills up, the even and the odd slices go separately.
static nq_status add_slices(Total *total, Join join) {
  Dense *dense = total->dense;
  Profile *profile = dense->profile;
  const DenseKernel *kernel = SIMD_PICK(dense_kernel, dense->settings->kernel);
  uint64_t tested = 0;
  const bool finished = kernel->join(&join, &tested);
  profile->accounts[total->colour].tested += (double)tested * part_scale(profile);
  profile_charge(profile, total->colour, PHASE_JOIN, part_scale(profile));
  const uint32_t greatest = kernel->greatest(join.entries, total->entries);
  if (finished && greatest < dense->settings->tally_ceiling) {
    kernel->drain(join.entries, dense->entries.memory, total->entries, !total->started);
    total->started = true;
    total->bound += greatest;
    return total->bound < ENTRY_BOUND ? NQ_OK : NQ_MISMATCH;
  }
  memset(join.entries, 0, total->entries * sizeof *join.entries);
  if (!finished)
    return NQ_CANCELLED;
  if (join.first_slice + join.slice_step >= join.fixed->slice_count)
    return NQ_MISMATCH;
  Join other = join;
  other.first_slice += join.slice_step;
  other.slice_step = join.slice_step *= 2;
  const nq_status status = add_slices(total, join);
  return status ? status : add_slices(total, other);
}

// Each stretch brings in the slices, and the stream comes once. The tally passes through four
// times.
static void account_for(const Total *total, const Join *join) {
  const Profile *profile = total->dense->profile;
  Account *account = &total->dense->profile->accounts[total->colour];
  const Stream *stream = join->stream;
  const size_t bytes =
      join->fixed->slice_count * sizeof(Slice) * divide_up(stream->count, join->stretch_length) +
      stream_bytes(stream->count, stream->cells, bit_count(stream->rows)) +
      total->entries * (4 * sizeof(uint16_t) + sizeof(uint32_t));
  account->pairs += (double)join->fixed->placements * (double)stream->count * join_scale(profile);
  account->streamed_bytes += (double)bytes * join_scale(profile);
}

nq_status dense_count(Dense *dense, Colour colour, const SmallBoard boards[2], Alignment alignment,
                      const Poll *poll, Tally *tally) {
  const KeptList *lists[2] = {NULL, NULL};
  for (Side side = FIXED; side <= STREAMED; side++) {
    const nq_status status = find_list(dense, colour, side, &boards[side], poll, &lists[side]);
    if (status)
      return status;
  }
  const size_t stride = tally_stride(boards[STREAMED].cells->count);
  Total total = {.dense = dense, .colour = colour, .entries = boards[FIXED].cells->count * stride};
  // The 16-bit entries are zero between joins.
  uint16_t *small = buffer_reserve(&dense->small_entries, total.entries * sizeof *small);
  *tally = (Tally){buffer_reserve(&dense->entries, total.entries * sizeof(uint32_t)), stride,
                   lists[FIXED]->fixed.placements * lists[STREAMED]->stream.count, false};
  if (!small || !tally->entries)
    return NQ_NO_MEMORY;
  const Sampling *sampling = &dense->profile->sampling;
  const Join join = {.fixed = &lists[FIXED]->fixed,
                     .stream = &lists[STREAMED]->stream,
                     .alignment = align_shapes(alignment, boards),
                     .first_slice = sampling->first_part,
                     .slice_step = sampling->part_step,
                     .stretch_length = stretch_length(dense, &lists[STREAMED]->stream),
                     .entries = small,
                     .stride = stride,
                     .scratch = &dense->scratch,
                     .poll = poll};
  account_for(&total, &join);
  profile_skip(dense->profile);
  const nq_status status = add_slices(&total, join);
  tally->is_zero = total.bound == 0 && sampling->part_step == 1;
  profile_charge(dense->profile, colour, PHASE_TALLIES, join_scale(dense->profile));
  return status;
}
