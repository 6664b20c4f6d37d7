// The solutions themselves: all, the first, any, one by formula, and the search step by step.
#include "base/bits.h"
#include "base/error.h"
#include "board/board.h"
#include "engine/completion/completion.h"
#include "engine/reference/reference.h"
#include "run/meter.h"

#include <string.h>

// Stops a search at the caller's time limit, or on its word.
typedef struct {
  Meter meter;
  Poll poll;
  nq_status status;
  nq_error *error;
} Stopper;

static bool should_stop(void *context) {
  Stopper *stopper = context;
  stopper->status = meter_watch(&stopper->meter, UNKNOWN_PROGRESS, stopper->error);
  return stopper->status != NQ_OK;
}

static nq_status stopper_start(Stopper *stopper, const nq_options *options, nq_error *error) {
  *stopper = (Stopper){.poll = {.should_stop = should_stop, .context = stopper}, .error = error};
  return meter_start(&stopper->meter, options, error);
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
  if (!options || !on_solution)
    return refuse_null("the options and on_solution", error);
  Constraints board;
  nq_status status = constraints_make(options->n, options->board, &board, error);
  if (!status)
    status = check_listing(options, &board, error);
  Stopper stopper;
  if (!status)
    status = stopper_start(&stopper, options, error);
  if (status)
    return status;
  Listing listing = {on_solution, context, options->sequence == NQ_SEQUENCE_UNIQUE};
  if (listing.unique) // a solution that starts on the right comes after its mirror image
    board.allowed[0] &= low_bits((board.n + 1) / 2);
  Visitor visitor = {
      .on_solution = pass_solution, .context = &listing, .poller.poll = &stopper.poll};
  if (options->engine == NQ_ENGINE_BACKTRACK)
    backtrack_search(&board, &visitor);
  else if (options->engine == NQ_ENGINE_PERMUTATION)
    permutation_search(&board, &visitor);
  else
    ordered_search(&board, &stopper.poll, pass_solution, &listing);
  return stopper.status;
}

typedef struct {
  bool found;
  int *columns;
} First;

static int keep_first(const int *columns, int n, void *context) {
  First *first = context;
  memcpy(first->columns, columns, (size_t)n * sizeof *columns);
  first->found = true;
  return 1;
}

static nq_status solve(const nq_options *options, bool any, int *columns, nq_error *error) {
  if (!options || !columns)
    return refuse_null("the options and the columns", error);
  Constraints board;
  uint64_t open[NQ_MAX_PUZZLE_N];
  Stopper stopper;
  nq_status status =
      any ? board_open_squares(options->n, options->board, open, &board.restricted, error)
          : constraints_make(options->n, options->board, &board, error);
  if (!status)
    status = stopper_start(&stopper, options, error);
  if (status)
    return status;
  First first = {.columns = columns};
  if (any)
    first.found = complete_board(options->n, open, &(Poller){.poll = &stopper.poll}, columns);
  else
    ordered_search(&board, &stopper.poll, keep_first, &first);
  if (first.found)
    return NQ_OK;
  return stopper.status
             ? stopper.status
             : fail(error, NQ_NO_SOLUTION, "there is no solution for n = %d%s", options->n,
                    board.restricted ? " with these queens and blocked squares" : "");
}

nq_status nq_solve(const nq_options *options, int columns[NQ_MAX_N], nq_error *error) {
  return solve(options, false, columns, error);
}

nq_status nq_solve_any(const nq_options *options, int columns[NQ_MAX_PUZZLE_N], nq_error *error) {
  return solve(options, true, columns, error);
}

int32_t nq_construct(int32_t n, int32_t row) {
  if (n == 2 || n == 3 || n > NQ_MAX_CONSTRUCT_N || row < 1 || row > n)
    return 0;
  return constructed_column(n, row);
}

nq_status nq_trace(int n, int (*on_step)(const nq_step *step, void *context), void *context,
                   nq_error *error) {
  if (!on_step)
    return refuse_null("on_step", error);
  Constraints board;
  const nq_status status = constraints_make(n, NULL, &board, error);
  if (!status)
    backtrack_search(&board, &(Visitor){.on_step = on_step, .context = context});
  return status;
}
