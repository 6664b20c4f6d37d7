// Adds up checkpoints, for nq_merge and nq_survey.
#include "evidence/evidence.h"

#include "base/clock.h"
#include "base/error.h"
#include "evidence/activity.h"
#include "evidence/recounts.h"
#include "run/checkpoint/journal.h"

#include <inttypes.h>
#include <sys/stat.h>

typedef struct {
  const nq_options *options;
  const char *output_path; // or NULL
  Journal *output;
  Plan plan;
  Ledger ledger;
  Contributors contributors;
  Recounts recounts;
  Activity activity;
} Merge;

// Only a new file will do, so it can do without a lock.
static nq_status open_output(Merge *merge, nq_error *error) {
  if (merge->output)
    return NQ_OK;
  const nq_status status = journal_open(merge->output_path, true, &merge->output, error);
  return status ? status : journal_start(merge->output, &merge->plan, NULL, NULL, error);
}

static nq_status copy_record(Merge *merge, const Record *record, Account *run, nq_error *error) {
  nq_status status = open_output(merge, error);
  if (!status && !run->copied_as && record->run_place > 0) {
    RunLine copy = *record->run;
    status = journal_add_run(merge->output, &copy, error);
    run->copied_as = copy.id;
  }
  return status ? status
                : journal_add_record(merge->output, &record->outcome, run->copied_as, error);
}

static nq_status take_record(void *context, const Record *record, bool is_new, nq_error *error) {
  Merge *merge = context;
  activity_add_record(&merge->activity, merge->ledger.reader, record);
  if (!is_new)
    return NQ_OK;
  Account *run = contributors_credit(&merge->contributors, merge->ledger.reader, record);
  if (!run)
    return out_of_memory(error);
  if (merge->recounts.count > 0)
    recounts_compare(&merge->recounts, witness_of(&merge->plan, record), merge->options);
  return merge->output_path ? copy_record(merge, record, run, error) : NQ_OK;
}

static nq_status read_file(void *context, CheckpointReader *reader, nq_error *error) {
  Merge *merge = context;
  activity_begin_file(&merge->activity, reader);
  const nq_status status = reader->is_audit
                               ? recounts_read(&merge->recounts, &merge->ledger, reader, error)
                               : ledger_read(&merge->ledger, &merge->plan, reader, error);
  if (status)
    return status;
  if (!activity_end_file(&merge->activity, reader))
    return out_of_memory(error);
  contributors_end_file(&merge->contributors, reader, merge->activity.file.written);
  return NQ_OK;
}

static nq_status summarise(Merge *merge, nq_summary *summary, nq_error *error) {
  const Question *question = &merge->plan.question;
  ledger_digest(&merge->ledger, summary->digest);
  summary->auto_engine =
      chosen_engine(&(Question){.sequence = question->sequence, .board = question->board});
  if (merge->ledger.sum.units < merge->plan.units && merge->activity.lacks_locks)
    warn_caller(merge->options, "the file system has no locks to show whether a count is running");
  const bool reported = contributors_report(&merge->contributors, summary) &&
                        recounts_report(&merge->recounts, &merge->plan, summary) &&
                        activity_report(&merge->activity, &merge->ledger, summary);
  return reported ? NQ_OK : out_of_memory(error);
}

static nq_status conclude(Merge *merge, bool wants_total, nq_result *result, nq_summary *summary,
                          nq_error *error) {
  if (!merge->ledger.plan)
    return wants_total ? fail(error, NQ_INCOMPLETE, "incomplete: every file is empty") : NQ_OK;
  if (merge->recounts.mismatched > 0 && wants_total)
    return fail(error, NQ_MISMATCH, "an audit contradicts %" PRIu64 " unit%s, so there is no total",
                merge->recounts.mismatched, merge->recounts.mismatched == 1 ? "" : "s");
  nq_status status = summarise(merge, summary, error);
  if (!status && merge->output_path && !(status = open_output(merge, error)))
    status = journal_keep(merge->output, error);
  const bool has_all = merge->ledger.sum.units == merge->plan.units;
  if (!status)
    status = sum_report(&merge->ledger.sum, &merge->plan, has_all && wants_total, result, error);
  if (status || has_all || !wants_total)
    return status;
  return fail(error, NQ_INCOMPLETE,
              "incomplete: %" PRIu64 " of %" PRIu64 " units are there, about %.1f%% of the work",
              result->units_done, result->units, LESSER(100 * result->fraction, 99.9));
}

nq_status merge_files(Purpose purpose, const nq_evidence *evidence, const nq_options *options,
                      nq_result *result, nq_summary *summary, nq_error *error) {
  const double began = clock_seconds();
  const bool wants_total = purpose == FOR_A_TOTAL;
  Merge merge = {.options = options,
                 .output_path = wants_total ? evidence->output : NULL,
                 .ledger = {.compares = true,
                            .bears_conflicts = !wants_total,
                            .on_record = take_record,
                            .context = &merge}};
  *result = (nq_result){0};
  summary->seconds_left = -1;
  struct stat facts;
  if (merge.output_path &&
      stat(merge.output_path, &facts) == 0) // before the files are read in vain
    return refuse_to_overwrite(merge.output_path, error);
  nq_status status = read_files(&merge.ledger, evidence, &merge.plan, read_file, options, error);
  if (!status)
    status = conclude(&merge, wants_total, result, summary, error);
  status = journal_close(merge.output, status, error);
  free(merge.activity.sittings);
  recounts_release(&merge.recounts);
  free(merge.contributors.accounts);
  ledger_release(&merge.ledger);
  plan_release(&merge.plan);
  result->seconds = clock_seconds() - began;
  return status;
}
