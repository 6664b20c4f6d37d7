#include "evidence/merge.h"

#include "base/clock.h"
#include "base/error.h"
#include "evidence/classes.h"
#include "evidence/files.h"
#include "evidence/pace.h"
#include "evidence/recounts.h"
#include "evidence/shards.h"
#include "run/checkpoint/journal.h"

#include <inttypes.h>
#include <sys/stat.h>

typedef struct {
  const nq_evidence *evidence;
  const nq_options *options;
  bool only_looks; // so that it gives no total, and nothing in the records stops it
  Plan plan;
  Ledger ledger;
  Journal *output;
  Contributors contributors;
  Classes classes;
  Recounts recounts;
  Pace pace;
  ShardRuns shard_runs;
  const CheckpointReader *reader; // of the present file
  FilePace file;
  double core_seconds;
} Merge;

// Nobody else knows the draft's name, so it needs no lock.
static nq_status open_output(Merge *merge, nq_error *error) {
  if (merge->output)
    return NQ_OK;
  const nq_status status = journal_open(merge->evidence->output, true, &merge->output, error);
  return status ? status : journal_start(merge->output, &merge->plan, NULL, NULL, error);
}

static nq_status copy_record(Merge *merge, const Record *record, RunNote *run, nq_error *error) {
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
  pace_add_record(&merge->file, merge->reader, record);
  if (!is_new)
    return NQ_OK;
  RunNote *run = contributors_credit(&merge->contributors, merge->reader, record);
  if (!run)
    return out_of_memory(error);
  merge->core_seconds += record->outcome.seconds;
  classes_add(&merge->classes, &record->outcome);
  recounts_compare(&merge->recounts, &merge->plan, record, merge->options);
  return merge->evidence->output ? copy_record(merge, record, run, error) : NQ_OK;
}

static nq_status read_audit(void *context, CheckpointReader *reader, nq_error *error) {
  Merge *merge = context;
  merge->file = pace_begin_file(&merge->pace, reader);
  pace_end_file(&merge->pace, reader, &merge->file);
  return recounts_read(&merge->recounts, &merge->ledger, reader, error);
}

static nq_status read_count(void *context, CheckpointReader *reader, nq_error *error) {
  Merge *merge = context;
  const nq_evidence *evidence = merge->evidence;
  if (evidence->on_class && merge->classes.count == 0 &&
      !classes_start(&merge->classes, &merge->plan))
    return out_of_memory(error);
  merge->reader = reader;
  merge->file = pace_begin_file(&merge->pace, reader);
  const nq_status status = ledger_read(&merge->ledger, &merge->plan, reader, error);
  if (status)
    return status;
  pace_end_file(&merge->pace, reader, &merge->file);
  contributors_end_file(&merge->contributors, reader, merge->file.written);
  const Shard shard = reader->run_count ? reader->runs[reader->run_count - 1].shard : (Shard){1, 1};
  if (merge->file.held && evidence->on_running)
    evidence->on_running(reader->path, shard.index, shard.count, evidence->context);
  return shard_runs_add(&merge->shard_runs, reader, &merge->file) ? NQ_OK : out_of_memory(error);
}

static nq_status summarise(Merge *merge, nq_summary *summary, nq_error *error) {
  const nq_evidence *evidence = merge->evidence;
  const Constraints *board = &merge->plan.question.board;
  for (int row = 0; board->restricted && row < board->n; row++)
    summary->board.blocked[row] = low_bits(board->n) & ~board->allowed[row];
  ledger_digest(&merge->ledger, summary->digest);
  summary->core_seconds = merge->core_seconds;
  summary->auto_engine =
      chosen_engine(&(Question){.sequence = merge->plan.question.sequence, .board = *board});
  pace_report(&merge->pace, &merge->plan, &merge->ledger.sum, summary);
  contributors_report(&merge->contributors, evidence);
  if (evidence->on_class)
    classes_report(&merge->classes, evidence);
  const nq_status status =
      recounts_report(&merge->recounts, &merge->plan, evidence, summary, error);
  const bool lacks_units = merge->ledger.sum.units < merge->plan.units;
  if (lacks_units && merge->pace.lacks_locks)
    warn_caller(merge->options, "the file system has no locks to show whether a count is running");
  return status ? status
                : shards_report(&merge->shard_runs, &merge->ledger, evidence, summary, error);
}

static nq_status conclude(Merge *merge, nq_result *result, nq_summary *summary, nq_error *error) {
  if (merge->plan.part_count == 0)
    return merge->only_looks ? NQ_OK
                             : fail(error, NQ_INCOMPLETE, "incomplete: every file is empty");
  if (merge->recounts.mismatched > 0 && !merge->only_looks)
    return fail(error, NQ_MISMATCH, "an audit contradicts %" PRIu64 " unit%s, so there is no total",
                merge->recounts.mismatched, merge->recounts.mismatched == 1 ? "" : "s");
  nq_status status = NQ_OK;
  if (merge->evidence->output && !(status = open_output(merge, error)))
    status = journal_publish(merge->output, error);
  const Sum *sum = &merge->ledger.sum;
  const bool has_total = sum->units == merge->plan.units && !merge->only_looks;
  if (!status)
    status = sum_report(sum, &merge->plan, has_total, result, error);
  if (!status)
    status = summarise(merge, summary, error);
  if (status || has_total || merge->only_looks)
    return status;
  return fail(error, NQ_INCOMPLETE,
              "incomplete: %" PRIu64 " of %" PRIu64 " units are there, about %.1f%% of the work",
              result->units_done, result->units, LESSER(100 * result->fraction, 99.9));
}

static nq_status add_up(Merge *merge, nq_result *result, nq_summary *summary, nq_error *error) {
  const double began = clock_seconds();
  merge->ledger = (Ledger){.compares = true,
                           .bears_conflicts = merge->only_looks,
                           .on_record = take_record,
                           .context = merge};
  nq_status status = read_files(&merge->ledger, merge->evidence, &merge->plan,
                                (FileReaders){read_audit, read_count}, merge->options, error);
  if (!status)
    status = conclude(merge, result, summary, error);
  status = journal_close(merge->output, status, error);
  free(merge->shard_runs.runs);
  recounts_release(&merge->recounts);
  classes_release(&merge->classes);
  contributors_release(&merge->contributors);
  ledger_release(&merge->ledger);
  plan_release(&merge->plan);
  result->seconds = clock_seconds() - began;
  return status;
}

nq_status merge_files(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                      nq_summary *summary, nq_error *error) {
  struct stat facts;
  if (evidence->output && lstat(evidence->output, &facts) == 0) // before the files are read in vain
    return refuse_to_overwrite(evidence->output, error);
  return add_up(&(Merge){.evidence = evidence, .options = options}, result, summary, error);
}

nq_status survey_files(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                       nq_summary *summary, nq_error *error) {
  nq_evidence files = *evidence;
  files.output = NULL;
  summary->seconds_left = -1;
  return add_up(&(Merge){.evidence = &files, .options = options, .only_looks = true}, result,
                summary, error);
}
