#include "engine/checkerboard/dense/dense.h"

#include "base/error.h"

void dense_start(Dense *dense, const Tuning *tuning) {
  dense->settings = settings_for(tuning);
  dense->sampling = WHOLE_UNIT;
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
  Buffer *const buffers[] = {&dense->found.buffer, &dense->room.sorted, &dense->room.sieve,
                             &dense->room.marks,   &dense->room.bytes,  &dense->room.entries,
                             &dense->room.digits,  &dense->room.scratch};
  for (size_t i = 0; i < COUNT_OF(buffers); i++)
    buffer_release(buffers[i]);
}

static const DenseKernel *kernel_of(const Dense *dense) {
  return SIMD_PICK(dense_kernel, dense->settings.kernel);
}

// ---- The lists

static int first_row(const SmallBoard *board) {
  return board->rows ? lowest_index(board->rows) : 0;
}

// Takes the list from those that are kept, or builds it in place of the stalest. A fixed list that
// is kept goes on with streams of as many queens.
static nq_status find_list(Dense *dense, Colour colour, Side side, const SmallBoard boards[2],
                           const Poll *poll, const KeptList **found) {
  SmallBoard board = boards[side];
  board.rows >>= first_row(&board);
  const int room = dense->list_room[colour][side];
  INVARIANT(room >= 1 && room <= MOST_KEPT_LISTS);
  KeptList *lists = dense->lists[colour][side], *stalest = lists;
  for (KeptList *list = lists; list < lists + room; list++) {
    if (list->last_use && list->shape == board.rows && list->name == board.name) {
      list->last_use = ++dense->uses;
      *found = list;
      return NQ_OK;
    }
    if (list->last_use < stalest->last_use)
      stalest = list;
  }
  stalest->fixed.bundle_lanes =
      bundle_lanes_for(bit_count(boards[STREAMED].rows), boards[STREAMED].cells->width,
                       dense->settings.unbundled_width);
  nq_status status = placements_find(&dense->found, &board, poll);
  if (!status)
    status = side == FIXED
                 ? fixed_make(&stalest->fixed, &dense->found, &board, &dense->room.sorted,
                              dense->settings.cover_reach, kernel_of(dense)->transpose, poll)
                 : stream_make(&stalest->stream, &dense->found, &board);
  stalest->shape = board.rows;
  stalest->name = board.name;
  stalest->last_use = status ? 0 : ++dense->uses;
  *found = stalest;
  dense->profile.accounts[colour].lists[side]++;
  profile_charge(&dense->profile, colour, side == FIXED ? PHASE_FIXED_LISTS : PHASE_STREAMS);
  return status;
}

// The alignment once each list's rows are numbered from its own first.
static Alignment align_shapes(Alignment alignment, const SmallBoard boards[2]) {
  const int fixed = first_row(&boards[FIXED]), streamed = first_row(&boards[STREAMED]);
  alignment.rising_shift += streamed - fixed;
  alignment.falling_shift += fixed + (alignment.transposed ? streamed : -streamed);
  return alignment;
}

// ---- The join

static size_t sieve_bytes(size_t stretch_length, int queens) {
  return (size_t)words_for(queens) * sieve_words(stretch_length) * sizeof(uint32_t);
}

size_t join_bytes(uint32_t fixed_cells, uint32_t streamed_cells, size_t streamed_count,
                  int queens) {
  const size_t length = LESSER(streamed_count, LONGEST_STRETCH);
  const size_t table = fixed_cells * tally_stride(streamed_cells) * sizeof(uint16_t);
  return buffer_footprint(sizeof(JoinScratch)) + buffer_footprint(sieve_bytes(length, queens)) +
         buffer_footprint(sieve_marks(length) * sizeof(Mark)) +
         buffer_footprint((size_t)fixed_cells * UNBUNDLED_BATCH) + buffer_footprint(table) +
         buffer_footprint(2 * table);
}

static bool make_room(Dense *dense, Join *join) {
  const int queens = bit_count(join->stream->rows);
  const size_t rows = join->fixed_cells, length = join->stretch_length;
  join->sieve_room = buffer_reserve(&dense->room.sieve, sieve_bytes(length, queens));
  join->marks = buffer_reserve(&dense->room.marks, sieve_marks(length) * sizeof(Mark));
  join->bytes = buffer_reserve(&dense->room.bytes, // a join leaves them zero
                               join->tallying == UNBUNDLED ? rows * UNBUNDLED_BATCH : 0);
  join->entries = buffer_reserve(&dense->room.entries, rows * join->stride * sizeof(uint16_t));
  join->scratch = buffer_reserve(&dense->room.scratch, sizeof *join->scratch);
  return join->scratch && join->sieve_room && join->marks && join->bytes && join->entries;
}

static nq_status run_kernel(Dense *dense, Colour colour, const Join *join, uint32_t *greatest) {
  const size_t entries = join->fixed_cells * join->stride;
  memset(join->entries, 0, entries * sizeof *join->entries);
  profile_charge(&dense->profile, colour, PHASE_TALLIES);
  uint64_t tested = 0;
  const bool finished = kernel_of(dense)->join(join, &tested);
  dense->profile.accounts[colour].tested += (double)tested;
  profile_charge(&dense->profile, colour, PHASE_JOIN);
  *greatest = kernel_of(dense)->greatest(join->entries, entries);
  return finished ? NQ_OK : NQ_CANCELLED;
}

// The kernel's entries have 16 bits. Where one fills up, each half of the slices is joined by
// itself, and the halves are added up in two digits.
static nq_status add_halves(Dense *dense, Colour colour, const Join *whole, uint16_t *digits) {
  const size_t entries = whole->fixed_cells * whole->stride;
  const size_t middle = (whole->first_slice + whole->end_slice) / 2;
  const uint32_t base = dense->settings.tally_ceiling;
  for (int half = 0; half < 2; half++) {
    Join join = *whole;
    *(half ? &join.first_slice : &join.end_slice) = middle;
    uint32_t greatest = 0;
    nq_status status = run_kernel(dense, colour, &join, &greatest);
    const bool divides = greatest >= base && join.end_slice - join.first_slice > 1;
    if (!status && divides)
      status = add_halves(dense, colour, &join, digits);
    else if (!status && greatest == UINT16_MAX)
      status = NQ_MISMATCH;
    for (size_t i = 0; i < entries && !status && !divides; i++) {
      const uint32_t sum = digits[i] + base * digits[entries + i] + join.entries[i];
      status = sum < ENTRY_BOUND ? NQ_OK : NQ_MISMATCH;
      digits[i] = (uint16_t)(sum % base);
      digits[entries + i] = (uint16_t)(sum / base);
    }
    if (status)
      return status;
  }
  return NQ_OK;
}

static nq_status tally_exactly(Dense *dense, Colour colour, const Join *join, Tally *tally) {
  uint32_t greatest = 0;
  const nq_status status = run_kernel(dense, colour, join, &greatest);
  dense->profile.greatest_entry = GREATER(dense->profile.greatest_entry, greatest);
  *tally = (Tally){.digits = {join->entries},
                   .base = dense->settings.tally_ceiling,
                   .stride = join->stride,
                   .pairs = join->fixed->placements * join->stream->count,
                   .is_zero = greatest == 0 && dense->sampling.inner_step == 1};
  if (status || greatest < tally->base)
    return status;
  const size_t entries = join->fixed_cells * join->stride;
  uint16_t *digits = buffer_reserve(&dense->room.digits, 2 * entries * sizeof *digits);
  if (!digits)
    return NQ_NO_MEMORY;
  tally->digits[0] = memset(digits, 0, 2 * entries * sizeof *digits);
  tally->digits[1] = digits + entries;
  return add_halves(dense, colour, join, digits);
}

static nq_status magnify(Dense *dense, size_t entries, Tally *tally) {
  uint16_t *digits = buffer_reserve(&dense->room.digits, 2 * entries * sizeof *digits);
  if (!digits)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < entries; i++) {
    const uint32_t entry = tally_at(tally, i) * dense->settings.magnifier;
    digits[i] = (uint16_t)(entry % UINT16_MAX);
    digits[entries + i] = (uint16_t)(entry / UINT16_MAX);
  }
  tally->digits[0] = digits;
  tally->digits[1] = digits + entries;
  tally->base = UINT16_MAX;
  return NQ_OK;
}

// Whether scattering would have been the quicker way, by a sample of the entries.
static bool has_few_hits(const Join *join) {
  enum { STEP = 31 };
  size_t hits = 0;
  for (size_t at = 0; at < join->fixed_cells * join->stride; at += STEP)
    hits += STEP * join->sampling->inner_step * join->entries[at];
  return hits < SCATTERED_HITS * join->end_slice * join->stream->cells;
}

nq_status dense_count(Dense *dense, Colour colour, const SmallBoard boards[2], Alignment alignment,
                      const Poll *poll, Tally *tally) {
  const KeptList *lists[2] = {NULL, NULL};
  for (Side side = FIXED; side <= STREAMED; side++) {
    const nq_status status = find_list(dense, colour, side, boards, poll, &lists[side]);
    if (status)
      return status;
  }
  const Stream *stream = &lists[STREAMED]->stream;
  Join join = {.fixed = &lists[FIXED]->fixed,
               .stream = stream,
               .alignment = align_shapes(alignment, boards),
               .tallying = lists[FIXED]->fixed.bundle_lanes > 1 ? BUNDLED
                           : dense->scatters[colour]            ? SCATTERED
                                                                : UNBUNDLED,
               .end_slice = lists[FIXED]->fixed.slice_count,
               .sampling = &dense->sampling,
               .stretch_length = LESSER(stream->count, dense->settings.stretch_length),
               .stride = tally_stride(stream->cells),
               .fixed_cells = boards[FIXED].cells->count,
               .poll = poll};
  if (!make_room(dense, &join))
    return NQ_NO_MEMORY;
  for (uint32_t cell = 0; join.tallying == SCATTERED && cell < stream->cells; cell++)
    join.scratch->scatter.cell_by_set[boards[STREAMED].cells->sets[cell]] = (uint16_t)cell;
  profile_skip(&dense->profile);
  nq_status status = tally_exactly(dense, colour, &join, tally);
  if (dense->may_scatter && join.tallying != BUNDLED)
    dense->scatters[colour] = has_few_hits(&join);
  if (!status && dense->settings.magnifier > 1)
    status = magnify(dense, join.fixed_cells * join.stride, tally);
  dense->profile.accounts[colour].pairs += (double)tally->pairs;
  profile_charge(&dense->profile, colour, PHASE_TALLIES);
  return status;
}
