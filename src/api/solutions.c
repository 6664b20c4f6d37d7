// The solutions themselves: all, the first, any, one by formula, and the search step by step.
#include "api/sized.h"
#include "base/bits.h"
#include "base/error.h"
#include "board/construction.h"
#include "board/symmetry.h"
#include "engine/bitmask/ordered.h"
#include "engine/completion/completion.h"
#include "engine/reference/reference.h"
#include "run/meter.h"

#include <string.h>

// Stops a search at the caller's time limit, or on its word. A search has no units to report.
typedef struct {
  Meter meter;
  Poll poll;
  nq_status status;
  nq_error *error;
} Stopper;

static bool should_stop(void *context) {
  Stopper *stopper = context;
  stopper->status = meter_watch(&stopper->meter, stopper->error);
  return stopper->status != NQ_OK;
}

// Release 1.0 ignored the time limit and the progress in a search, and its options were shorter.
static void keep_to_its_release(nq_options *options) {
  if (options->size > offsetof(nq_options, unit_version))
    return;
  options->time_limit = 0;
  options->on_progress = NULL;
}

static nq_status stopper_start(Stopper *stopper, nq_options *options, nq_error *error) {
  keep_to_its_release(options);
  *stopper = (Stopper){.poll = {.should_stop = should_stop, .context = stopper}, .error = error};
  const nq_status status = meter_start(&stopper->meter, options, error);
  stopper->meter.cost = 1; // of which none is ever done
  return status;
}

typedef struct {
  nq_solution_fn on_solution;
  void *context;
  bool unique;
} Listing;

static int pass_solution(const int *columns, int n, void *context) {
  const Listing *listing = context;
  if (listing->unique && !is_least_of_class(columns, n))
    return 0;
  return listing->on_solution(columns, n, listing->context);
}

static int pass_step(const nq_step *solution, void *listing) {
  return pass_solution(solution->columns, solution->row, listing);
}

static nq_status check_listing(const nq_options *options, const Constraints *board,
                               nq_error *error) {
  const char *sequence = nq_sequence_name(options->sequence);
  if (!sequence)
    return fail(error, NQ_INVALID, "unknown sequence %d", (int)options->sequence);
  if (!nq_engine_name(options->engine))
    return fail(error, NQ_INVALID, "unknown engine %d", (int)options->engine);
  if (options->engine == NQ_ENGINE_CHECKERBOARD)
    return fail(error, NQ_INVALID,
                "the checkerboard engine cannot list, since it counts solutions without forming "
                "them: use auto, bitmask, backtrack or permutation");
  if (options->sequence != NQ_SEQUENCE_ALL && options->sequence != NQ_SEQUENCE_UNIQUE)
    return fail(error, NQ_INVALID, "%s cannot be listed: only all solutions or the unique ones can",
                sequence);
  if (options->sequence == NQ_SEQUENCE_UNIQUE && board->restricted)
    return fail(error, NQ_INVALID,
                "a list of unique solutions cannot take placed queens or blocked squares");
  return NQ_OK;
}

nq_status nq_list(const nq_options *options, nq_solution_fn on_solution, void *context,
                  nq_error *error) {
  if (!on_solution)
    return fail(error, NQ_INVALID, "on_solution must not be NULL");
  nq_options given;
  Constraints board;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = constraints_make(given.n, given.board, &board, error);
  if (!status)
    status = check_listing(&given, &board, error);
  Stopper stopper;
  if (!status)
    status = stopper_start(&stopper, &given, error);
  if (status)
    return status;
  Listing listing = {on_solution, context, given.sequence == NQ_SEQUENCE_UNIQUE};
  if (listing.unique) // a solution that starts on the right comes after its mirror image
    board.allowed[0] &= low_bits((board.n + 1) / 2);
  Visitor visitor = {.on_step = pass_step, .context = &listing, .poll = &stopper.poll};
  if (given.engine == NQ_ENGINE_BACKTRACK)
    backtrack_search(&board, &visitor);
  else if (given.engine == NQ_ENGINE_PERMUTATION)
    permutation_search(&board, &visitor);
  else
    ordered_search(&board, &stopper.poll, pass_solution, &listing);
  return stopper.status;
}

typedef struct {
  bool found;
  int columns[NQ_MAX_N];
} First;

static int keep_first(const int *columns, int n, void *context) {
  First *first = context;
  memcpy(first->columns, columns, (size_t)n * sizeof *columns);
  first->found = true;
  return 1;
}

static nq_status no_solution(int n, bool restricted, nq_error *error) {
  return fail(error, NQ_NO_SOLUTION, "there is no solution for n = %d%s", n,
              restricted ? " with these queens and blocked squares" : "");
}

nq_status nq_solve(const nq_options *options, int columns[NQ_MAX_N], nq_error *error) {
  if (!columns)
    return fail(error, NQ_INVALID, "the columns must not be NULL");
  nq_options given;
  Constraints board;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = constraints_make(given.n, given.board, &board, error);
  Stopper stopper;
  if (!status)
    status = stopper_start(&stopper, &given, error);
  if (status)
    return status;
  First first = {0};
  ordered_search(&board, &stopper.poll, keep_first, &first);
  if (!first.found)
    return stopper.status ? stopper.status : no_solution(board.n, board.restricted, error);
  memcpy(columns, first.columns, (size_t)board.n * sizeof *columns);
  return NQ_OK;
}

nq_status nq_solve_any(const nq_puzzle *puzzle, const nq_options *options,
                       int columns[NQ_MAX_PUZZLE_N], nq_error *error) {
  if (!puzzle || !columns)
    return fail(error, NQ_INVALID, "the puzzle and the columns must not be NULL");
  nq_options given = NQ_INIT(nq_options);
  nq_status status =
      options ? sized_read(&given, sizeof given, options, "nq_options", error) : NQ_OK;
  uint64_t open[NQ_MAX_PUZZLE_N];
  bool restricted = false;
  if (!status)
    status = puzzle_open_squares(puzzle, open, &restricted, error);
  Stopper stopper;
  if (!status)
    status = stopper_start(&stopper, &given, error);
  if (status)
    return status;
  int found[NQ_MAX_PUZZLE_N];
  if (!complete_board(puzzle->n, open, &(Poller){.poll = &stopper.poll}, found))
    return stopper.status ? stopper.status : no_solution(puzzle->n, restricted, error);
  memcpy(columns, found, (size_t)puzzle->n * sizeof *columns);
  return NQ_OK;
}

int32_t nq_construct(int32_t n, int32_t row) {
  if (n == 2 || n == 3 || n > NQ_MAX_CONSTRUCT_N || row < 1 || row > n)
    return 0;
  return constructed_column(n, row);
}

nq_status nq_trace(int n, int (*on_step)(const nq_step *step, void *context), void *context,
                   nq_error *error) {
  if (!on_step)
    return fail(error, NQ_INVALID, "on_step must not be NULL");
  Constraints board;
  const nq_status status = constraints_make(n, NULL, &board, error);
  if (!status)
    backtrack_search(&board,
                     &(Visitor){.on_step = on_step, .context = context, .every_step = true});
  return status;
}
