/* nqueens: counts, lists and checks solutions of the n-queens problem.
 *
 * The library never prints, exits, installs a signal handler or keeps mutable global state, so
 * any number of threads may call it at once. Its threads are OpenMP's, whose runtime does end the
 * process if it cannot start one. Rows and columns count from 1, with row 1 at the top.
 *
 * Callbacks run on the thread that made the call, and must return: no longjmp or C++ exception may
 * leave one. What a callback is passed lasts until it returns. The library keeps no pointer of the
 * caller's after a call, and the strings that it returns are constants, never to be freed.
 *
 * A struct that begins with `size` may gain fields at its end in a later release. Start one with
 * NQ_INIT, which sets the size and leaves every other field at its default:
 *
 *     nq_options options = NQ_INIT(nq_options);
 *     nq_result result = NQ_INIT(nq_result);
 *     options.n = 16;
 *     if (nq_count(&options, &result, NULL) == NQ_OK) ...
 *
 * The structs that callbacks receive may gain fields at their end too, but for nq_position. The
 * others never change. An enum may gain values, so take an unknown nq_status as a failure.
 *
 * A function that can fail returns an nq_status and describes the failure in `error`, which may
 * be NULL. It means nothing after NQ_OK, and its wording may change.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

/* In C++ an enum has a fixed type, so that it can hold the values of a later release. */
/* clang-format off */
#ifdef __cplusplus
#define NQ_ENUM_TYPE : unsigned
#define NQ_INIT(type) ([] { type nq_made_{}; nq_made_.size = sizeof(type); return nq_made_; }())
#else
#define NQ_ENUM_TYPE
#define NQ_INIT(type) {.size = sizeof(type)}
#endif
/* clang-format on */

#define NQ_VERSION "1.2.0"
#define NQ_VERSION_NUMBER 10200 /* major * 10000 + minor * 100 + patch, for #if */

#define NQ_MAX_N 32                   /* the largest board, but for nq_ability.largest_n */
#define NQ_MAX_PUZZLE_N 64            /* the largest board of nq_solve_any */
#define NQ_MAX_CONSTRUCT_N 1000000000 /* the largest board of nq_construct */
#define NQ_MAX_THREADS 4096
#define NQ_MAX_SHARDS 1000000
#define NQ_MAX_VALUES 33 /* the longest row of a sequence */
#define NQ_MAX_TERMS 561 /* of a b-file: the longest flattened triangle that can be counted */
#define NQ_MAX_PARTS 3   /* the most totals in a formula */
#define NQ_DIGITS 40     /* room for any nq_uint128 in decimal, with its terminator */

/* ---- Basics -------------------------------------------------------------------------------- */

typedef enum nq_status NQ_ENUM_TYPE {
  NQ_OK = 0,
  NQ_NO_SOLUTION = 1, /* there is none, or the board given is not one */
  NQ_MISMATCH = 2,    /* two results that must agree do not */
  NQ_INVALID = 3,     /* a bad argument or input file */
  NQ_NO_MEMORY = 4,   /* an allocation failed, or the count would not fit its budget */
  NQ_IO_ERROR = 5,    /* a read, write or lock failed */
  NQ_INCOMPLETE = 6,  /* the time limit ran out, or units are missing */
  NQ_CANCELLED = 7    /* the progress callback asked to stop */
} nq_status;

/* One line that says what went wrong. */
typedef struct nq_error {
  char message[512];
} nq_error;

/* A count: high * 2^64 + low. */
typedef struct nq_uint128 {
  uint64_t low, high;
} nq_uint128;

/* The version of the library in use, such as "1.2.0". */
NQ_API const char *nq_version(void);

/* Writes `value` in decimal to `text`, and returns `text`. */
NQ_API char *nq_format(nq_uint128 value, char text[NQ_DIGITS]);

/* Reads a whole string of decimal digits. Anything else, or 2^128 and over, is NQ_INVALID. */
NQ_API nq_status nq_parse(const char *text, nq_uint128 *value);

/* ---- The question and how to run it -------------------------------------------------------- */

typedef enum nq_sequence NQ_ENUM_TYPE {
  NQ_SEQUENCE_ALL = 0,             /* A000170: all solutions */
  NQ_SEQUENCE_UNIQUE = 1,          /* A002562: distinct under rotation and reflection */
  NQ_SEQUENCE_HALF_TURN = 2,       /* A032522: fixed by a half turn */
  NQ_SEQUENCE_QUARTER_TURN = 3,    /* A033148: fixed by a quarter turn */
  NQ_SEQUENCE_CLASSES_OF_2 = 4,    /* A260318: symmetry classes of two solutions */
  NQ_SEQUENCE_CLASSES_OF_4 = 5,    /* A260319: of four */
  NQ_SEQUENCE_CLASSES_OF_8 = 6,    /* A260320: of eight */
  NQ_SEQUENCE_BY_FIRST_COLUMN = 7, /* A059963: n values, by the first row's column */
  NQ_SEQUENCE_TREE_LEVELS = 8,     /* A319284: n + 1 values, the nodes on each level */
  NQ_SEQUENCE_TORUS = 9,           /* A051906: on a torus, where the diagonals wrap round */
  NQ_SEQUENCE_SUPERQUEENS = 10     /* A051223: of queens that also move as knights */
} nq_sequence;

typedef enum nq_engine NQ_ENUM_TYPE {
  NQ_ENGINE_AUTO = 0, /* the fastest that fits the question */
  NQ_ENGINE_BITMASK = 1,
  NQ_ENGINE_CHECKERBOARD = 2,
  NQ_ENGINE_BACKTRACK = 3,
  NQ_ENGINE_PERMUTATION = 4
} nq_engine;

typedef enum nq_kernel NQ_ENUM_TYPE {
  NQ_KERNEL_AUTO = 0, /* the widest that this CPU runs */
  NQ_KERNEL_SCALAR = 1,
  NQ_KERNEL_AVX2 = 2,
  NQ_KERNEL_AVX512 = 3,
  NQ_KERNEL_NEON = 4
} nq_kernel;

typedef enum nq_bind NQ_ENUM_TYPE {
  NQ_BIND_AUTO = 0,    /* spread when the team takes every core it may use, else none */
  NQ_BIND_SPREAD = 1,  /* across sockets and caches; SMT siblings last */
  NQ_BIND_COMPACT = 2, /* neighbouring cores first; SMT siblings last */
  NQ_BIND_NONE = 3
} nq_bind;

/* The OEIS id of a sequence, or NULL past the last one. */
NQ_API const char *nq_sequence_name(nq_sequence sequence);

/* The least n for which a sequence has a term, or -1 past the last sequence. */
NQ_API int nq_sequence_offset(nq_sequence sequence);

/* The command line's name for an engine, or NULL past the last one. */
NQ_API const char *nq_engine_name(nq_engine engine);

/* The command line's name for a kernel, or NULL past the last one. */
NQ_API const char *nq_kernel_name(nq_kernel kernel);

/* The command line's name for a placement, or NULL past the last one. */
NQ_API const char *nq_bind_name(nq_bind bind);

/* Nonzero if this build has the kernel and this CPU can run it. */
NQ_API int nq_kernel_available(nq_kernel kernel);

typedef struct nq_ability {
  size_t size;
  int largest_n;   /* that can be asked for */
  int quick_n;     /* up to which the terms take seconds, all told */
  int has_vectors; /* nonzero if the kernels differ, so that each is worth a test */
  int derived;     /* nonzero if the terms follow by a formula from other sequences' */
} nq_ability;

/* Says what an engine, or NQ_ENGINE_AUTO, can do with a sequence on an empty board. Returns nonzero
 * if it can count that sequence. */
NQ_API int nq_describe_ability(nq_sequence sequence, nq_engine engine, nq_ability *ability);

/* Queens that stand already, and squares that must stay empty. Bit c - 1 of entry r - 1 is the
 * square in row r and column c. */
typedef struct nq_board {
  uint32_t queens[NQ_MAX_N];
  uint32_t blocked[NQ_MAX_N];
} nq_board;

typedef struct nq_progress {
  double fraction;     /* of the work, from 0 to 1, with what a checkpoint held already */
  double seconds;      /* since the call began */
  double seconds_left; /* negative until it can be estimated */
  uint64_t units_done, units;
  int rough; /* nonzero while seconds_left rests on too few finished units to be trusted */
} nq_progress;

/* What one thread of a count did. */
typedef struct nq_thread_report {
  int thread;          /* from 0 */
  int cpu;             /* the system's number for the CPU on which it finished, or -1 */
  int pinned;          /* nonzero if the library bound it; the next three are 0 otherwise */
  int socket;          /* from 0 */
  int smt_sibling;     /* nonzero if an earlier thread has the same core */
  int slow_core;       /* nonzero if the machine has a faster kind of core */
  double busy_seconds; /* spent inside units */
  uint64_t units;
} nq_thread_report;

typedef struct nq_options {
  size_t size;
  int n; /* 0 to NQ_MAX_N; to 64 for A033148 and A260318 */
  nq_sequence sequence;
  const nq_board *board; /* NULL for an empty board; only with NQ_SEQUENCE_ALL */
  nq_engine engine;
  nq_kernel kernel;
  int threads; /* 0: OMP_NUM_THREADS if set, else the CPUs that this process may use */
  nq_bind bind;
  uint64_t memory;        /* the most bytes to use; 0: what the machine has free */
  double time_limit;      /* seconds, after which the call returns NQ_INCOMPLETE; 0: none */
  const char *checkpoint; /* a file that records finished units, and resumes from them */
  uint32_t shard, shards; /* count only shard `shard` (from 1) of `shards`; needs a checkpoint */
  uint64_t copies;        /* for weak scaling: count this many times over and add up; 0: once */

  /* Each callback may be NULL, and is passed `context`. */
  /* Called about ten times a second. Return nonzero to stop with NQ_CANCELLED. */
  int (*on_progress)(const nq_progress *progress, void *context);
  /* Called with one line for each thing that went wrong without stopping the call. */
  void (*on_warning)(const char *message, void *context);
  /* Called for each thread when a count ends. */
  void (*on_thread)(const nq_thread_report *report, void *context);
  void *context;

  int unit_version; /* of the engine's units; 0: the checkpoint's, or else the newest */
  int no_lock;      /* nonzero to write the checkpoint even if its file system has no locks */

  uint32_t part, parts;    /* count only part `part` (from 1) of the shard; needs a checkpoint */
  const char *const *skip; /* leave out the units that these checkpoints hold; needs a checkpoint */
  size_t skip_count;
  int whole_team; /* nonzero to refuse a team that does not fit the memory, and not to shrink it */
} nq_options;

/* ---- Counting ------------------------------------------------------------------------------ */

/* A total that a formula takes. */
typedef struct nq_part {
  char letter;          /* Q, P or R */
  nq_sequence sequence; /* of which it is a term */
  nq_uint128 total;
} nq_part;

typedef struct nq_result {
  size_t size;
  int n;
  nq_sequence sequence;
  int constrained; /* nonzero if queens were placed or squares blocked */
  int complete;    /* nonzero if every unit is counted; only then are there values */
  int value_count; /* 1, or the length of the sequence's row */
  int threads;     /* the team that really ran */
  nq_uint128 values[NQ_MAX_VALUES];
  nq_uint128 subtotal; /* the sum of the finished units' raw counts, before any formula */
  nq_engine engine;
  nq_kernel kernel;
  uint64_t units, units_done;
  uint64_t nodes;  /* this call's work: queens placed, or the checkerboard's pairs of line sets */
  double fraction; /* of the whole question's work that is done */
  double seconds;
  int unit_version;        /* of the engine's units */
  int newest_unit_version; /* which a new checkpoint gets unless it asks for another */
  nq_uint128 all_nodes;    /* `nodes` is only the low half of this, and wraps on a large board */
  nq_part parts[NQ_MAX_PARTS];
  int part_count;  /* 0 unless the values came from a formula */
  int has_classes; /* nonzero if the engine counted all solutions class by class: see nq_class */
  nq_uint128 classes[NQ_MAX_N + 1]; /* their subtotals, by heavy queens */
} nq_result;

/* Counts. A finished shard or part is NQ_OK with `complete` zero, as is a count that skipped units.
 * After NQ_INCOMPLETE and NQ_CANCELLED the result says how far the count came, and a checkpoint
 * holds every finished unit. */
NQ_API nq_status nq_count(const nq_options *options, nq_result *result, nq_error *error);

/* Turns a complete result into that of the options' sequence, and counts the parts that it lacks.
 * A sequence that shares no part with it is NQ_INVALID. Of `options`, threads, bind, memory,
 * time_limit, on_progress and on_warning apply too. */
NQ_API nq_status nq_derive(const nq_result *from, const nq_options *options, nq_result *result,
                           nq_error *error);

/* ---- Published values ---------------------------------------------------------------------- */

typedef struct nq_reference {
  size_t size;
  int value_count;
  int self_published; /* nonzero if it is on its author's word, and not yet in the OEIS */
  nq_uint128 values[NQ_MAX_VALUES];
  const char *source;
} nq_reference;

/* Looks up a published term or row, to compare a count with. Returns nonzero if there is one.
 * No count ever comes from this table. */
NQ_API int nq_published(nq_sequence sequence, int n, nq_reference *reference);

/* The terms of a sequence, from a file. */
typedef struct nq_terms {
  size_t size;
  int named; /* nonzero if the header names a sequence that the library has */
  nq_sequence sequence;
  int unnumbered;                    /* nonzero for a line of terms, whose first has index 0 here */
  unsigned char known[NQ_MAX_TERMS]; /* by index: nonzero if the file gives it */
  nq_uint128 values[NQ_MAX_TERMS];
  uint64_t later_terms; /* for which there was no room */
} nq_terms;

/* Reads an OEIS b-file, or the OEIS's line of terms, which an entry's %O line numbers. */
NQ_API nq_status nq_read_terms(FILE *stream, nq_terms *terms, nq_error *error);

typedef struct nq_verdict {
  const char *name;   /* of the check, such as "published", "mod8" or "estimate" */
  const char *detail; /* one line on what was compared */
  int passed;
  int advisory; /* nonzero if it rests on a self-published value, and so cannot fail the total */
} nq_verdict;

/* Checks a complete result in each way that applies, and passes each verdict to `on_verdict`, which
 * may be NULL. Returns NQ_MISMATCH if the total fails. From n = 24 it takes a few CPU seconds. */
NQ_API nq_status nq_check_total(const nq_result *result,
                                void (*on_verdict)(const nq_verdict *verdict, void *context),
                                void *context, nq_error *error);

/* The same, but on a board of any size it goes on probing until ten standard errors are at most the
 * share `precision` of the total. That is from 0.0001 to 1, or 0 for the usual checks. Of
 * `options`, which may be NULL, threads, time_limit, on_progress and on_warning apply. If they stop
 * the probes, the other verdicts are still given. The verdicts are the same on any machine. */
NQ_API nq_status nq_check_total_to(const nq_result *result, double precision,
                                   const nq_options *options,
                                   void (*on_verdict)(const nq_verdict *verdict, void *context),
                                   void *context, nq_error *error);

/* ---- Long runs ----------------------------------------------------------------------------- */

typedef enum nq_audit_method NQ_ENUM_TYPE {
  NQ_AUDIT_PLAIN = 0, /* a plain search that shares no code with the engine: tests the method */
  NQ_AUDIT_RERUN = 1  /* the engine with other settings, which is far quicker: tests the machine */
} nq_audit_method;

/* The command line's name for a method, or NULL past the last one. */
NQ_API const char *nq_audit_method_name(nq_audit_method method);

/* The records that one host made with one CPU, kernel and release. */
typedef struct nq_contributor {
  const char *host, *cpu, *kernel, *version;
  uint64_t units;
  double core_seconds;
  double idle_seconds; /* since it last wrote, or last started a run; infinite if unknown */
} nq_contributor;

/* One shard, under one of the values of K that the files have. */
typedef struct nq_shard_report {
  uint32_t shard, shards;
  uint64_t units, units_done; /* in any of the files */
  int running;                /* nonzero if a count of it holds a file */
  int maybe_running;          /* likewise, or if it lacks units and a file was written just now */
  double idle_seconds;        /* since a count of it last wrote or started; infinite if none did */
} nq_shard_report;

/* The solutions with one number of queens on their fuller colour, by the checkerboard engine. */
typedef struct nq_class {
  int heavy_queens;
  uint64_t units;
  nq_uint128 subtotal;
  double core_seconds;
} nq_class;

/* Units that were counted twice, with the same result. */
typedef struct nq_coverage {
  uint64_t units;
  double fraction;      /* of the question's work */
  uint64_t other_hosts; /* that recounted a unit which they had not counted */
} nq_coverage;

/* An audit whose checkpoints are among the files. */
typedef struct nq_past_audit {
  nq_audit_method method;
  uint64_t seed, sample;
  const char *host; /* whose records it took, or NULL */
  nq_coverage coverage;
} nq_past_audit;

/* Checkpoints of one question, those of its audits too, and what to do with them. */
typedef struct nq_evidence {
  size_t size;
  const char *const *files;
  size_t file_count;
  const char *const *drop_hosts; /* records made on these hosts are left out */
  size_t drop_host_count;
  const char *output; /* nq_merge: a new checkpoint to hold every record once, or NULL */
  uint64_t sample;    /* nq_audit: how many units to recount; 0: 16; UINT64_MAX: all */
  uint64_t seed;      /* nq_audit: chooses the sample */

  /* nq_merge: called for each host that gave records. */
  void (*on_host)(const char *host, uint64_t units, double core_seconds, void *context);
  /* nq_merge: called for each shard that lacks units, in order, under the files' largest K. */
  void (*on_missing_shard)(uint32_t shard, uint32_t shards, void *context);
  void *context;

  /* nq_merge: these are called for each of their kind, the last for each file that a count holds.
   */
  void (*on_contributor)(const nq_contributor *contributor, void *context);
  void (*on_class)(const nq_class *subtotal, void *context);
  void (*on_audit)(const nq_past_audit *audit, void *context);
  void (*on_running)(const char *file, uint32_t shard, uint32_t shards, void *context);

  /* These are for nq_audit. */
  const char *host;       /* take only this host's records; NULL: everyone's */
  const char *checkpoint; /* a file of the audit's own, which records recounts and resumes */
  uint32_t shard, shards; /* recount only part `shard` (from 1) of the sample */
  nq_audit_method method;
  int any_seed; /* nonzero to take the checkpoint's seed, if it has one, in place of `seed` */
  /* Says how long the `units` left will take: at once by the time that the count spent on them,
   * which the plain method exceeds many times, and later as `measured` by the audit's own pace. */
  void (*on_forecast)(uint64_t units, double seconds, int measured, void *context);

  /* nq_merge: called for each shard in order, for each K in rising order. */
  void (*on_shard)(const nq_shard_report *shard, void *context);
} nq_evidence;

typedef struct nq_summary {
  size_t size;
  double core_seconds;      /* that the merged units took, each once */
  char digest[40];          /* of the question and the subtotals, whatever their files and order */
  nq_board board;           /* a constrained question, as blocked squares alone */
  uint32_t shards;          /* the files' largest K */
  uint64_t running;         /* files that a count or an audit holds */
  double cores;             /* the rate of those counts, in core-seconds a second */
  double core_seconds_left; /* estimated from the finished units; a guess if there are none */
  double seconds_left;      /* at that rate; negative if there is none */
  double idle_seconds;      /* since any of the files was written */
  nq_coverage audited;      /* by all the audits together */
  int rough;                /* nonzero if what is left rests on too few finished units */
  uint64_t maybe_running;   /* files that are held, or are unfinished and were written just now */
  /* The files' K whose unfinished shards have the fewest units, and how many of those are finished.
   * New checkpoints would count them again, unless they skip the files. */
  uint32_t advised_shards;
  uint64_t advised_repeats;
  nq_engine auto_engine; /* that a new checkpoint gets unless it names another */
} nq_summary;

/* Adds up checkpoints. A repeated unit counts once. Returns NQ_MISMATCH if two records of a unit
 * differ, an audit's included, and NQ_INCOMPLETE, with the result so far, if units are missing. Of
 * `options`, which may be NULL, only on_warning applies. `summary` may be NULL too. */
NQ_API nq_status nq_merge(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                          nq_summary *summary, nq_error *error);

/* Says how far a run has come, as nq_merge does, but writes nothing and gives no total. Missing
 * units are NQ_OK, and records that differ only a warning. */
NQ_API nq_status nq_survey(const nq_evidence *evidence, const nq_options *options,
                           nq_result *result, nq_summary *summary, nq_error *error);

typedef struct nq_audit_report {
  size_t size;
  uint64_t units;      /* of the question */
  uint64_t recorded;   /* distinct units in the files */
  uint64_t sampled;    /* chosen for a recount */
  uint64_t recounted;  /* of those, finished */
  uint64_t mismatched; /* of those, different */
  double fraction;     /* of the question's work that was recounted */
  double seconds;
  uint64_t seed; /* that chose the sample */
  int n;
  nq_sequence sequence;
  char digest[40]; /* of the files, as nq_merge gives it; empty if records conflict */
  char host[72];   /* this machine */
} nq_audit_report;

/* Recounts a sample of the recorded units. Each unit that differs goes to on_warning, with its
 * host, and the call returns NQ_MISMATCH. If two records conflict, their unit is the whole sample.
 * Of `options`, which may be NULL, kernel, threads, bind, memory, time_limit, no_lock and the
 * callbacks apply. */
NQ_API nq_status nq_audit(const nq_evidence *evidence, const nq_options *options,
                          nq_audit_report *report, nq_error *error);

typedef struct nq_forecast {
  size_t size;
  nq_engine engine;
  nq_kernel kernel;
  int threads;
  double count, count_error;     /* each error is two standard errors */
  double seconds, seconds_error; /* on this machine, with this team */
  double core_hours;
  uint64_t memory_bytes; /* a bound, for the whole team */
  uint64_t units, samples, probes;
  int unit_version;
} nq_forecast;

/* Estimates a count, its time and its memory, from samples. The count is of all solutions, on any
 * board, of classes, taken as an eighth of them, of superqueens, of the torus, or of quarter turns
 * past NQ_MAX_N. It takes about `time_limit` seconds, by default
 * ten, and less for a small board. */
NQ_API nq_status nq_estimate(const nq_options *options, nq_forecast *forecast, nq_error *error);

/* ---- Boards -------------------------------------------------------------------------------- */

/* Receives a solution: columns[r - 1] is the column of the queen in row r. The array lasts until
 * the callback returns. Return nonzero to stop. */
typedef int (*nq_solution_fn)(const int *columns, int n, void *context);

/* Passes each solution to `on_solution`, in lexicographic order and constant memory. With
 * NQ_SEQUENCE_UNIQUE it passes the least of each class. Of `options`, n, sequence, board,
 * engine, time_limit and on_progress apply; of the progress, only `seconds` moves. Those two are
 * ignored in options of the length that release 1.0 had, here and in nq_solve. Being stopped by
 * the callback is NQ_OK. */
NQ_API nq_status nq_list(const nq_options *options, nq_solution_fn on_solution, void *context,
                         nq_error *error);

/* Writes the lexicographically first solution to the first n entries of `columns`, or returns
 * NQ_NO_SOLUTION. Of `options`, n, board, time_limit and on_progress apply. */
NQ_API nq_status nq_solve(const nq_options *options, int columns[NQ_MAX_N], nq_error *error);

/* As nq_board, but wider, and with its size. */
typedef struct nq_puzzle {
  int n; /* 0 to NQ_MAX_PUZZLE_N */
  uint64_t queens[NQ_MAX_PUZZLE_N];
  uint64_t blocked[NQ_MAX_PUZZLE_N];
} nq_puzzle;

/* As nq_solve, but faster, since any solution will do. It is the same one each time, though a later
 * release may find another. Of `options`, which may be NULL, time_limit and on_progress apply. */
NQ_API nq_status nq_solve_any(const nq_puzzle *puzzle, const nq_options *options,
                              int columns[NQ_MAX_PUZZLE_N], nq_error *error);

/* The column of the queen in `row` of an explicit solution, in constant time. Returns 0 for
 * n = 2 and 3, for n past NQ_MAX_CONSTRUCT_N, and for a row that is off the board. */
NQ_API int32_t nq_construct(int32_t n, int32_t row);

typedef enum nq_step_kind NQ_ENUM_TYPE {
  NQ_STEP_PLACE = 0,    /* a queen goes on a safe square */
  NQ_STEP_ATTACKED = 1, /* a square is tried and is under attack */
  NQ_STEP_SOLUTION = 2, /* every row has its queen */
  NQ_STEP_BACK = 3      /* the search returns to `row` and lifts its queen */
} nq_step_kind;

typedef struct nq_step {
  nq_step_kind kind;
  int row, column;    /* the square; for NQ_STEP_SOLUTION, that of the last row's queen */
  const int *columns; /* of the queens that stand, from row 1 */
} nq_step;

/* Runs the textbook row-by-row search and passes each step to `on_step`, which returns nonzero
 * to stop it. */
NQ_API nq_status nq_trace(int n, int (*on_step)(const nq_step *step, void *context), void *context,
                          nq_error *error);

typedef struct nq_square {
  int32_t row, column;
} nq_square;

/* A board of any size, as lists of squares. */
typedef struct nq_position {
  int32_t n;
  uint64_t line; /* of the input, on which the board begins */
  const nq_square *queens;
  size_t queen_count;
  const nq_square *blocked;
  size_t blocked_count;
} nq_position;

/* Reads boards as people type them and programs print them: grids, lists of columns, lists of
 * squares and FEN, with any prose between. It passes each to `on_position`, which returns nonzero
 * to stop. A position lasts until the callback returns, and its squares are listed row by row.
 * Grids go up to 10,000 rows, lists to 20,000,000. Input that is ragged, ambiguous or without any
 * board is NQ_INVALID. */
NQ_API nq_status nq_read_positions(FILE *stream,
                                   int (*on_position)(const nq_position *position, void *context),
                                   void *context, nq_error *error);

/* Reads exactly one board of at most NQ_MAX_N rows, for nq_options.board, and its size. */
NQ_API nq_status nq_read_board(FILE *stream, nq_board *board, int *n, nq_error *error);

/* The same for at most NQ_MAX_PUZZLE_N rows. */
NQ_API nq_status nq_read_puzzle(FILE *stream, nq_puzzle *puzzle, nq_error *error);

/* Checks a position in linear time. NQ_NO_SOLUTION names two queens and the line that they
 * share or, unless `partial` is nonzero, a row without a queen. */
NQ_API nq_status nq_check(const nq_position *position, int partial, nq_error *error);

typedef struct nq_checking {
  size_t size;
  int partial; /* as for nq_check */
  int all;     /* nonzero to demand all the solutions of the first board's size, once each */

  /* Called for each board, with what is wrong with it or NULL. Return nonzero to stop with
   * NQ_CANCELLED. It may be NULL. */
  int (*on_board)(const nq_position *position, const char *fault, void *context);
  void *context;
} nq_checking;

typedef struct nq_check_report {
  size_t size;
  uint64_t boards, invalid;
  uint64_t skipped_lines; /* of prose */
  int32_t n;              /* of the first board */

  /* The rest is for `all`, which compares the distinct solutions with the published count. */
  int incomplete;     /* nonzero if solutions are missing */
  uint64_t repeated;  /* boards that are solutions, but came before */
  nq_uint128 missing; /* how many, or 0 if n is past the published counts */
} nq_check_report;

/* Reads boards as nq_read_positions does, and checks each. Returns NQ_NO_SOLUTION if a board is at
 * fault or a solution is missing. The report covers what was read, even after a failure. */
NQ_API nq_status nq_check_stream(FILE *stream, const nq_checking *checking, nq_check_report *report,
                                 nq_error *error);

/* ---- The machine --------------------------------------------------------------------------- */

typedef struct nq_machine {
  size_t size;
  char host[72]; /* NQUEENS_HOST, if that is set */
  char cpu_model[128];
  char governor[32]; /* "unknown" where the system does not say */
  int sockets, numa_nodes, cores, hardware_threads, core_kinds; /* of the whole machine */
  int usable_cores, usable_threads; /* those that this process may run on */
  int default_threads;
  uint64_t l1d_bytes, l2_bytes, l3_bytes; /* of one cache each; 0 if unknown */
  uint64_t memory_bytes;                  /* the default budget of a count */
  double cpu_quota;                       /* CPUs' worth of time that the cgroup allows; 0: any */
  double load;                            /* the system's one-minute average */
  const char *compiler, *flags;           /* that built the library */
} nq_machine;

/* Describes the machine, and the share of it that this process has. */
NQ_API nq_status nq_describe_machine(nq_machine *machine, nq_error *error);

/* What one CPU did in a burn. A speed is 0 if the burn ended too soon to measure it. */
typedef struct nq_cpu_report {
  int cpu;          /* the system's number */
  int socket, core; /* each from 0, across the whole machine */
  int slow_core;    /* nonzero if the machine has a faster kind of core */
  int lags;         /* nonzero if relative_speed is below 0.9 */
  uint64_t units, errors;
  double bitmask_speed, checkerboard_speed; /* units a second */
  /* The lesser of those, each over the median of the CPUs of its kind: those with the same kind of
   * core, and as many siblings at work. */
  double relative_speed;
} nq_cpu_report;

typedef void (*nq_cpu_fn)(const nq_cpu_report *report, void *context);

#define NQ_BURN_PERIODS 10

typedef struct nq_burn_report {
  size_t size;
  nq_kernel kernel;
  int cpus;
  uint64_t units, errors; /* of all the CPUs */
  double seconds;
  /* The time is cut into equal periods. Each finished one has a speed, over that of the first. */
  double period_speeds[NQ_BURN_PERIODS];
  int period_count;
  int sagged; /* nonzero if `sag` is above 0.05 */
  double sag; /* 1 - the mean speed of the later half of the periods */
} nq_burn_report;

/* Burns the machine in. A thread on each usable CPU counts the same units of the bitmask and
 * checkerboard engines over and over, for `time_limit` seconds, by default 600. Returns NQ_MISMATCH
 * and names the CPUs if any miscounted, NQ_IO_ERROR if a CPU got no thread of its own, and
 * NQ_INCOMPLETE if the process was stopped for most of the time. Each
 * CPU's first error goes to on_warning as it is found. Once the burn has begun, however it ends,
 * `report` is filled in, and `on_cpu`, which may be NULL, is called for each CPU with the options'
 * context. Of `options`, kernel, memory, time_limit, on_progress and on_warning apply. */
NQ_API nq_status nq_burn(const nq_options *options, nq_cpu_fn on_cpu, nq_burn_report *report,
                         nq_error *error);

#ifdef __cplusplus
}
#endif

#endif
