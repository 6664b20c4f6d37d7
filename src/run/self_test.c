#include "run/team.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static const double LONG_COUNT = 2; // guessed seconds
enum { SPREAD_UNITS = 6, UNITS_A_SIZE = 1 + SPREAD_UNITS };
enum { MOST_SHARES = 24 }; // no board has more trials

// The first, since on a torus the later ones are nearly empty, and then some spread over the rest.
static uint64_t trial_unit(const Split *split, uint64_t i) {
  return i == 0 ? 0 : split->units * (2 * i - 1) / 2 / SPREAD_UNITS;
}

static nq_status count_some(const Engine *engine, const Split *split, nq_kernel kernel,
                            Yield yields[UNITS_A_SIZE]) {
  const Tuning tuning = {.kernel = kernel, .memory = split->desired_bytes};
  void *workspace = engine->open_workspace(split, &tuning);
  if (!workspace)
    return NQ_NO_MEMORY;
  nq_status status = NQ_OK;
  for (uint64_t i = 0; i < UNITS_A_SIZE && !status; i++)
    status = engine->count(split, workspace, trial_unit(split, i), NULL, &yields[i]);
  engine->close_workspace(workspace);
  return status;
}

static nq_status compare_kernels(const Section *section, int n, nq_kernel kernel, nq_error *error) {
  Constraints board;
  constraints_make_wide(n, NULL, &board, NULL);
  Split split = {.task = task_make(section->split.task.goal, board)};
  if (section->split.task.board.restricted) { // a constrained board has loops of its own
    split.task.board.restricted = true;
    split.task.board.allowed[n - 2] &= ~1U;
  }
  Yield vector[UNITS_A_SIZE] = {0}, scalar[UNITS_A_SIZE] = {0};
  nq_status status = split_by(section->engine, &split);
  if (!status)
    status = count_some(section->engine, &split, kernel, vector);
  if (!status)
    status = count_some(section->engine, &split, NQ_KERNEL_SCALAR, scalar);
  free(split.state);
  if (status == NQ_NO_MEMORY)
    return out_of_memory(error);
  for (int i = 0; i < UNITS_A_SIZE; i++)
    if (status || vector[i].nodes != scalar[i].nodes ||
        memcmp(&vector[i].counts, &scalar[i].counts, sizeof(Counts)) != 0)
      return fail(error, NQ_MISMATCH,
                  "self-test failed: the %s and scalar kernels disagree at n = %d, so this build "
                  "or this CPU cannot be trusted",
                  nq_kernel_name(kernel), n);
  return NQ_OK;
}

static nq_status ask_engine(const Section *section, nq_kernel kernel, int threads,
                            nq_error *error) {
  const size_t shares = (size_t)LESSER(threads, MOST_SHARES);
  unsigned statuses = 0; // a bit for each that came back
#pragma omp parallel for num_threads(threads) reduction(| : statuses)
  for (size_t i = 0; i < shares; i++)
    statuses |= 1U << section->engine->self_test(section->split.task.board.n, kernel, i, shares);
  if (statuses & ~(1U << NQ_OK | 1U << NQ_NO_MEMORY))
    return fail(error, NQ_MISMATCH,
                "self-test failed: the %s kernel and plain code disagree, so this build or this "
                "CPU cannot be trusted",
                nq_kernel_name(kernel));
  return statuses >> NQ_NO_MEMORY & 1 ? out_of_memory(error) : NQ_OK;
}

nq_status self_test(const Plan *plan, const Tuning *tuning, int threads, nq_error *error) {
  const Section *section = plan->sections; // the others are never vector kernels
  if (plan->cost < LONG_COUNT)
    return NQ_OK;
  nq_status status =
      section->engine->self_test ? ask_engine(section, tuning->kernel, threads, error) : NQ_OK;
  const bool compares = section->engine->self_test_sizes[0] && tuning->kernel != NQ_KERNEL_SCALAR;
  for (int i = 0; i < 2 && compares && !status; i++)
    status = compare_kernels(section, section->engine->self_test_sizes[i], tuning->kernel, error);
  return status;
}
