// Recounts a sample of the recorded units: a session whose units come from the sample.
#include "jobs/jobs.h"

#include "base/error.h"
#include "evidence/evidence.h"
#include "evidence/recounts.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_SAMPLE = 16 };

typedef struct {
  const nq_evidence *evidence;
  nq_audit_report *report;
  Session session;
  AuditTerms terms;
  Ledger ledger;
  Recounts others; // in the audits' files among the evidence
  UnitSet sampled;
  Agenda agenda;

  pthread_mutex_t lock; // guards the rest
  UnitSet waiting;      // the sampled units that have no recount yet
  Load recounted;
  Recounts differing;
} Audit;

// Of two records that conflict, one is wrong whatever the recount gives.
static nq_status take_recount(void *context, int thread, const Outcome *recount, nq_error *error) {
  (void)thread;
  Audit *audit = context;
  const Plan *plan = &audit->session.plan;
  const uint64_t unit = recount->unit, fingerprint = fingerprint_of(plan, recount, 0);
  if (!unit_set_has(&audit->sampled, unit))
    return NQ_OK;
  pthread_mutex_lock(&audit->lock);
  if (unit_set_has(&audit->waiting, unit)) {
    unit_set_remove(&audit->waiting, unit);
    audit->recounted.units++;
    audit->recounted.cost += plan_stratum(plan, unit).unit_cost;
  }
  const bool agrees =
      audit->ledger.conflict_count == 0 &&
      fingerprints_meet(&audit->ledger.fingerprints, unit, fingerprint) == SEEN_ALIKE;
  const bool kept =
      agrees || recounts_add(&audit->differing, plan, &audit->terms, audit->report->host, recount);
  pthread_mutex_unlock(&audit->lock);
  return kept ? NQ_OK : out_of_memory(error);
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
  UnitSet *candidates = &audit->sampled;
  if (!candidates->words && !unit_set_make(candidates, plan->units))
    return out_of_memory(error);
  if (!host || strcmp(record->run->host, host) == 0)
    unit_set_add(candidates, record->outcome.unit);
  if (is_new && audit->others.count > 0)
    recounts_compare(&audit->others, witness_of(plan, record), audit->session.options);
  return NQ_OK;
}

// Its own checkpoint may be among the files, and is judged when it is resumed.
static nq_status read_file(void *context, CheckpointReader *reader, nq_error *error) {
  Audit *audit = context;
  if (!reader->is_audit)
    return ledger_read(&audit->ledger, &audit->session.plan, reader, error);
  const char *own = audit->session.options->checkpoint;
  return own && strcmp(own, reader->path) == 0
             ? NQ_OK
             : recounts_read(&audit->others, &audit->ledger, reader, error);
}

// Where two records conflict one is wrong for certain, so their unit is the whole sample.
static nq_status choose_sample(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  Ledger *ledger = &audit->ledger;
  *ledger =
      (Ledger){.compares = true, .meter = &session->meter, .on_record = consider, .context = audit};
  const nq_status status =
      read_files(ledger, audit->evidence, &session->plan, read_file, session->options, error);
  const bool conflicts = ledger->conflict_count > 0;
  if (status && !conflicts)
    return status;
  const uint64_t units = session->plan.units;
  if (unit_set_next(&audit->sampled, 0, units) == units && !conflicts &&
      (units > 0 || !ledger->plan || audit->evidence->host))
    return fail(error, NQ_INCOMPLETE, "there is no finished unit to recount%s%s",
                audit->evidence->host ? " from the host " : "", audit->terms.host);
  FOR_EACH_UNIT(unit, &audit->sampled, conflicts ? units : 0) {
    unit_set_remove(&audit->sampled, unit);
  }
  if (conflicts)
    unit_set_add(&audit->sampled, ledger->conflict[0].unit);
  audit->report->sampled =
      sample_choose(&audit->sampled, units, audit->terms.seed, audit->terms.sample,
                    conflicts ? (Shard){0} : session->portion.shard);
  if (!unit_set_make(&audit->waiting, units))
    return out_of_memory(error);
  FOR_EACH_UNIT(unit, &audit->sampled, units) {
    unit_set_add(&audit->waiting, unit);
  }
  return NQ_OK;
}

static nq_status take_saved(void *audit, const Record *record, nq_error *error) {
  return take_recount(audit, 0, &record->outcome, error);
}

static nq_status resume(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  const nq_status status = reader_match(&session->saved, &session->plan, error);
  return status ? status : reader_visit(&session->saved, &session->plan, take_saved, audit, error);
}

static nq_status recount(Audit *audit, const Runner *runner, nq_error *error) {
  Session *session = &audit->session;
  const uint64_t sampled = audit->report->sampled;
  if (!agenda_make(&audit->agenda, &session->job, &audit->waiting, sampled - audit->recounted.units,
                   audit->terms.seed))
    return out_of_memory(error);
  session->before = audit->recounted;
  session->to_do = (Load){audit->agenda.count, audit->agenda.cost};
  session->observer = (Sink){.put = take_recount, .context = audit};
  const nq_status status = session_run(session, runner, &audit->terms, error);
  const uint64_t missing = sampled - audit->recounted.units;
  if (status == NQ_INCOMPLETE && missing == 0) // the time ran out just as the last unit ended
    return NQ_OK;
  if (!status && missing > 0)
    return fail(error, NQ_MISMATCH, "the audit failed: %" PRIu64 " units never came back", missing);
  return status;
}

static nq_status name_if_refuted(void *context, const Record *record, nq_error *error) {
  (void)error;
  Audit *audit = context;
  if (!ledger_drops(&audit->ledger, record->run))
    recounts_compare(&audit->differing, witness_of(&audit->session.plan, record),
                     audit->session.options);
  return NQ_OK;
}

// Only a fingerprint is kept of each record, so the files are read again to name those that differ.
static void name_refuted_records(Audit *audit) {
  Ledger *ledger = &audit->ledger;
  for (int i = 0; i < ledger->conflict_count; i++)
    recounts_compare(&audit->differing, ledger->conflict[i], audit->session.options);
  if (ledger->conflict_count == 0)
    ledger_revisit(ledger, name_if_refuted, audit);
  for (size_t i = 0; i < audit->differing.count; i++) {
    const Recount *recount = &audit->differing.items[i];
    if (!recount->named)
      warn_caller(audit->session.options,
                  "unit %" PRIu64 " differs: the recount gives %s, and its record came through a "
                  "pipe, which cannot be read again to name the host",
                  recount->unit, DECIMAL(to_halves(recount->sum)));
  }
}

static nq_status judge(Audit *audit, nq_status status, nq_error *error) {
  const Plan *plan = &audit->session.plan;
  const Ledger *ledger = &audit->ledger;
  nq_audit_report *report = audit->report;
  report->n = plan->question.board.n;
  report->sequence = plan->question.sequence;
  report->units = plan->units;
  report->recorded = ledger->sum.units;
  report->recounted = audit->recounted.units;
  report->mismatched = recounts_sort(&audit->differing);
  report->seed = audit->terms.seed;
  report->fraction = report->recounted ? LESSER(1, audit->recounted.cost / plan->cost) : 0;
  report->seconds = meter_seconds(&audit->session.meter);
  if (report->mismatched)
    name_refuted_records(audit);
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
  *report = (nq_audit_report){0};
  name_this_host(report->host, sizeof report->host);
  Audit audit = {.evidence = evidence, .report = report, .lock = PTHREAD_MUTEX_INITIALIZER};
  nq_status status = session_open(&audit.session, options,
                                  (Source){agenda_take, agenda_add_workers, &audit.agenda}, error);
  if (!status)
    status = settle_terms(&audit, error);
  if (!status)
    status = choose_sample(&audit, error);
  if (!status && !audit.session.saved.blank)
    status = resume(&audit, error);
  if (!status)
    status = recount(&audit, runner, error);
  status = judge(&audit, session_close(&audit.session, status, error), error);
  free(audit.agenda.units);
  free(audit.sampled.words);
  free(audit.waiting.words);
  recounts_release(&audit.differing);
  recounts_release(&audit.others);
  ledger_release(&audit.ledger);
  session_release(&audit.session);
  return status;
}
