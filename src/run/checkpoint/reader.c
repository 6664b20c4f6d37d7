#include "run/checkpoint/reader.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

enum { MOST_WARNINGS = 100 }; // for one file

// The next line that is not blank, less the spaces round it, or NULL. A line that is too long or
// holds a NUL is `garbled`, and only its start is read until the next call.
static char *read_line(CheckpointReader *reader, bool *garbled, nq_error *error) {
  Lines *lines = &reader->lines;
  for (bool is_rest = lines->goes_on; lines_next(lines, error); is_rest = lines->goes_on) {
    char *line = lines->text + strspn(lines->text, " \t"), *end = lines->text + lines->length;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
      *--end = '\0';
    *garbled = lines->goes_on || end - line >= LONGEST_LINE || line + strlen(line) != end;
    if (!is_rest && (*garbled || end > line))
      return line;
  }
  return NULL;
}

static nq_status read_failure(const CheckpointReader *reader, nq_error *error) {
  if (!reader->lines.status || !ferror(reader->lines.stream))
    return reader->lines.status;
  if (errno == EISDIR)
    return fail(error, NQ_INVALID, "%s is a folder, not a checkpoint", reader->path);
  return fail(error, NQ_IO_ERROR, "cannot read %s: %s%s", reader->path, strerror(errno),
              errno == EACCES ? "; on SMB, a count that holds a file keeps readers out" : "");
}

static bool begins_with(const char *line, const char *start) {
  return strncmp(line, start, strlen(start)) == 0;
}

static bool is_header(const char *line) {
  return begins_with(line, CHECKPOINT_MAGIC) || begins_with(line, AUDIT_MAGIC);
}

// What a writer leaves if it dies as it makes the file: the start of a header, and nothing more.
static bool is_torn_header(const CheckpointReader *reader, const char *line) {
  char copy[LONGEST_LINE];
  snprintf(copy, sizeof copy, "%s", line);
  return feof(reader->lines.stream) && !strstr(line, "unit ") && !unseal_line(0, copy) &&
         (is_header(line) || begins_with(CHECKPOINT_MAGIC, line) || begins_with(AUDIT_MAGIC, line));
}

static nq_status read_header(CheckpointReader *reader, nq_error *error) {
  const char *path = reader->path;
  bool garbled = false;
  char *header = read_line(reader, &garbled, error);
  reader->blank = !header || (!garbled && is_torn_header(reader, header));
  if (reader->blank)
    return read_failure(reader, error);
  if (!is_header(header) && strlen(reader->lines.text) < reader->lines.length && garbled)
    return fail(error, NQ_INVALID, "%s is not a checkpoint, or " NOT_TEXT, path);
  if (!is_header(header))
    return fail(error, NQ_INVALID, "%s is not a checkpoint: it does not begin with '%s%d'", path,
                CHECKPOINT_MAGIC, FORMAT_VERSION);
  const long version = strtol(strchr(header, ' '), NULL, 10);
  if (version > FORMAT_VERSION)
    return fail(error, NQ_INVALID,
                "%s is in the later format %ld, and this release reads up to format %d", path,
                version, FORMAT_VERSION);
  if (garbled || !unseal_line(0, header))
    return fail(error, NQ_INVALID, "%s has a damaged header, so its records cannot be trusted",
                path);
  reader->is_audit = begins_with(header, AUDIT_MAGIC);
  if (!parse_header(header, &reader->question) ||
      (reader->is_audit && !parse_terms(header, &reader->terms)))
    return fail(error, NQ_INVALID, "%s asks a question that this release does not know", path);
  nq_error cause;
  if (question_check(&reader->question, &cause) != NQ_OK)
    return fail(error, NQ_INVALID, "%s has a set of units that this release does not know (%s)",
                path, cause.message);
  memcpy(reader->header, header, strlen(header) + 1);
  reader->header_crc = line_crc(0, header);
  return NQ_OK;
}

nq_status reader_adopt(CheckpointReader *reader, int descriptor, const char *path,
                       const nq_options *options, nq_error *error) {
  *reader = (CheckpointReader){
      .path = path,
      .options = options,
      .unknown_run = {
          .host = UNKNOWN_HOST, .kernel = "unknown", .version = "unknown", .cpu = "unknown"}};
  if (descriptor < 0)
    return fail(error, NQ_INVALID, "cannot open %s: %s", path, strerror(errno));
  reader->lines.stream = fdopen(descriptor, "r");
  if (reader->lines.stream)
    return read_header(reader, error);
  close(descriptor);
  return out_of_memory(error);
}

nq_status reader_open(CheckpointReader *reader, const char *path, const nq_options *options,
                      nq_error *error) {
  return reader_adopt(reader, open(path, O_RDONLY | O_CLOEXEC), path, options, error);
}

void reader_close(CheckpointReader *reader) {
  if (reader->lines.stream)
    fclose(reader->lines.stream);
  free(reader->runs);
  reader->lines.stream = NULL;
  reader->runs = NULL;
}

nq_status reader_match(const CheckpointReader *reader, const Plan *plan, nq_error *error) {
  const Question *theirs = &reader->question, *ours = &plan->question;
  char header[LONGEST_LINE];
  format_header(plan, reader->is_audit ? &reader->terms : NULL, header);
  if (strcmp(header, reader->header) == 0)
    return NQ_OK;
  if (theirs->board.n != ours->board.n || theirs->sequence != ours->sequence)
    return fail(error, NQ_INVALID, "%s is for another question: %s with n = %d, not %s with n = %d",
                reader->path, nq_sequence_name(theirs->sequence), theirs->board.n,
                nq_sequence_name(ours->sequence), ours->board.n);
  if (theirs->board.restricted != ours->board.restricted ||
      memcmp(theirs->board.allowed, ours->board.allowed, sizeof ours->board.allowed) != 0)
    return fail(error, NQ_INVALID,
                "%s is for another question: its placed queens or blocked squares differ",
                reader->path);
  if (theirs->engine != ours->engine)
    return fail(error, NQ_INVALID, "%s was counted by the %s engine, whose units are not %s's",
                reader->path, nq_engine_name(theirs->engine), nq_engine_name(ours->engine));
  for (int i = 0; i < plan->section_count; i++)
    if (theirs->unit_versions[i] != ours->unit_versions[i])
      return fail(error, NQ_INVALID,
                  "%s has version %d of the %s units, not version %d, and versions do not mix: "
                  "count every shard with the same --unit-version",
                  reader->path, theirs->unit_versions[i], plan->sections[i].engine->name,
                  ours->unit_versions[i]);
  return fail(error, NQ_INVALID, "%s has a set of units that this release does not know",
              reader->path);
}

static bool remember_run(CheckpointReader *reader, const RunLine *run) {
  // Ids start again where files have been joined end to end.
  if (reader->run_count > 0 && run->id <= reader->runs[reader->run_count - 1].id)
    reader->first_run = reader->run_count;
  reader->last_run = GREATER(reader->last_run, run->id);
  return APPEND(reader->runs, reader->run_count, reader->run_room, *run);
}

static int compare_run_ids(const void *id, const void *run) {
  const uint32_t wanted = *(const uint32_t *)id, known = ((const RunLine *)run)->id;
  return (wanted > known) - (wanted < known);
}

static void find_run(CheckpointReader *reader, uint32_t id, Record *record) {
  reader->last_run = GREATER(reader->last_run, id);
  const size_t count = reader->run_count - reader->first_run;
  const RunLine *runs = count ? reader->runs + reader->first_run : NULL, *run = NULL;
  if (id - 1 < count && runs[id - 1].id == id) // unless a line was lost
    run = &runs[id - 1];
  else if (count > 0)
    run = bsearch(&id, runs, count, sizeof *runs, compare_run_ids);
  record->run = run ? run : &reader->unknown_run;
  record->run_place = run ? (size_t)(run - reader->runs) + 1 : 0;
}

static void report_damage(CheckpointReader *reader) {
  if (++reader->damaged_lines <= MOST_WARNINGS)
    warn_caller(reader->options, "%s, line %" PRIu64 ": torn or corrupt, so it is left out",
                reader->path, reader->lines.number);
}

nq_status reader_visit(CheckpointReader *reader, const Plan *plan, RecordVisitor *visit,
                       void *context, nq_error *error) {
  bool garbled = false;
  Record record = {.path = reader->path};
  for (char *line; (line = read_line(reader, &garbled, error));) {
    const bool starts_file = *line == 'n' && is_header(line);
    const bool sound = !garbled && unseal_line(starts_file ? 0 : reader->header_crc, line);
    RunLine run;
    uint32_t run_id = 0;
    if (sound && starts_file) {
      if (strcmp(line, reader->header) != 0)
        return fail(error, NQ_INVALID,
                    "%s, line %" PRIu64 ": a checkpoint for another question begins", reader->path,
                    reader->lines.number);
      reader->first_run = reader->run_count;
    } else if (sound && *line == 'u' && parse_record(line, plan, &record.outcome, &run_id)) {
      find_run(reader, run_id, &record);
      record.line = reader->lines.number;
      const nq_status status = visit(context, &record, error);
      if (status)
        return status;
    } else if (sound && *line == 'r' && parse_run(line, &run)) {
      if (!remember_run(reader, &run))
        return out_of_memory(error);
    } else {
      report_damage(reader);
    }
  }
  if (reader->lines.status)
    return read_failure(reader, error);
  if (reader->damaged_lines > MOST_WARNINGS)
    warn_caller(reader->options, "%s has %" PRIu64 " damaged lines in all", reader->path,
                reader->damaged_lines);
  return NQ_OK;
}
