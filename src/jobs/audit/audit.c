#include "jobs/audit/audit.h"

#include "base/clock.h"
#include "base/error.h"
#include "evidence/files.h"
#include "evidence/recounts.h"
#include "jobs/audit/agenda.h"
#include "jobs/audit/sample.h"
#include "jobs/audit/verdict.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_SAMPLE = 16 };

typedef struct {
  Session session; // first, since its sink's context serves for both
  const nq_evidence *evidence;
  AuditTerms terms;
  Ledger ledger;
  double recorded_seconds;
  Recounts others; // in the audits' files among the evidence
  uint64_t sampled;
  Agenda agenda;
  Verdict verdict;
} Audit;

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Audit *audit = context;
  return verdict_add(&audit->verdict, outcome)
             ? session_put(&audit->session, thread, outcome, error)
             : out_of_memory(error);
}

static nq_status watch(void *context, nq_error *error) {
  Audit *audit = context;
  agenda_foretell(&audit->agenda, &audit->session.meter, audit->evidence);
  return session_watch(&audit->session, error);
}

static const char *term_that_differs(const AuditTerms *a, const AuditTerms *b) {
  if (a->method != b->method)
    return "method";
  if (a->sample != b->sample)
    return "size of sample";
  if (strcmp(a->host, b->host) != 0)
    return "choice of host";
  return a->seed != b->seed ? "seed" : NULL;
}

static nq_status settle_terms(Audit *audit, nq_error *error) {
  const nq_evidence *evidence = audit->evidence;
  const CheckpointReader *saved = &audit->session.saved;
  AuditTerms *terms = &audit->terms;
  *terms = (AuditTerms){.method = evidence->method,
                        .seed = evidence->seed,
                        .sample = evidence->sample ? evidence->sample : DEFAULT_SAMPLE};
  snprintf(terms->host, sizeof terms->host, "%s", evidence->host ? evidence->host : "");
  audit->session.job.work = terms->method == NQ_AUDIT_RERUN ? WORK_RERUN : WORK_SHARED_RECOUNT;
  if (!nq_audit_method_name(terms->method))
    return fail(error, NQ_INVALID, "unknown method of audit %d", (int)terms->method);
  if (saved->blank)
    return NQ_OK;
  if (!saved->is_audit)
    return fail(error, NQ_INVALID, "%s is a count's checkpoint: give the audit a file of its own",
                saved->path);
  if (evidence->any_seed)
    terms->seed = saved->terms.seed;
  const char *term = term_that_differs(terms, &saved->terms);
  return term ? fail(error, NQ_INVALID,
                     "%s is of an audit with another %s: resume it as it was begun, or name a new "
                     "file",
                     saved->path, term)
              : NQ_OK;
}

// A host's record is tested even where another's came first.
static nq_status consider(void *context, const Record *record, bool is_new, nq_error *error) {
  Audit *audit = context;
  const Plan *plan = &audit->session.plan;
  const char *host = audit->evidence->host;
  UnitSet *candidates = &audit->verdict.sampled;
  if (!candidates->words && !unit_set_make(candidates, plan->units))
    return out_of_memory(error);
  if (!host || strcmp(record->run->host, host) == 0)
    unit_set_add(candidates, record->outcome.unit);
  if (is_new) {
    audit->recorded_seconds += record->outcome.seconds;
    recounts_compare(&audit->others, plan, record, audit->session.options);
  }
  return NQ_OK;
}

// Its own checkpoint may be among the files, and is judged when it is resumed.
static nq_status read_audit(void *context, CheckpointReader *reader, nq_error *error) {
  Audit *audit = context;
  const char *own = audit->evidence->checkpoint;
  return own && strcmp(own, reader->path) == 0
             ? NQ_OK
             : recounts_read(&audit->others, &audit->ledger, reader, error);
}

// Where two records conflict one is wrong for certain, so their unit is the whole sample.
static nq_status choose_sample(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  Ledger *ledger = &audit->ledger;
  Verdict *verdict = &audit->verdict;
  *ledger =
      (Ledger){.compares = true, .meter = &session->meter, .on_record = consider, .context = audit};
  const nq_status status =
      read_files(ledger, audit->evidence, &session->plan, (FileReaders){.read_audit = read_audit},
                 session->options, error);
  const bool conflicts = ledger->conflict_count > 0;
  if (status && !conflicts)
    return status;
  const uint64_t units = session->plan.units;
  if (unit_set_next(&verdict->sampled, 0, units) == units && !conflicts &&
      (units > 0 || !ledger->plan || audit->evidence->host))
    return fail(error, NQ_INCOMPLETE, "there is no finished unit to recount%s%s",
                audit->evidence->host ? " from the host " : "", audit->terms.host);
  FOR_EACH_UNIT(unit, &verdict->sampled, conflicts ? units : 0) {
    unit_set_remove(&verdict->sampled, unit);
  }
  if (conflicts)
    unit_set_add(&verdict->sampled, ledger->conflict[0].unit);
  audit->sampled = sample_choose(&verdict->sampled, units, audit->terms.seed, audit->terms.sample,
                                 conflicts ? (Shard){0} : session->portion.shard);
  if (!unit_set_make(&verdict->waiting, units))
    return out_of_memory(error);
  FOR_EACH_UNIT(unit, &verdict->sampled, units) {
    unit_set_add(&verdict->waiting, unit);
  }
  return NQ_OK;
}

static nq_status resume(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  nq_status status = reader_match(&session->saved, &session->plan, error);
  Record record = {0};
  for (bool found = true; !status && found;) {
    status = reader_next(&session->saved, &session->plan, &record, &found, error);
    if (!status && found && !verdict_add(&audit->verdict, &record.outcome))
      status = out_of_memory(error);
  }
  return status;
}

static nq_status recount(Audit *audit, const Runner *runner, nq_error *error) {
  Session *session = &audit->session;
  const Verdict *verdict = &audit->verdict;
  audit->agenda = (Agenda){.work = session->job.work,
                           .seed = audit->terms.seed,
                           .recorded_scale = audit->recorded_seconds / audit->ledger.sum.cost};
  if (!agenda_make(&audit->agenda, &session->plan, &verdict->waiting,
                   audit->sampled - verdict->recounted))
    return out_of_memory(error);
  session->meter.units_before = verdict->recounted;
  session->meter.cost_before = verdict->recounted_cost;
  session->meter.units = audit->sampled;
  session->meter.cost = verdict->recounted_cost + audit->agenda.cost;
  session->job.sink.put = put;
  session->job.watch.check = watch;
  const nq_status status = session_run(session, runner, &audit->terms, error);
  const uint64_t missing = audit->sampled - verdict->recounted;
  if (status == NQ_INCOMPLETE && missing == 0) // the time ran out just as the last unit ended
    return NQ_OK;
  if (!status && missing > 0)
    return fail(error, NQ_MISMATCH, "the audit failed: %" PRIu64 " units never came back", missing);
  return status;
}

static nq_status judge(Audit *audit, nq_status status, nq_audit_report *report, nq_error *error) {
  const Plan *plan = &audit->session.plan;
  const Ledger *ledger = &audit->ledger;
  Verdict *verdict = &audit->verdict;
  *report = (nq_audit_report){
      .units = plan->units,
      .recorded = ledger->sum.units,
      .sampled = audit->sampled,
      .recounted = verdict->recounted,
      .mismatched = verdict_name_mismatches(verdict),
      .fraction = verdict->recounted ? LESSER(1, verdict->recounted_cost / plan->cost) : 0,
      .seconds = clock_seconds() - audit->session.meter.began,
      .seed = audit->terms.seed,
      .n = plan->question.board.n,
      .sequence = plan->question.sequence};
  name_this_host(report->host, sizeof report->host);
  if (ledger->plan && ledger->conflict_count == 0)
    ledger_digest(ledger, report->digest);
  if (report->mismatched)
    return fail(error, NQ_MISMATCH,
                "the audit failed: %" PRIu64 " of %" PRIu64 " recounted units differ",
                report->mismatched, report->recounted);
  if (status != NQ_OK && status != NQ_INCOMPLETE)
    return status;
  if (ledger->conflict_count > 0)
    return fail(error, NQ_MISMATCH, "the audit failed: two records of unit %" PRIu64 " conflict",
                ledger->conflict[0].unit);
  if (audit->others.mismatched > 0)
    return fail(error, NQ_MISMATCH,
                "the audit failed: another audit contradicts %" PRIu64 " unit%s",
                audit->others.mismatched, audit->others.mismatched == 1 ? "" : "s");
  return status;
}

nq_status audit_with(const Runner *runner, const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error) {
  nq_options own = *options;
  own.checkpoint = evidence->checkpoint;
  own.shard = evidence->shard;
  own.shards = evidence->shards;
  own.part = own.parts = 0;
  Audit audit = {
      .evidence = evidence,
      .verdict = {.ledger = &audit.ledger, .options = &own, .lock = PTHREAD_MUTEX_INITIALIZER}};
  nq_status status = session_open(&audit.session, &own,
                                  (Source){agenda_take, agenda_add_workers, &audit.agenda}, error);
  if (!status)
    status = settle_terms(&audit, error);
  if (!status)
    status = choose_sample(&audit, error);
  if (!status && !audit.session.saved.blank)
    status = resume(&audit, error);
  if (!status)
    status = recount(&audit, runner, error);
  status = judge(&audit, session_close(&audit.session, status, error), report, error);
  free(audit.agenda.units);
  verdict_release(&audit.verdict);
  recounts_release(&audit.others);
  ledger_release(&audit.ledger);
  session_release(&audit.session);
  return status;
}
