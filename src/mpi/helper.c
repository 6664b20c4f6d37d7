// Every rank but 0. Its pool takes units from a short queue, which the main thread tops up before
// it runs dry, and leaves outcomes in an outbox, which the main thread sends on.
#include "base/memory.h"
#include "cli/output.h"
#include "mpi/protocol.h"
#include "run/reducer.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static const double SEND_INTERVAL = 0.05, IN_HAND_INTERVAL = 0.25;

typedef struct {
  Outcome *items;
  size_t count, room;
} Outbox;

typedef struct {
  int threads;
  Reducer in_hand;     // only the parts of unfinished units
  bool asked, stopped; // the main thread's alone, as are the next two
  double next_send, told_in_hand;

  pthread_mutex_t lock; // guards the rest
  Batch *queue;
  int queued, busy;
  bool holds_batch[NQ_MAX_THREADS];
  bool exhausted;
  Outbox outbox;
} Helper;

static atomic_int signalled;

// A helper hands in what it has finished, and rank 0 then ends the job. But rank 0 may have died of
// the same signal, and not every launcher clears up, so the helper waits only a second.
static void catch_signal(int number) {
  if (atomic_exchange(&signalled, number) == 0)
    alarm(1);
}

static void stop_waiting(int alarm_number) {
  const int number = atomic_load(&signalled) ? atomic_load(&signalled) : alarm_number;
  signal(number, SIG_DFL);
  raise(number);
}

// Batches beyond one a thread. More would hide more delay, but unbalance the end of the run.
static int reserve_for(int threads) {
  return 1 + threads / 8;
}

static bool take(void *context, Batch *batch) {
  Helper *helper = context;
  pthread_mutex_lock(&helper->lock);
  const bool holds_batch = helper->queued > 0;
  helper->busy += holds_batch - helper->holds_batch[batch->thread];
  helper->holds_batch[batch->thread] = holds_batch;
  batch->count = 0;
  if (holds_batch) {
    *batch = helper->queue[0];
    memmove(helper->queue, helper->queue + 1, (size_t)--helper->queued * sizeof(Batch));
  }
  const bool more = holds_batch || !helper->exhausted;
  pthread_mutex_unlock(&helper->lock);
  return more;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Helper *helper = context;
  Outbox *outbox = &helper->outbox;
  reducer_hold(&helper->in_hand, thread, 0);
  pthread_mutex_lock(&helper->lock);
  const bool kept = APPEND(outbox->items, outbox->count, outbox->room, *outcome);
  pthread_mutex_unlock(&helper->lock);
  return kept ? NQ_OK : out_of_memory(error);
}

static void advance(void *context, int thread, uint64_t unit, double share, double seconds) {
  reducer_advance(&((Helper *)context)->in_hand, thread, unit, share, seconds);
}

static void send_outcomes(Helper *helper) {
  pthread_mutex_lock(&helper->lock);
  const Outbox full = helper->outbox;
  helper->outbox = (Outbox){0};
  pthread_mutex_unlock(&helper->lock);
  for (size_t at = 0; at < full.count; at += MOST_OUTCOMES)
    MPI_Send(full.items + at, (int)(LESSER(full.count - at, MOST_OUTCOMES) * sizeof(Outcome)),
             MPI_BYTE, LEADER, TAG_OUTCOMES, MPI_COMM_WORLD);
  free(full.items);
  helper->next_send = clock_seconds() + SEND_INTERVAL;
  if (full.count == 0 && helper->next_send < helper->told_in_hand + IN_HAND_INTERVAL)
    return;
  const double cost = reducer_progress(&helper->in_hand).cost;
  MPI_Send(&cost, sizeof cost, MPI_BYTE, LEADER, TAG_IN_HAND, MPI_COMM_WORLD);
  helper->told_in_hand = helper->next_send;
}

// Returns false if the leader has sent nothing.
static bool receive(Helper *helper) {
  int waiting = 0;
  MPI_Status about;
  MPI_Iprobe(LEADER, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &about);
  if (!waiting)
    return false;
  Grant grant;
  MPI_Recv(&grant, sizeof grant, MPI_BYTE, LEADER, about.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  if (about.MPI_TAG == TAG_STOP) {
    helper->stopped = true;
    return true;
  }
  helper->asked = false;
  pthread_mutex_lock(&helper->lock);
  memcpy(helper->queue + helper->queued, grant.batches, grant.count * sizeof(Batch));
  helper->queued += (int)grant.count;
  helper->exhausted = grant.count == 0;
  pthread_mutex_unlock(&helper->lock);
  return true;
}

static nq_status watch(void *context, nq_error *error) {
  Helper *helper = context;
  receive(helper);
  if (helper->stopped)
    return fail(error, NQ_CANCELLED, "stopped by rank 0");
  if (atomic_load(&signalled))
    return fail(error, NQ_INCOMPLETE, "stopped by signal %d", atomic_load(&signalled));
  pthread_mutex_lock(&helper->lock);
  const int room = helper->threads + reserve_for(helper->threads) - helper->busy - helper->queued;
  const bool wants = room > 0 && !helper->exhausted && !helper->asked;
  pthread_mutex_unlock(&helper->lock);
  if (wants)
    MPI_Send(&room, sizeof room, MPI_BYTE, LEADER, TAG_WANT, MPI_COMM_WORLD);
  helper->asked |= wants;
  if (clock_seconds() >= helper->next_send)
    send_outcomes(helper);
  return NQ_OK;
}

static void help_with(const Order *order) {
  nq_options options = {.kernel = order->kernel,
                        .threads = order->threads,
                        .bind = order->bind,
                        .memory = order->memory,
                        .on_warning = print_warning};
  fit_to_node(&options);
  Plan plan;
  Team team = {0};
  Helper helper = {.lock = PTHREAD_MUTEX_INITIALIZER};
  Farewell farewell = {0};
  nq_status status = plan_make(&order->question, &plan, &farewell.error);
  if (!status)
    status = team_for_work(&options, &plan, order->work, &team, &farewell.error);
  if (!status)
    status = reducer_make(&helper.in_hand, &plan, team.threads, &farewell.error);
  helper.threads = team.threads;
  if (!status && !(helper.queue = calloc((size_t)team.threads + (size_t)reserve_for(team.threads),
                                         sizeof(Batch))))
    status = out_of_memory(&farewell.error);

  Greeting greeting = {status ? 0 : plan_crc(&plan), status ? 0 : team.threads, {0}};
  run_line_here(&greeting.run, &team, order->shard);
  MPI_Gather(&greeting, sizeof greeting, MPI_BYTE, NULL, 0, MPI_BYTE, LEADER, MPI_COMM_WORLD);
  if (!status)
    status = pool_run(&(Job){&plan,
                             &team,
                             &options,
                             order->work,
                             {take, NULL, &helper},
                             {put, advance, &helper},
                             {watch, &helper}},
                      &farewell.threads, &farewell.error);
  send_outcomes(&helper);
  farewell.status = helper.stopped ? NQ_OK : status;
  MPI_Send(&farewell, sizeof farewell, MPI_BYTE, LEADER, TAG_FAREWELL, MPI_COMM_WORLD);
  while (helper.asked || !helper.stopped) // so that nothing of this count is left for the next
    if (!receive(&helper))
      nap(MPI_NAP);
  free(helper.queue);
  reducer_release(&helper.in_hand);
  team_release(&team);
  plan_release(&plan);
}

void help_until_finished(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = stop_waiting}, NULL);
  const struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  Order order = {0};
  for (share_order(&order); !order.finished; share_order(&order))
    help_with(&order);
}
