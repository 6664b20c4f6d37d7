// Rank 0. It counts like any other, and answers the helpers from its pool's watch, which runs about
// every millisecond even inside a long unit.
#include "base/error.h"
#include "jobs/jobs.h"
#include "mpi/protocol.h"

#include <stdlib.h>

// What is under way with one helper.
typedef struct {
  Grant grant;
  double in_hand; // the cost of the finished shares of its unfinished units
} Link;

typedef struct {
  Session *session;
  int ranks, working, helper_threads;
  Greeting *greetings; // these two have an entry for each rank
  Link *links;
  MPI_Request *sends; // each rank's grant, and then each rank's stop
  double all_in_hand;
  bool stopping;
} Leader;

static void grant_units(Leader *leader, int rank, int wanted) {
  const Source *source = &leader->session->job.source;
  Grant *grant = &leader->links[rank].grant;
  MPI_Wait(&leader->sends[rank], MPI_STATUS_IGNORE); // it has the last one, or it would not ask
  grant->count = 0;
  while (!leader->stopping && grant->count < (uint64_t)LESSER(wanted, MOST_GRANTED) &&
         source->take(source->context, &grant->batches[grant->count]))
    grant->count++;
  MPI_Isend(grant, (int)(offsetof(Grant, batches) + grant->count * sizeof(Batch)), MPI_BYTE, rank,
            TAG_GRANT, MPI_COMM_WORLD, &leader->sends[rank]);
}

static nq_status take_message(Leader *leader, int rank, nq_error *error) {
  union {
    int wanted;
    double in_hand;
    Outcome outcomes[MOST_OUTCOMES];
    Farewell farewell;
  } message;
  MPI_Status about;
  int bytes = 0;
  MPI_Recv(&message, sizeof message, MPI_BYTE, rank, MPI_ANY_TAG, MPI_COMM_WORLD, &about);
  MPI_Get_count(&about, MPI_BYTE, &bytes);
  Session *session = leader->session;
  const Sink *sink = &session->job.sink;
  const Greeting *from = &leader->greetings[rank];
  nq_status status = NQ_OK;
  if (about.MPI_TAG == TAG_WANT) {
    grant_units(leader, rank, message.wanted);
  } else if (about.MPI_TAG == TAG_OUTCOMES) {
    for (size_t i = 0; i < (size_t)bytes / sizeof(Outcome) && !status; i++) {
      message.outcomes[i].run = from->run.id;
      status = sink->put(sink->context, session->team.threads, &message.outcomes[i], error);
    }
  } else if (about.MPI_TAG == TAG_IN_HAND) {
    leader->all_in_hand += message.in_hand - leader->links[rank].in_hand;
    leader->links[rank].in_hand = message.in_hand;
  } else {
    leader->working--;
    leader->helper_threads += message.farewell.threads;
    status = message.farewell.status;
    if (status)
      describe(error, "rank %d on %s: %s", rank, from->run.host, message.farewell.error.message);
  }
  reducer_hold(&session->reducer, session->team.threads, leader->all_in_hand);
  return status;
}

static nq_status watch(void *context, nq_error *error) {
  Leader *leader = context;
  nq_status status = NQ_OK;
  // A bounded number at a time, so that busy helpers cannot keep the checkpoint from being tended.
  for (int left = 4 * leader->ranks, waiting = 1; left > 0 && waiting && !status; left--) {
    MPI_Status about;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &about);
    if (waiting)
      status = take_message(leader, about.MPI_SOURCE, error);
  }
  const Watch *own = &leader->session->job.watch;
  return status ? status : own->check(own->context, error);
}

static nq_status greet_helpers(Leader *leader, nq_error *error) {
  Session *session = leader->session;
  MPI_Gather(MPI_IN_PLACE, 0, MPI_BYTE, leader->greetings, sizeof(Greeting), MPI_BYTE, LEADER,
             MPI_COMM_WORLD);
  nq_status status = NQ_OK;
  int threads = 0;
  for (int i = 0; i < 2 * leader->ranks; i++)
    leader->sends[i] = MPI_REQUEST_NULL;
  for (int rank = 1; rank < leader->ranks && !status; rank++) {
    Greeting *greeting = &leader->greetings[rank];
    if (greeting->threads == 0)
      continue;
    if (greeting->plan_crc != plan_crc(&session->plan))
      return fail(error, NQ_INVALID,
                  "rank %d on %s cuts the work differently: run one release on all", rank,
                  greeting->run.host);
    threads += greeting->threads;
    if (session->journal)
      status = journal_add_run(session->journal, &greeting->run, error);
  }
  session->job.source.add_workers(session->job.source.context, threads);
  return status;
}

static void stop_helpers(Leader *leader) {
  for (int rank = 1; rank < leader->ranks && !leader->stopping; rank++)
    MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_STOP, MPI_COMM_WORLD,
              &leader->sends[leader->ranks + rank]);
  leader->stopping = true;
}

// Even after a failure it takes in all that the helpers have finished.
static nq_status wait_for_helpers(Leader *leader, nq_status status, nq_error *error) {
  while (leader->working > 0) {
    if (status)
      stop_helpers(leader);
    nap(MPI_NAP);
    const nq_status latest = watch(leader, status ? NULL : error);
    status = status ? status : latest;
  }
  stop_helpers(leader);
  MPI_Waitall(2 * leader->ranks, leader->sends, MPI_STATUSES_IGNORE);
  return status;
}

static nq_status work_together(Leader *leader, const nq_options *options, nq_error *error) {
  Session *session = leader->session;
  share_order(&(Order){false, session->plan.question, session->job.work, options->kernel,
                       options->bind, options->threads, options->memory, session->portion.shard});
  leader->working = leader->ranks - 1;
  Job job = session->job;
  job.watch = (Watch){watch, leader};
  nq_status status = greet_helpers(leader, error);
  if (!status)
    status = pool_run(&job, &session->threads, error);
  status = wait_for_helpers(leader, status, error);
  session->threads += leader->helper_threads;
  return status;
}

// `options` are as the user gave them, since each rank fits them to its own node.
static nq_status lead(Session *session, const void *options, nq_error *error) {
  Leader leader = {.session = session};
  MPI_Comm_size(MPI_COMM_WORLD, &leader.ranks);
  leader.greetings = calloc((size_t)leader.ranks, sizeof(Greeting));
  leader.links = calloc((size_t)leader.ranks, sizeof(Link));
  leader.sends = calloc(2 * (size_t)leader.ranks, sizeof(MPI_Request));
  const bool has_room = leader.greetings && leader.links && leader.sends;
  const nq_status status = has_room ? work_together(&leader, options, error) : out_of_memory(error);
  free(leader.sends);
  free(leader.greetings);
  free(leader.links);
  return status;
}

nq_status lead_count(const nq_options *options, nq_result *result, nq_error *error) {
  if (options->thread_reports) // only bench asks, and it sizes its reports for one team
    return fail(error, NQ_INVALID, "bench measures one machine: run it with nqueens");
  nq_options own = *options;
  fit_to_node(&own);
  const nq_status status = count_with(&(Runner){lead, options}, &own, result, error);
  return status || !result->complete ? status
                                     : nq_check_total(result, &own, &result->checks, error);
}

nq_status lead_audit(const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error) {
  nq_options own = *options;
  fit_to_node(&own);
  return audit_with(&(Runner){lead, options}, evidence, &own, report, error);
}
