// Each runs some of the kernels alone on made-up input, beside plain code, and returns NQ_MISMATCH
// if they differ. The rows are as long, and the values as great, as a count of board n can have.
#ifndef ENGINE_CHECKERBOARD_TRIALS_TRIALS_H
#define ENGINE_CHECKERBOARD_TRIALS_TRIALS_H

#include "engine/checkerboard/workspace.h"
#include "engine/engine.h"

enum { ALWAYS_TRIED_BELOW = 19 }; // the known answers of smaller boards are tried for every n

nq_status try_joins(int n, nq_kernel kernel);
nq_status try_images(int n, nq_kernel kernel);
nq_status try_products(int n, nq_kernel kernel);
nq_status try_sums(int n, nq_kernel kernel);
nq_status try_weighing(int n, nq_kernel kernel);

// All of those, and the board's known answers.
nq_status checkerboard_self_test(int n, nq_kernel kernel, size_t first, size_t every);

// ---- ../known/answers.c: the subtotals that answers.def holds, for the self-test and the tests.
// No count reads them.

// An "excerpt" is a unit that has been cut down until it is brief.
typedef struct {
  int line;
  ClassPlan plan; // with only the n and the heavy queens of its kind
  uint32_t inner; // the half that the lap starts from
  Unit excerpt;   // with only what answers.def gives
  uint64_t subtotal;
  bool is_long; // it takes a second or so, and only the tests try it
} KnownAnswer;

extern const KnownAnswer KNOWN_ANSWERS[];
extern const size_t KNOWN_ANSWER_COUNT;

// The excerpt in full. It points to `plan`, which this fills in.
Unit known_excerpt(const KnownAnswer *known, ClassPlan *plan);

// Counts the excerpt with all the memory that it can use, and again with the least, with every
// limit lowered and every tally magnified, as in the greatest whole unit. NQ_MISMATCH if either is
// wrong.
nq_status known_answer_try(const KnownAnswer *known, nq_kernel kernel);

#endif
