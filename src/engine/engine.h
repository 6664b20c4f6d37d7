// What the pipeline needs from an engine: a splitter that cuts a task into numbered units, a
// kernel that counts one, and a plain recount of one to hold the kernel against.
//
// Units depend on the task alone, never on the threads, the CPU or the tuning. Checkpoints store
// their numbers, so changing them means a new `unit_version`, with the old one kept.
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "base/counts.h"
#include "board/board.h"

typedef enum {
  GOAL_SOLUTIONS,
  GOAL_BY_FIRST_COLUMN, // n counts
  GOAL_TREE_LEVELS,     // n + 1 counts
  GOAL_HALF_TURN,
  GOAL_QUARTER_TURN,
  GOAL_SUPERQUEENS,
  GOAL_TORUS,
  GOAL_OFF_DIAGONALS // no engine meets it: its task is the solutions of a constrained board
} Goal;

typedef struct {
  Goal goal;
  Constraints board;
} Task;

// The goal decides the board's rule of attack, and may rule out squares.
static inline Task task_make(Goal goal, Constraints board) {
  if (goal == GOAL_OFF_DIAGONALS) {
    for (int row = 0; row < board.n; row++)
      board.allowed[row] &= ~(1U << row | 1U << (board.n - 1 - row));
    board.restricted = true;
    goal = GOAL_SOLUTIONS;
  }
  board.rule = goal == GOAL_SUPERQUEENS ? RULE_SUPERQUEEN
               : goal == GOAL_TORUS     ? RULE_TORUS
                                        : RULE_QUEEN;
  return (Task){goal, board};
}

static inline bool is_plain_count(const Task *task) {
  return task->goal == GOAL_SOLUTIONS && !task->board.restricted;
}

// Whether the task is to count a constrained board whose rows cannot each have a column of their
// own, or a diagonal of one direction. Checkpoints rest on this, so it may never come to say no
// where it said yes.
bool is_hopeless(const Task *task);

// A task cut into units. Every thread reads it and none writes it.
typedef struct {
  Task task;
  const struct Engine *engine;
  uint64_t units;
  double unit_cost;     // of each, as a Stratum has it, in an engine that has no strata
  unsigned neighbours;  // how many units in a row are best counted by one thread
  size_t shared_bytes;  // that `state` takes
  size_t least_bytes;   // that a workspace needs
  size_t desired_bytes; // that it can put to use
  void *state;          // the engine's own, in one allocation
} Split;

// A run of units that are guessed, from the task alone, to take about as long as each other.
typedef struct {
  uint64_t end;     // the unit after its last
  double unit_cost; // seconds on one core, roughly; above 0
} Stratum;

// How one thread counts. Nothing here changes a result.
typedef struct {
  nq_kernel kernel;   // available, and not auto
  size_t memory;      // from least_bytes to desired_bytes
  size_t cache_bytes; // its share of the L2 and the L3 together; 0 if unknown
  bool varied;        // for a rerun, which is to take other paths than the count did
} Tuning;

// A kernel asks this every millisecond or so, and returns NQ_CANCELLED if told to stop.
typedef struct {
  bool (*should_stop)(void *context);
  void *context;
  void (*on_share)(void *context, double share); // may be NULL
} Poll;

static inline bool poll_stop(const Poll *poll) {
  return poll && poll->should_stop(poll->context);
}

static inline bool stop_at_once(void *context) {
  (void)context;
  return true;
}

// Under this, only work that takes less than a millisecond or so gets finished.
static const Poll IMPATIENT = {.should_stop = stop_at_once};

// Tells roughly what share of the present unit is done, from 0 to 1. Long units call it often.
static inline void poll_share(const Poll *poll, double share) {
  if (poll && poll->on_share)
    poll->on_share(poll->context, share);
}

// What a unit yields. The caller zeroes it.
typedef struct {
  Counts counts;  // already weighted for symmetry
  uint64_t nodes; // the work done, which is the same on every kernel
} Yield;

typedef struct Engine {
  const char *name;
  int unit_version;
  bool has_vectors;       // if not, every kernel runs the same code
  bool has_brief_units;   // none takes over seconds, so an estimate can count whole ones
  int self_test_sizes[2]; // small boards on which vector kernels are held against the scalar one
  int largest_n;          // that it supports, if that is less than its goals allow; or else 0
  int quick_n;            // the most that `verify` asks of it by name unless told; 0 for no limit

  // Whether it can count the task. The functions below are given no other.
  bool (*supports)(const Task *task);
  // Fills in the rest of `split` from its task and engine. Fails only for lack of memory.
  nq_status (*split)(Split *split);
  Stratum (*stratum)(const Split *split, uint64_t unit); // NULL if the units are all alike
  // Guessed seconds of a whole constrained count, where the strata would tell that slowly or badly.
  // It may be NULL.
  double (*quick_cost)(const Constraints *board);
  // Guessed seconds that a thread spends before a unit that does not follow on from its last one.
  // NULL in an engine that needs none.
  double (*setup_cost)(const Split *split, uint64_t unit);
  // The heavy queens of the unit's class. NULL in an engine that has no classes.
  int (*class_of)(const Split *split, uint64_t unit);

  // One thread's memory, or NULL if that is short. An engine that needs none has neither function.
  void *(*open_workspace)(const Split *split, const Tuning *tuning);
  void (*close_workspace)(void *workspace);

  nq_status (*count)(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                     Yield *yield);
  nq_status (*recount)(const Split *split, uint64_t unit, const Poll *poll, Counts *counts);
  // A recount as a sum of at least one piece. An engine whose recounts are brief has neither.
  int (*recount_pieces)(const Split *split, uint64_t unit);
  nq_status (*recount_piece)(const Split *split, uint64_t unit, int piece, const Poll *poll,
                             Counts *counts);
  // Estimates a unit's seconds in a full run by timing a random sample of it. If this is NULL, the
  // whole unit is timed.
  nq_status (*time_sample)(const Split *split, void *workspace, uint64_t unit, uint64_t seed,
                           const Poll *poll, double *seconds);
  // Tries the kernel's loops at the width of board n, and returns NQ_MISMATCH if they miscount.
  // Threads share that by each taking every so many of its trials. It may be NULL.
  nq_status (*self_test)(int n, nq_kernel kernel, size_t first, size_t every);
} Engine;

static inline nq_status split_by(const Engine *engine, Split *split) {
  split->engine = engine;
  return engine->split(split);
}

extern const Engine bitmask_engine, checkerboard_engine, sparse_engine, symmetric_engine;
extern const Engine checkerboard_engine_v1, checkerboard_engine_v3;
extern const Engine row_sets_engine, weighted_row_sets_engine;
extern const Engine hopeless_engine, pairing_engine, torus_engine;
extern const Engine backtrack_engine, permutation_engine;

#endif
