// Goes through the files that merge, status and audit are given.
#include "evidence/evidence.h"

#include "base/error.h"

#include <inttypes.h>
#include <sys/stat.h>

// A count's checkpoint that waits for its turn.
typedef struct {
  bool waits;
  CheckpointReader *pipe; // which cannot be opened twice; a plain file is closed meanwhile
} Waiting;

typedef struct {
  Ledger *ledger;
  Plan *plan;
  FileReader *read_file;
  const nq_options *options;
} Gathering;

static nq_status check_evidence(const nq_evidence *evidence, nq_error *error) {
  if (evidence->file_count == 0 || !evidence->files)
    return fail(error, NQ_INVALID, "no checkpoint was named: give one or more files");
  for (size_t i = 0; i < evidence->file_count; i++)
    if (!evidence->files[i])
      return fail(error, NQ_INVALID, "file %zu has no name", i + 1);
  for (size_t i = 0; i < evidence->drop_host_count; i++)
    if (!evidence->drop_hosts || !evidence->drop_hosts[i])
      return fail(error, NQ_INVALID, "host %zu to drop has no name", i + 1);
  return NQ_OK;
}

static void discard(CheckpointReader *reader) {
  if (reader)
    reader_close(reader);
  free(reader);
}

static nq_status take_header(const Gathering *reading, CheckpointReader *reader, nq_error *error) {
  if (reading->plan->section_count == 0) {
    const nq_status status = plan_make(&reader->question, reading->plan, error);
    if (status)
      return status;
    if (!ledger_adopt(reading->ledger, reading->plan))
      return out_of_memory(error);
  }
  return reader_match(reader, reading->plan, error);
}

static nq_status look_at(const Gathering *reading, const char *path, Waiting *waiting,
                         nq_error *error) {
  CheckpointReader *reader = malloc(sizeof *reader);
  if (!reader)
    return out_of_memory(error);
  nq_status status = reader_open(reader, path, reading->options, error);
  if (!status && reader->blank)
    warn_caller(reading->options, "%s is empty, so it is left out", path);
  else if (!status)
    status = take_header(reading, reader, error);
  if (!status && reader->is_audit)
    status = reading->read_file(reading->ledger->context, reader, error);
  waiting->waits = !status && !reader->blank && !reader->is_audit;
  struct stat facts;
  if (waiting->waits &&
      (fstat(fileno(reader->lines.stream), &facts) != 0 || !S_ISREG(facts.st_mode)))
    waiting->pipe = reader;
  else
    discard(reader);
  return status;
}

static nq_status reopen_and_read(const Gathering *reading, const char *path, nq_error *error) {
  CheckpointReader reader;
  nq_status status = reader_open(&reader, path, reading->options, error);
  if (!status && !reader.blank)
    status = reading->read_file(reading->ledger->context, &reader, error);
  reader_close(&reader);
  return status;
}

static void warn_of_drops(const Ledger *ledger, const nq_options *options) {
  for (size_t i = 0; i < ledger->evidence.drop_host_count; i++)
    if (!ledger->dropped[i])
      warn_caller(options, "no record is from the host '%s' that was to be dropped",
                  ledger->evidence.drop_hosts[i]);
  if (ledger->orphans > 0)
    warn_caller(options, "%" PRIu64 " records whose run line is lost are dropped too",
                ledger->orphans);
}

nq_status read_files(Ledger *ledger, const nq_evidence *evidence, Plan *plan, FileReader *read_file,
                     const nq_options *options, nq_error *error) {
  ledger->evidence = *evidence;
  nq_status status = check_evidence(evidence, error);
  if (status)
    return status;
  Waiting *files = calloc(evidence->file_count, sizeof *files);
  if (!files)
    return out_of_memory(error);
  const Gathering reading = {ledger, plan, read_file, options};
  for (size_t i = 0; !status && i < evidence->file_count; i++)
    status = look_at(&reading, evidence->files[i], &files[i], error);
  for (size_t i = 0; i < evidence->file_count; i++) {
    if (!status && files[i].waits)
      status = files[i].pipe ? read_file(ledger->context, files[i].pipe, error)
                             : reopen_and_read(&reading, evidence->files[i], error);
    discard(files[i].pipe);
  }
  free(files);
  if (!status && ledger->plan)
    warn_of_drops(ledger, options);
  return status;
}
