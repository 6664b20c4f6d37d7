#include "run/pool.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "machine/process.h"

#include <errno.h>
#include <omp.h>
#include <semaphore.h>
#include <stdatomic.h>

static const double WATCH_INTERVAL = 1e-3, IDLE_NAP = 1e-4;
static const double LASTING_COUNT = 0.05; // guessed seconds, from which a crowded team is warned of

// So many threads for each CPU may be inside units at once. Hundreds would need seconds for each to
// get as far as its next poll, and would keep the calling thread from its watch.
enum { TURNS_A_CPU = 8 };

typedef struct {
  const Job *job;
  nq_error *error;
  atomic_int status;   // the first failure, which stops everyone
  atomic_int finished; // threads
  sem_t turns;
  PieceDealer pieces;
} Pool;

// Only its own thread writes a worker, and no two share a cache line.
typedef struct {
  _Alignas(CACHE_LINE) Pool *pool;
  const Section *section; // that the workspace is for
  void *workspace;
  double next_watch;
  Piece piece;       // in hand; a unit that is not shared is one piece
  int pieces_before; // of the same unit, that this thread has finished
  double unit_began;
  bool bind_failed;
  int thread;
  nq_thread_report report;
} Worker;

static void stop_pool(Pool *pool, nq_status status, const nq_error *cause) {
  int running = NQ_OK;
  if (atomic_compare_exchange_strong(&pool->status, &running, (int)status) && pool->error)
    *pool->error = *cause;
}

static bool should_stop(void *context) {
  Worker *worker = context;
  Pool *pool = worker->pool;
  if (atomic_load_explicit(&pool->status, memory_order_relaxed) != NQ_OK)
    return true;
  const Watch *watch = &pool->job->watch;
  if (worker->thread != 0 || !watch->check || clock_seconds() < worker->next_watch)
    return false;
  nq_error cause;
  nq_status status = watch->check(watch->context, &cause);
  worker->next_watch = clock_seconds() + WATCH_INTERVAL;
  if (status)
    stop_pool(pool, status, &cause);
  return status != NQ_OK;
}

static void tell_share(void *context, double share) {
  const Worker *worker = context;
  const Sink *sink = &worker->pool->job->sink;
  if (sink->advance)
    sink->advance(sink->context, worker->thread, worker->piece.unit,
                  (worker->pieces_before + share) / worker->piece.pieces,
                  clock_seconds() - worker->unit_began);
}

static void close_workspace(Worker *worker) {
  if (worker->workspace)
    worker->section->engine->close_workspace(worker->workspace);
  worker->workspace = NULL;
}

// The thread allocates its own workspace, after binding, so that the pages are on its NUMA node.
static bool open_workspace(Worker *worker, const Section *section) {
  const Job *job = worker->pool->job;
  if (section == worker->section || is_recount(job->work))
    return true;
  close_workspace(worker);
  worker->section = section;
  if (!section->engine->open_workspace)
    return true;
  Tuning tuning = job->team->tuning;
  tuning.varied = job->work == WORK_RERUN;
  worker->workspace = section->engine->open_workspace(&section->split, &tuning);
  return worker->workspace != NULL;
}

static nq_status run_piece(Worker *worker, Outcome *outcome) {
  const Job *job = worker->pool->job;
  const Section *section = plan_section(job->plan, outcome->unit);
  const Engine *engine = section->engine;
  const uint64_t unit = outcome->unit - section->first_unit;
  const Poll poll = {.should_stop = should_stop, .context = worker, .on_share = tell_share};
  if (!open_workspace(worker, section))
    return NQ_NO_MEMORY;
  if (job->work == WORK_TIME_SAMPLE && engine->time_sample) {
    uint64_t seed =
        scramble(unit) + scramble(worker->report.units << 12 | (unsigned)worker->thread);
    return engine->time_sample(&section->split, worker->workspace, unit, seed, &poll,
                               &outcome->wall_seconds);
  }
  const double began = clock_seconds(), cpu_before = cpu_seconds();
  if (worker->pieces_before == 0)
    worker->unit_began = began;
  Counts *counts = &outcome->yield.counts;
  const nq_status status =
      worker->piece.pieces > 1
          ? engine->recount_piece(&section->split, unit, worker->piece.number, &poll, counts)
      : is_recount(job->work)
          ? engine->recount(&section->split, unit, &poll, counts)
          : engine->count(&section->split, worker->workspace, unit, &poll, &outcome->yield);
  outcome->seconds = cpu_seconds() - cpu_before;
  outcome->wall_seconds = clock_seconds() - began;
  return status;
}

static void work_on(Worker *worker, Piece piece) {
  const Sink *sink = &worker->pool->job->sink;
  const bool goes_on = piece.number > 0 && piece.unit == worker->piece.unit && worker->piece.of;
  worker->pieces_before = goes_on ? worker->pieces_before + 1 : 0;
  worker->piece = piece;
  Outcome outcome = {.unit = piece.unit};
  nq_error cause;
  nq_status status = run_piece(worker, &outcome);
  worker->report.busy_seconds += status ? 0 : outcome.wall_seconds;
  if (status) {
    describe(&cause, "unit %llu %s", (unsigned long long)outcome.unit,
             status == NQ_NO_MEMORY ? "ran out of memory" : "could not be counted exactly");
  } else if (!piece.of || piece_put(&worker->pool->pieces, &piece, &outcome)) {
    worker->report.units++;
    status = sink->put(sink->context, worker->thread, &outcome, &cause);
  }
  if (status) // a cancelled unit changes nothing here: what cancelled it came first
    stop_pool(worker->pool, status, &cause);
}

// Both return false when there is no more to do.
static bool work_on_a_batch(Worker *worker) {
  const Source *source = &worker->pool->job->source;
  Batch batch = {.thread = worker->thread};
  const bool more = source->take(source->context, &batch);
  if (more && batch.count == 0)
    nap(IDLE_NAP);
  for (uint64_t i = 0; more && i < batch.count && !should_stop(worker); i++)
    work_on(worker, (Piece){.unit = batch.units[i], .pieces = 1});
  return more;
}

static bool work_on_a_piece(Worker *worker) {
  Piece piece;
  const bool more = piece_take(&worker->pool->pieces, worker->pool->job, worker->thread, &piece);
  if (piece.of)
    work_on(worker, piece);
  else if (more)
    nap(IDLE_NAP);
  return more;
}

static bool take_seat(Worker *worker, CpuSet *before) {
  const Team *team = worker->pool->job->team;
  const Seat *seat = team_seat(team, worker->thread);
  if (!seat || !team->topology.real)
    return false;
  CpuSet alone = {0};
  cpu_set_add(&alone, seat->cpu);
  worker->bind_failed = !get_thread_affinity(before) || !set_thread_affinity(&alone);
  return !worker->bind_failed;
}

// Returns false when there is no more to do.
static bool take_turn(Worker *worker) {
  Pool *pool = worker->pool;
  const Team *team = pool->job->team;
  const bool queues = worker->thread != 0 && team->threads > TURNS_A_CPU * team->cpus;
  while (queues && sem_wait(&pool->turns) != 0 && errno == EINTR)
    continue;
  const bool shares = pool->job->work == WORK_SHARED_RECOUNT;
  const bool more = !should_stop(worker) && (shares ? work_on_a_piece : work_on_a_batch)(worker);
  if (queues)
    sem_post(&pool->turns);
  return more;
}

static void work(Worker *worker, int team_size) {
  Pool *pool = worker->pool;
  CpuSet before;
  const bool bound = take_seat(worker, &before);
  while (take_turn(worker))
    continue;
  close_workspace(worker);
  worker->report.cpu = sched_getcpu();
  if (bound) // binding would outlive the parallel region
    worker->bind_failed = !set_thread_affinity(&before);
  const bool calling_thread = worker->thread == 0;
  atomic_fetch_add(&pool->finished, 1);
  while (calling_thread && atomic_load(&pool->finished) < team_size) {
    should_stop(worker);
    nap(IDLE_NAP);
  }
}

static void report_threads(const Job *job, Worker *workers, int team_size) {
  int unbound = 0;
  for (int thread = 0; thread < team_size; thread++) {
    nq_thread_report *report = &workers[thread].report;
    const Seat *seat = team_seat(job->team, thread);
    unbound += workers[thread].bind_failed;
    if (seat && !workers[thread].bind_failed) {
      report->pinned = 1;
      report->socket = seat->socket;
      report->smt_sibling = seat->smt_rank > 0;
      report->slow_core = seat->slowness > 0;
    }
    if (job->options->thread_reports)
      job->options->thread_reports[thread] = *report;
  }
  if (unbound)
    warn_caller(job->options, "%d of %d threads could not be bound to their CPUs", unbound,
                team_size);
}

nq_status team_for_work(const nq_options *options, const Plan *plan, Work work, Team *team,
                        nq_error *error) {
  if (!is_recount(work))
    return team_prepare(options, plan, team, error);
  const nq_status status = team_make(options, plan, team, error);
  team->tuning.kernel = NQ_KERNEL_SCALAR;
  return status;
}

nq_status pool_run(const Job *job, int *threads, nq_error *error) {
  Worker *workers = allocate_zeroed_lines((size_t)job->team->threads * sizeof *workers);
  OpenUnit *open_units = calloc((size_t)job->team->threads, sizeof *open_units);
  if (!workers || !open_units) {
    free(workers);
    free(open_units);
    return out_of_memory(error);
  }
  if (job->team->threads > job->team->cpus && job->plan->cost >= LASTING_COUNT)
    warn_caller(job->options, "%d threads share %d CPU%s, which only slows them down",
                job->team->threads, job->team->cpus, job->team->cpus == 1 ? "" : "s");
  Pool pool = {.job = job,
               .error = error,
               .pieces = {.lock = PTHREAD_MUTEX_INITIALIZER, .units = open_units}};
  sem_init(&pool.turns, 0, (unsigned)(TURNS_A_CPU * job->team->cpus));
  int team_size = 1; // the runtime may give fewer threads than asked, and says nothing
#pragma omp parallel num_threads(job->team->threads) default(none) shared(workers, pool, team_size)
  {
    const int thread = omp_get_thread_num();
    if (thread == 0)
      team_size = omp_get_num_threads();
    workers[thread].pool = &pool;
    workers[thread].thread = thread;
    work(&workers[thread], omp_get_num_threads());
  }
  sem_destroy(&pool.turns);
  report_threads(job, workers, team_size);
  free(workers);
  free(open_units);
  *threads = team_size;
  return (nq_status)atomic_load(&pool.status);
}

nq_status parallel_run(void (*step)(void *context, int index), void *context, int count,
                       int threads, nq_error *error) {
  if (threads < 0 || threads > NQ_MAX_THREADS)
    return fail(error, NQ_INVALID, "bad thread count %d: it must be from 1 to %d", threads,
                NQ_MAX_THREADS);
  CpuSet cpus;
  usable_cpus(&cpus);
#pragma omp parallel num_threads(threads ? threads : default_threads(&cpus, cgroup_cpu_quota("")))
#pragma omp for schedule(dynamic)
  for (int index = 0; index < count; index++)
    step(context, index);
  return NQ_OK;
}
