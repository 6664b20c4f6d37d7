/* nqueens: counts, lists and checks solutions of the n-queens problem.
 *
 *     nq_options options = NQ_INIT(nq_options);
 *     nq_result result = NQ_INIT(nq_result);
 *     options.n = 16;
 *     if (nq_count(&options, &result, NULL) == NQ_OK) ...
 *
 * Rows and columns count from 1, with row 1 at the top. A function that can fail returns an
 * nq_status, and describes the failure in `error`, which may be NULL.
 *
 * The library never prints, exits, installs a signal handler or keeps mutable global state, so
 * any number of threads may call it at once. Its threads are OpenMP's, whose runtime does end the
 * process if it cannot start one. It keeps no pointer of the caller's after a call.
 *
 * Callbacks run on the thread that made the call, and must return: no longjmp or C++ exception may
 * leave one. What a callback is passed lasts until it returns.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __GNUC__
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

/* NQ_INIT starts a struct with every field at its default, which is zero. */
/* clang-format off */
#ifdef __cplusplus
#define NQ_INIT(type) type()
extern "C" {
#else
#define NQ_INIT(type) {0}
#endif
/* clang-format on */

#define NQ_VERSION "2.0.0"
#define NQ_VERSION_NUMBER 20000 /* major * 10000 + minor * 100 + patch, for #if */

#define NQ_MAX_N 32                   /* the largest board, but for nq_ability.largest_n */
#define NQ_MAX_PUZZLE_N 64            /* the largest nq_board, which nq_solve_any takes */
#define NQ_MAX_CONSTRUCT_N 1000000000 /* the largest board of nq_construct */
#define NQ_MAX_THREADS 4096
#define NQ_MAX_SHARDS 1000000
#define NQ_MAX_VALUES 33 /* the longest row of a sequence */
#define NQ_MAX_TERMS 561 /* of a b-file: the longest flattened triangle that can be counted */
#define NQ_MAX_PARTS 3   /* the most totals in a formula */
#define NQ_MAX_CHECKS 8  /* of one total */
#define NQ_DIGITS 40     /* room for any nq_uint128 in decimal, with its terminator */

/* ---- Basics -------------------------------------------------------------------------------- */

typedef enum nq_status {
  NQ_OK,
  NQ_NO_SOLUTION, /* there is none, or the board given is not one */
  NQ_MISMATCH,    /* two results that must agree do not */
  NQ_INVALID,     /* a bad argument or input file */
  NQ_NO_MEMORY,   /* an allocation failed, or the count would not fit its budget */
  NQ_IO_ERROR,    /* a read, write or lock failed */
  NQ_INCOMPLETE,  /* the time limit ran out, or units are missing */
  NQ_CANCELLED    /* a callback asked to stop */
} nq_status;

typedef struct nq_error {
  char message[512]; /* one line; it means nothing after NQ_OK */
} nq_error;

typedef struct nq_uint128 {
  uint64_t low, high; /* a count of high * 2^64 + low */
} nq_uint128;

/* The version of the library in use, as NQ_VERSION has it. */
NQ_API const char *nq_version(void);

/* Writes `value` in decimal to `text`, and returns `text`. */
NQ_API char *nq_format(nq_uint128 value, char text[NQ_DIGITS]);

/* Reads a whole string of decimal digits. Anything else, or 2^128 and over, is NQ_INVALID. */
NQ_API nq_status nq_parse(const char *text, nq_uint128 *value);

/* ---- The question and how to run it -------------------------------------------------------- */

typedef enum nq_sequence {
  NQ_SEQUENCE_ALL,             /* A000170: all solutions */
  NQ_SEQUENCE_UNIQUE,          /* A002562: distinct under rotation and reflection */
  NQ_SEQUENCE_HALF_TURN,       /* A032522: fixed by a half turn */
  NQ_SEQUENCE_QUARTER_TURN,    /* A033148: fixed by a quarter turn */
  NQ_SEQUENCE_CLASSES_OF_2,    /* A260318: symmetry classes of two solutions */
  NQ_SEQUENCE_CLASSES_OF_4,    /* A260319: of four */
  NQ_SEQUENCE_CLASSES_OF_8,    /* A260320: of eight */
  NQ_SEQUENCE_BY_FIRST_COLUMN, /* A059963: n values, by the first row's column */
  NQ_SEQUENCE_TREE_LEVELS,     /* A319284: n + 1 values, the nodes on each level */
  NQ_SEQUENCE_TORUS,           /* A051906: on a torus, where the diagonals wrap round */
  NQ_SEQUENCE_SUPERQUEENS,     /* A051223: of queens that also move as knights */
  NQ_SEQUENCE_OFF_DIAGONALS    /* A225740: with no queen on either main diagonal */
} nq_sequence;

typedef enum nq_engine {
  NQ_ENGINE_AUTO, /* the fastest that fits the question */
  NQ_ENGINE_BITMASK,
  NQ_ENGINE_CHECKERBOARD,
  NQ_ENGINE_BACKTRACK,
  NQ_ENGINE_PERMUTATION,
  NQ_ENGINE_SPARSE
} nq_engine;

typedef enum nq_kernel {
  NQ_KERNEL_AUTO, /* the widest that this CPU runs */
  NQ_KERNEL_SCALAR,
  NQ_KERNEL_AVX2,
  NQ_KERNEL_AVX512,
  NQ_KERNEL_NEON
} nq_kernel;

typedef enum nq_bind {
  NQ_BIND_AUTO,    /* spread when the team takes every core it may use, else none */
  NQ_BIND_SPREAD,  /* across sockets and caches; SMT siblings last */
  NQ_BIND_COMPACT, /* neighbouring cores first; SMT siblings last */
  NQ_BIND_NONE
} nq_bind;

/* The command line's name for a value, which for a sequence is its OEIS id; NULL past the last. */
NQ_API const char *nq_sequence_name(nq_sequence sequence);
NQ_API const char *nq_engine_name(nq_engine engine);
NQ_API const char *nq_kernel_name(nq_kernel kernel);
NQ_API const char *nq_bind_name(nq_bind bind);

/* A sequence's other name, such as "torus", what it counts, and the least n that has a term. Past
 * the last sequence they are NULL and -1. */
NQ_API const char *nq_sequence_word(nq_sequence sequence);
NQ_API const char *nq_sequence_meaning(nq_sequence sequence);
NQ_API int nq_sequence_offset(nq_sequence sequence);

/* Nonzero if this build has the kernel and this CPU can run it. */
NQ_API int nq_kernel_available(nq_kernel kernel);

typedef struct nq_ability {
  int largest_n;   /* that can be asked for */
  int quick_n;     /* up to which the terms take seconds, all told */
  int has_vectors; /* nonzero if the kernels differ, so that each is worth a test */
  int derived;     /* nonzero if the terms follow by a formula from other sequences' */
} nq_ability;

/* What an engine can do with a sequence on an empty board. Returns 0 if it cannot count that. */
NQ_API int nq_describe_ability(nq_sequence sequence, nq_engine engine, nq_ability *ability);

/* Bit c - 1 of entry r - 1 is the square in row r and column c. */
typedef struct nq_board {
  uint64_t queens[NQ_MAX_PUZZLE_N];  /* that stand already */
  uint64_t blocked[NQ_MAX_PUZZLE_N]; /* squares that must stay empty */
} nq_board;

typedef struct nq_progress {
  double fraction;     /* of the work, from 0 to 1, with what a checkpoint held already */
  double seconds;      /* since the call began */
  double seconds_left; /* negative until it can be estimated */
  uint64_t units_done, units;
  int rough; /* nonzero while seconds_left rests on too few finished units to be trusted */
} nq_progress;

typedef struct nq_thread_report {
  int cpu;             /* the system's number for the CPU on which it finished, or -1 */
  int pinned;          /* nonzero if the library bound it; the next three are 0 otherwise */
  int socket;          /* from 0 */
  int smt_sibling;     /* nonzero if an earlier thread has the same core */
  int slow_core;       /* nonzero if the machine has a faster kind of core */
  double busy_seconds; /* spent inside units */
  uint64_t units;
} nq_thread_report;

typedef struct nq_options {
  int n; /* 0 to NQ_MAX_N; to 64 for A033148 and A260318 */
  nq_sequence sequence;
  const nq_board *board; /* NULL for an empty board; only with NQ_SEQUENCE_ALL */

  nq_engine engine;
  nq_kernel kernel;
  int threads; /* 0: OMP_NUM_THREADS if set, else the CPUs that this process may use */
  nq_bind bind;
  uint64_t memory;   /* the most bytes to use, to which the team shrinks; 0: what is free */
  double time_limit; /* seconds, after which the call returns NQ_INCOMPLETE; 0: none */
  double precision;  /* probe a total until ten standard errors are this share of it; 0: as usual */

  const char *checkpoint;  /* a file that records finished units; the next three lines need one */
  uint32_t shard, shards;  /* count only shard `shard` (from 1) of `shards` */
  uint32_t part, parts;    /* and only part `part` (from 1) of that */
  const char *const *skip; /* leave out the units that these checkpoints hold */
  size_t skip_count;
  int unit_version; /* of the engine's units; 0: the checkpoint's, or else the newest */
  int no_lock;      /* nonzero to write the checkpoint even if its file system has no locks */

  /* For benchmarks. A team that is reported on is refused, not shrunk, if memory is short. */
  uint64_t copies;                  /* count this many times over and add up, with no checks */
  nq_thread_report *thread_reports; /* NULL, or room for `threads`, which must then be set */

  /* Either may be NULL. The first comes about ten times a second, and returns nonzero to cancel.
   * The second has a line for each thing that went wrong without stopping the call. */
  int (*on_progress)(const nq_progress *progress, void *context);
  void (*on_warning)(const char *message, void *context);
  void *context;
} nq_options;

/* ---- Counting ------------------------------------------------------------------------------ */

typedef struct nq_part {
  char letter;          /* Q, P or R: a total that a formula takes */
  nq_sequence sequence; /* of which it is a term */
  nq_uint128 total;
} nq_part;

/* The solutions with one number of queens on their fuller colour, by the checkerboard engine. */
typedef struct nq_class {
  nq_uint128 subtotal;
  uint64_t units;
  double core_seconds;
} nq_class;

typedef struct nq_verdict {
  char name[16];    /* of the check, such as "published", "mod8" or "estimate" */
  char detail[512]; /* one line on what was compared */
  int passed;
  int advisory; /* nonzero if it rests on a self-published value, and so cannot fail the total */
} nq_verdict;

typedef struct nq_checks {
  int count;
  nq_verdict verdicts[NQ_MAX_CHECKS];
} nq_checks;

typedef struct nq_result {
  int n;
  nq_sequence sequence;
  int constrained; /* nonzero if queens were placed or squares blocked */
  int complete;    /* nonzero if every unit is counted; only then are there values and checks */
  int value_count; /* 1, or the length of the sequence's row */
  int part_count;  /* 0 unless the values came from a formula */
  nq_uint128 values[NQ_MAX_VALUES];
  nq_part parts[NQ_MAX_PARTS];
  nq_checks checks;
  nq_board board; /* a constrained question, as blocked squares alone */

  nq_engine engine;
  nq_kernel kernel;
  int threads;                           /* the team that really ran */
  int unit_version, newest_unit_version; /* of the engine's units */
  int has_classes;                       /* nonzero if it counted all solutions class by class */
  nq_class classes[NQ_MAX_N + 1];        /* by those queens */
  nq_uint128 subtotal;                   /* of the finished units, before any formula */
  nq_uint128 all_nodes;                  /* this call's work: queens placed, or pairs tested */
  uint64_t units, units_done;
  double fraction, shard_fraction; /* done, of the whole work and of what this call was given */
  double seconds;                  /* without the checks */
} nq_result;

/* Counts, and checks the total. One that fails a check is NQ_MISMATCH, with a complete result. A
 * finished shard or part is NQ_OK with `complete` zero, as is a count that skipped units. After
 * NQ_INCOMPLETE and NQ_CANCELLED the result says how far the count came, and a checkpoint holds
 * every finished unit. */
NQ_API nq_status nq_count(const nq_options *options, nq_result *result, nq_error *error);

/* Turns a complete result into that of the options' sequence, counts the parts that it lacks, and
 * checks it. A sequence that shares no part with it is NQ_INVALID. */
NQ_API nq_status nq_derive(const nq_result *from, const nq_options *options, nq_result *result,
                           nq_error *error);

/* Checks a complete result again, with the same verdicts on any machine. `options` and `checks`
 * may be NULL. Only probes to a `precision`, which is from 0.0001 to 1, can be stopped; it is
 * NQ_INCOMPLETE too if none can give it. */
NQ_API nq_status nq_check_total(const nq_result *result, const nq_options *options,
                                nq_checks *checks, nq_error *error);

typedef struct nq_forecast {
  nq_engine engine;
  nq_kernel kernel;
  int threads, unit_version;
  double count, count_error;     /* each error is two standard errors or more */
  double seconds, seconds_error; /* on this machine, with this team */
  double core_hours;
  uint64_t memory_bytes; /* a bound, for the whole team */
  uint64_t units, samples, probes;
} nq_forecast;

/* Estimates a count, its time and its memory, from samples. It takes about `time_limit` seconds,
 * by default ten: less for a small board, and up to 75 from n = 29. A figure that the samples
 * cannot tell is NaN. */
NQ_API nq_status nq_estimate(const nq_options *options, nq_forecast *forecast, nq_error *error);

/* ---- Published values ---------------------------------------------------------------------- */

typedef struct nq_reference {
  int value_count;
  int self_published; /* nonzero if it is on its author's word, and not yet in the OEIS */
  nq_uint128 values[NQ_MAX_VALUES];
  const char *source;
} nq_reference;

/* Looks up a term or row, and returns nonzero if there is one. No count comes from this table. */
NQ_API int nq_published(nq_sequence sequence, int n, nq_reference *reference);

typedef struct nq_terms {
  int named; /* nonzero if the header names a sequence that the library has */
  nq_sequence sequence;
  int unnumbered;                    /* nonzero for a line of terms, whose first has index 0 here */
  unsigned char known[NQ_MAX_TERMS]; /* by index: nonzero if the file gives it */
  nq_uint128 values[NQ_MAX_TERMS];
  uint64_t later_terms; /* for which there was no room */
} nq_terms;

/* Reads an OEIS b-file, or the OEIS's line of terms, which an entry's %O line numbers. */
NQ_API nq_status nq_read_terms(FILE *stream, nq_terms *terms, nq_error *error);

/* ---- Long runs ----------------------------------------------------------------------------- */

typedef enum nq_audit_method {
  NQ_AUDIT_PLAIN, /* a plain search that shares no code with the engine: tests the method */
  NQ_AUDIT_RERUN  /* the engine with other settings, which is far quicker: tests the machine */
} nq_audit_method;

/* The command line's name for a method, or NULL past the last one. */
NQ_API const char *nq_audit_method_name(nq_audit_method method);

/* Checkpoints of one question, those of its audits too, and what to do with them. */
typedef struct nq_evidence {
  const char *const *files;
  size_t file_count;
  const char *const *drop_hosts; /* records made on these hosts are left out */
  size_t drop_host_count;
  const char *output; /* for nq_merge: a new checkpoint to hold every record once, or NULL */
  const char *host;   /* the rest is for nq_audit: take only this host's records; NULL: any */
  uint64_t sample;    /* how many units to recount; 0: 16; UINT64_MAX: all */
  uint64_t seed;      /* chooses the sample */
  int any_seed;       /* nonzero to take the seed of the audit's checkpoint, if it has one */
  nq_audit_method method;
} nq_evidence;

/* The records that one host made with one CPU, kernel and release. */
typedef struct nq_contributor {
  char host[72], cpu[128], kernel[16], version[24];
  uint64_t units;
  double core_seconds;
  double idle_seconds; /* since it last wrote, or last started a run; infinite if unknown */
} nq_contributor;

typedef struct nq_shard_report {
  uint32_t shard, shards;
  uint64_t units, units_done; /* in any of the files */
  int running;                /* nonzero if a count of it holds a file */
  int maybe_running;          /* nonzero if so, or if it lacks units and was written just now */
  double idle_seconds;        /* since a count of it last wrote or started; infinite if none did */
} nq_shard_report;

typedef struct nq_running_file {
  const char *name; /* one of the evidence's own */
  uint32_t shard, shards;
} nq_running_file;

/* Units that were counted twice, with the same result. */
typedef struct nq_coverage {
  uint64_t units;
  double fraction;      /* of the question's work */
  uint64_t other_hosts; /* that recounted a unit which they had not counted */
} nq_coverage;

typedef struct nq_past_audit {
  nq_audit_method method;
  uint64_t seed, sample;
  char host[72]; /* whose records it took; empty for everyone's */
  nq_coverage coverage;
} nq_past_audit;

typedef struct nq_summary {
  char digest[40];       /* of the question and the subtotals, whatever their files and order */
  nq_engine auto_engine; /* that a new checkpoint gets unless it names another */
  nq_contributor *contributors, *hosts; /* in order of host; a host's adds up its contributors */
  nq_shard_report *by_shard;            /* in order, for each K that the files have */
  nq_past_audit *audits;                /* whose checkpoints are among the files */
  nq_running_file *running_files;       /* that a count holds */
  size_t contributor_count, host_count, shard_count, audit_count, running_file_count;
  nq_coverage audited;      /* by all the audits together */
  uint64_t running;         /* files that a count or an audit holds */
  uint64_t maybe_running;   /* those, and files that are unfinished and were written just now */
  double idle_seconds;      /* since any of the files was written */
  double cores;             /* the running counts' rate, in core-seconds a second */
  double core_seconds;      /* that the merged units took, each once */
  double core_seconds_left; /* estimated from the finished units; a guess if there are none */
  double seconds_left;      /* at that rate; negative if there is none */
  int rough;                /* nonzero if what is left rests on too few finished units */
  uint32_t advised_shards;  /* the files' K whose unfinished shards have the fewest units */
  uint64_t advised_repeats; /* the finished ones among those, which new files should skip */
} nq_summary;

/* Adds up checkpoints, and checks the total as nq_count does. A repeated unit counts once. Returns
 * NQ_MISMATCH if two records of a unit differ, an audit's included, and NQ_INCOMPLETE, with the
 * result so far, if units are missing. `options` and `summary` may be NULL. */
NQ_API nq_status nq_merge(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                          nq_summary *summary, nq_error *error);

/* Says how far a run has come, as nq_merge does, but writes nothing and gives no total. Missing
 * units are NQ_OK, and records that differ only a warning. */
NQ_API nq_status nq_survey(const nq_evidence *evidence, const nq_options *options,
                           nq_result *result, nq_summary *summary, nq_error *error);

/* Frees the lists of a summary that either function was given, whatever it returned. */
NQ_API void nq_release_summary(nq_summary *summary);

typedef struct nq_audit_report {
  int n;
  nq_sequence sequence;
  uint64_t units, recorded;                /* of the question, and distinct ones in the files */
  uint64_t sampled, recounted, mismatched; /* each some of the last */
  uint64_t seed;                           /* that chose the sample */
  double fraction;                         /* of the question's work that was recounted */
  double seconds;
  char digest[40]; /* of the files, as nq_merge gives it; empty if records conflict */
  char host[72];   /* this machine */
} nq_audit_report;

/* Recounts a sample of the recorded units. Each unit that differs goes to on_warning, with its
 * host, and the call returns NQ_MISMATCH. If two records conflict, their unit is the whole sample.
 * In `options`, which may be NULL, the checkpoint is the audit's own, and a shard is of the sample.
 */
NQ_API nq_status nq_audit(const nq_evidence *evidence, const nq_options *options,
                          nq_audit_report *report, nq_error *error);

/* ---- Solutions ----------------------------------------------------------------------------- */

/* columns[r - 1] is the column of the queen in row r. Return nonzero to stop, with NQ_OK. */
typedef int (*nq_solution_fn)(const int *columns, int n, void *context);

/* Passes each solution to `on_solution`, in lexicographic order, on one thread and in constant
 * memory. With NQ_SEQUENCE_UNIQUE it passes the least of each class. */
NQ_API nq_status nq_list(const nq_options *options, nq_solution_fn on_solution, void *context,
                         nq_error *error);

/* Writes the lexicographically first solution to `columns`, or returns NQ_NO_SOLUTION. */
NQ_API nq_status nq_solve(const nq_options *options, int columns[NQ_MAX_N], nq_error *error);

/* The same, but faster and up to NQ_MAX_PUZZLE_N, since any solution will do. */
NQ_API nq_status nq_solve_any(const nq_options *options, int columns[NQ_MAX_PUZZLE_N],
                              nq_error *error);

/* The column of the queen in `row` of an explicit solution, in constant time. Returns 0 for
 * n = 2 and 3, for n past NQ_MAX_CONSTRUCT_N, and for a row that is off the board. */
NQ_API int32_t nq_construct(int32_t n, int32_t row);

typedef enum nq_step_kind {
  NQ_STEP_PLACE,    /* a queen goes on a safe square */
  NQ_STEP_ATTACKED, /* a square is tried and is under attack */
  NQ_STEP_SOLUTION, /* every row has its queen */
  NQ_STEP_BACK      /* the search returns to `row` and lifts its queen */
} nq_step_kind;

typedef struct nq_step {
  nq_step_kind kind;
  int row, column;    /* the square; for NQ_STEP_SOLUTION, that of the last row's queen */
  const int *columns; /* of the queens that stand, from row 1 */
} nq_step;

/* Passes each step of the textbook search to `on_step`, which returns nonzero to stop it. */
NQ_API nq_status nq_trace(int n, int (*on_step)(const nq_step *step, void *context), void *context,
                          nq_error *error);

/* ---- Reading and checking boards ----------------------------------------------------------- */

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

/* Reads exactly one board of at most NQ_MAX_PUZZLE_N rows, for nq_options.board, and its size. */
NQ_API nq_status nq_read_board(FILE *stream, nq_board *board, int *n, nq_error *error);

/* Checks a position in linear time. NQ_NO_SOLUTION names two queens and the line that they
 * share or, unless `partial` is nonzero, a row without a queen. */
NQ_API nq_status nq_check(const nq_position *position, int partial, nq_error *error);

typedef struct nq_checking {
  int partial; /* as for nq_check */
  int all;     /* nonzero to demand all the solutions of the first board's size, once each */
  /* If not NULL, it gets each board, with what is wrong with it or NULL. Nonzero cancels. */
  int (*on_board)(const nq_position *position, const char *fault, void *context);
  void *context;
} nq_checking;

typedef struct nq_check_report {
  uint64_t boards, invalid;
  uint64_t skipped_lines; /* of prose */
  int32_t n;              /* of the first board */

  /* The rest is for `all`, which compares the distinct solutions with the published count. */
  int incomplete;     /* nonzero if solutions are missing */
  uint64_t repeated;  /* boards that are solutions, but came before */
  nq_uint128 missing; /* how many, or 0 if n is past the published counts */
  int named_count;    /* of the first that are missing, if they are quick to list */
  int named[5][NQ_MAX_N];
} nq_check_report;

/* Reads boards as nq_read_positions does, and checks each. Returns NQ_NO_SOLUTION if a board is at
 * fault or a solution is missing. The report covers what was read, even after a failure. */
NQ_API nq_status nq_check_stream(FILE *stream, const nq_checking *checking, nq_check_report *report,
                                 nq_error *error);

/* ---- The machine --------------------------------------------------------------------------- */

typedef struct nq_machine {
  char host[72]; /* NQUEENS_HOST, if that is set */
  char cpu_model[128];
  char governor[32]; /* "unknown" where the system does not say */
  int sockets, numa_nodes, l3_caches, cores, hardware_threads,
      core_kinds;                   /* of the whole machine */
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

typedef struct nq_cpu_report {
  int cpu;          /* the system's number */
  int socket, core; /* each from 0, across the whole machine */
  int slow_core;    /* nonzero if the machine has a faster kind of core */
  int lags;         /* nonzero if relative_speed is below 0.9 */
  uint64_t units, errors;
  double bitmask_speed, checkerboard_speed; /* units a second; 0 if the burn ended too soon */
  double relative_speed; /* the lesser of those, each over the median of the CPUs of its kind */
} nq_cpu_report;

#define NQ_BURN_PERIODS 10

typedef struct nq_burn_report {
  nq_kernel kernel;
  int cpus;
  uint64_t units, errors; /* of all the CPUs */
  double seconds;
  double period_speeds[NQ_BURN_PERIODS]; /* of equal spans of the time, each over the first's */
  int period_count;                      /* that were finished */
  int sagged;                            /* nonzero if `sag` is above 0.05 */
  double sag;                            /* 1 - the mean speed of the later half of the periods */
} nq_burn_report;

/* A thread on each usable CPU counts the same units over and over, for `time_limit` seconds, by
 * default 600. Returns NQ_MISMATCH if any miscounted, NQ_IO_ERROR if one got no thread, and
 * NQ_INCOMPLETE if the process was stopped for most of the time. However a burn ends, it fills in
 * `report` and `cpus`, which is NULL or has room for nq_machine.usable_threads. */
NQ_API nq_status nq_burn(const nq_options *options, nq_cpu_report *cpus, nq_burn_report *report,
                         nq_error *error);

#ifdef __cplusplus
}
#endif

#endif
