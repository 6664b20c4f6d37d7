#include "evidence/audit.h"

#include "base/clock.h"
#include "base/error.h"
#include "evidence/agenda.h"
#include "evidence/files.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_SAMPLE = 16 };

typedef struct {
  Session session;
  const nq_evidence *evidence;
  AuditTerms terms;
  Ledger ledger;
  AuditSample sample;
  Agenda agenda;
} Audit;

static bool take(Session *session, Batch *batch) {
  return agenda_take(&((Audit *)session)->agenda, batch);
}

static void add_workers(Session *session, int workers) {
  ((Audit *)session)->agenda.workers += workers;
}

static bool is_refuted(const Claim *claim, const Witness *witness) {
  return claim->recounted && claim->true_fingerprint != witness->fingerprint;
}

static void note_recount(Session *session, const Outcome *outcome) {
  Claim *claim = sample_find(&((Audit *)session)->sample, outcome->unit);
  if (!claim || is_refuted(claim, &claim->witness)) // a second recount does not undo the first
    return;
  claim->recounted = true;
  claim->true_fingerprint = fingerprint_of(&session->plan, outcome, 0);
  claim->true_sum = sum_of_subtotals(&session->plan, outcome);
}

static void tend(Session *session) {
  Audit *audit = (Audit *)session;
  agenda_foretell(&audit->agenda, &session->meter, &session->reducer, audit->evidence);
}

static const Source SAMPLE = {take, add_workers, note_recount, tend};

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
  audit->session.work = terms->method == NQ_AUDIT_RERUN ? WORK_RERUN : WORK_RECOUNT;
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
  const char *host = audit->evidence->host;
  if (host ? strcmp(record->run->line.host, host) != 0 : !is_new)
    return NQ_OK;
  return sample_consider(&audit->sample, &audit->session.plan, record) ? NQ_OK
                                                                       : out_of_memory(error);
}

// Where two records conflict one is wrong for certain, so their unit is the whole sample.
static nq_status choose_sample(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  Ledger *ledger = &audit->ledger;
  audit->sample = sample_start(audit->terms.seed, audit->terms.sample);
  *ledger = (Ledger){.evidence = audit->evidence,
                     .compares = true,
                     .meter = &session->meter,
                     .on_record = consider,
                     .context = audit};
  nq_status status = read_files(ledger, &session->plan, (FileReaders){0}, session->options, error);
  ledger_release(ledger);
  if (ledger->conflict_count > 0)
    status = sample_only(&audit->sample, &ledger->conflict[0]) ? NQ_OK : out_of_memory(error);
  const bool found_none = audit->sample.count == 0 &&
                          (session->plan.units > 0 || !ledger->plan || audit->evidence->host);
  sample_finish(&audit->sample, ledger->conflict_count > 0 ? (Shard){0} : session->shard);
  if (!status && found_none)
    return fail(error, NQ_INCOMPLETE, "there is no finished unit to recount%s%s",
                audit->evidence->host ? " from the host " : "", audit->terms.host);
  return status;
}

static nq_status resume(Audit *audit, nq_error *error) {
  Session *session = &audit->session;
  nq_status status = reader_match(&session->saved, &session->plan, error);
  Record record = {0};
  for (bool found = true; !status && found;) {
    status = reader_next(&session->saved, &session->plan, &record, &found, error);
    if (!status && found)
      note_recount(session, &record.outcome);
  }
  return status;
}

// The units and the cost of the claims that are, or are not, recounted.
static Sum size_of(const Audit *audit, bool recounted) {
  Sum sum = {0};
  for (size_t i = 0; i < audit->sample.count; i++) {
    const Claim *claim = &audit->sample.claims[i];
    if (claim->recounted == recounted) {
      sum.units++;
      sum.cost += plan_stratum(&audit->session.plan, claim->witness.unit).unit_cost;
    }
  }
  return sum;
}

static nq_status recount(Audit *audit, const Runner *runner, nq_error *error) {
  Session *session = &audit->session;
  if (!agenda_make(&audit->agenda, &audit->sample, session->work))
    return out_of_memory(error);
  const Sum before = size_of(audit, true), left = size_of(audit, false);
  session->meter.units_before = before.units;
  session->meter.cost_before = before.cost;
  session->meter.units = before.units + left.units;
  session->meter.cost = before.cost + left.cost;
  const nq_status status = session_run(session, runner, &audit->terms, error);
  const uint64_t missing = size_of(audit, false).units;
  if (status == NQ_INCOMPLETE && missing == 0) // the time ran out just as the last unit ended
    return NQ_OK;
  if (!status && missing > 0)
    return fail(error, NQ_MISMATCH, "the audit failed: %" PRIu64 " units never came back", missing);
  return status;
}

static bool name_if_wrong(const Witness *witness, const Claim *claim, const nq_options *options) {
  if (!is_refuted(claim, witness))
    return false;
  char recorded[NQ_DIGITS], recounted[NQ_DIGITS];
  warn_caller(options,
              "unit %" PRIu64 " differs: host %s recorded %s (%s, line %" PRIu64
              "), and the recount gives %s%s",
              witness->unit, witness->host, nq_format(to_halves(witness->sum), recorded),
              witness->path, witness->line, nq_format(to_halves(claim->true_sum), recounted),
              witness->sum == claim->true_sum ? ", but shared out differently" : "");
  return true;
}

static uint64_t name_mismatches(const Audit *audit) {
  const nq_options *options = audit->session.options;
  const Ledger *ledger = &audit->ledger;
  uint64_t mismatched = 0;
  for (size_t i = 0; i < audit->sample.count; i++) {
    const Claim *claim = &audit->sample.claims[i];
    const bool wrong = name_if_wrong(&claim->witness, claim, options);
    const bool rival_wrong =
        ledger->conflict_count == 2 && name_if_wrong(&ledger->conflict[1], claim, options);
    mismatched += wrong || rival_wrong;
  }
  return mismatched;
}

static nq_status judge(const Audit *audit, nq_status status, nq_audit_report *report,
                       nq_error *error) {
  const Plan *plan = &audit->session.plan;
  const Ledger *ledger = &audit->ledger;
  const Sum done = size_of(audit, true);
  *report = (nq_audit_report){.units = plan->units,
                              .recorded = ledger->sum.units,
                              .sampled = audit->sample.count,
                              .recounted = done.units,
                              .mismatched = name_mismatches(audit),
                              .fraction = done.units ? LESSER(1, done.cost / plan->cost) : 0,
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
  if (ledger->conflict_count > 0 && (status == NQ_OK || status == NQ_INCOMPLETE))
    return fail(error, NQ_MISMATCH, "the audit failed: two records of unit %" PRIu64 " conflict",
                ledger->conflict[0].unit);
  return status;
}

nq_status audit_with(const Runner *runner, const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error) {
  Audit audit = {.evidence = evidence};
  nq_options own = *options;
  own.checkpoint = evidence->checkpoint;
  own.shard = evidence->shard;
  own.shards = evidence->shards;
  nq_status status = session_open(&audit.session, &own, &SAMPLE, error);
  if (!status)
    status = settle_terms(&audit, error);
  if (!status)
    status = choose_sample(&audit, error);
  if (!status && !audit.session.saved.blank)
    status = resume(&audit, error);
  if (!status)
    status = recount(&audit, runner, error);
  status = judge(&audit, session_close(&audit.session, status, error), report, error);
  free(audit.agenda.claims);
  free(audit.sample.claims);
  session_release(&audit.session);
  return status;
}
