#include "run/checkpoint/reader.h"

#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 100 }; // for one file

typedef enum { LINE_READ, LINE_GARBLED, LINE_NONE } LineState;

// Reads the next line that is not blank, less a byte-order mark and the spaces round it. A line
// that is too long or holds a NUL is garbled. Only if `skip_garbled` is the rest of it read.
static LineState read_line(Reader *reader, char line[LONGEST_LINE], bool skip_garbled) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  for (int c = 0; c != EOF;) {
    size_t length = 0;
    bool garbled = false;
    reader->line++;
    while ((c = getc_unlocked(reader->stream)) != EOF && c != '\n') {
      garbled = garbled || c == '\0' || length == LONGEST_LINE - 1;
      if (garbled && !skip_garbled)
        break;
      if (!garbled && (length > 0 || !strchr(" \t\r", c)))
        line[length++] = (char)c;
      if (length == 3 && memcmp(line, byte_order_mark, 3) == 0)
        length = 0;
    }
    while (length > 0 && strchr(" \t\r", line[length - 1]))
      length--;
    line[length] = '\0';
    if (garbled || length > 0)
      return garbled ? LINE_GARBLED : LINE_READ;
  }
  return LINE_NONE;
}

static nq_status read_failure(const Reader *reader, nq_error *error) {
  if (errno == EISDIR)
    return fail(error, NQ_INVALID, "%s is a folder, not a checkpoint", reader->path);
  return fail(error, NQ_IO_ERROR, "cannot read %s: %s", reader->path, strerror(errno));
}

nq_status reader_open(Reader *reader, const char *path, const nq_options *options,
                      nq_error *error) {
  *reader = (Reader){.path = path, .options = options, .unknown_run.line.host = "unknown"};
  reader->stream = fopen(path, "re");
  if (!reader->stream)
    return fail(error, NQ_INVALID, "cannot open %s: %s", path, strerror(errno));
  char *header = reader->header;
  const LineState state = read_line(reader, header, false);
  if (ferror(reader->stream))
    return read_failure(reader, error);
  if (state == LINE_NONE)
    return fail(error, NQ_INVALID,
                "%s is empty, so it is not a checkpoint: remove it, or name another file", path);
  if (strncmp(header, "\xff\xfe", 2) == 0 || strncmp(header, "\xfe\xff", 2) == 0)
    return fail(error, NQ_INVALID, "%s is UTF-16, so it is not a checkpoint: save it as UTF-8",
                path);
  if (strncmp(header, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC)) != 0)
    return fail(error, NQ_INVALID, "%s is not a checkpoint: it does not begin with '%s%d'", path,
                CHECKPOINT_MAGIC, FORMAT_VERSION);
  const long version = strtol(header + strlen(CHECKPOINT_MAGIC), NULL, 10);
  if (version > FORMAT_VERSION)
    return fail(error, NQ_INVALID,
                "%s is in the later format %ld, and this release reads up to format %d", path,
                version, FORMAT_VERSION);
  if (strstr(header, "\rrun "))
    return fail(error, NQ_INVALID, "%s ends its lines with CR alone: save it with LF or CRLF",
                path);
  if (state == LINE_GARBLED || !unseal_line(0, header))
    return fail(error, NQ_INVALID, "%s has a damaged header, so its records cannot be trusted",
                path);
  if (strncmp(header, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC)) != 0 ||
      !parse_header(header, &reader->question))
    return fail(error, NQ_INVALID, "%s asks a question that this release does not know", path);
  nq_error cause;
  if (question_check(&reader->question, &cause) != NQ_OK)
    return fail(error, NQ_INVALID, "%s has a set of units that this release does not know (%s)",
                path, cause.message);
  reader->header_crc = line_crc(0, header);
  return NQ_OK;
}

void reader_close(Reader *reader) {
  if (reader->stream)
    fclose(reader->stream);
  free(reader->runs);
  reader->stream = NULL;
  reader->runs = NULL;
}

nq_status reader_match(const Reader *reader, const Plan *plan, nq_error *error) {
  const Question *theirs = &reader->question, *ours = &plan->question;
  char header[LONGEST_LINE];
  format_header(plan, header);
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
  for (int i = 0; i < plan->part_count; i++)
    if (theirs->unit_versions[i] != ours->unit_versions[i])
      return fail(error, NQ_INVALID,
                  "%s has version %d of the %s units, not version %d, and versions do not mix: "
                  "count every shard with the same --unit-version",
                  reader->path, theirs->unit_versions[i], plan->parts[i].engine->name,
                  ours->unit_versions[i]);
  return fail(error, NQ_INVALID, "%s has a set of units that this release does not know",
              reader->path);
}

static bool remember_run(Reader *reader, const RunLine *run) {
  // Ids start again where files have been joined end to end.
  if (reader->run_count > 0 && run->id <= reader->runs[reader->run_count - 1].line.id)
    reader->run_count = 0;
  if (reader->run_count == reader->run_room) {
    KnownRun *runs = realloc(reader->runs, (2 * reader->run_room + 8) * sizeof *runs);
    if (!runs)
      return false;
    reader->runs = runs;
    reader->run_room = 2 * reader->run_room + 8;
  }
  reader->runs[reader->run_count++] = (KnownRun){*run, 0};
  reader->last_run = GREATER(reader->last_run, run->id);
  reader->most_shards = GREATER(reader->most_shards, run->shard.count);
  return true;
}

static int compare_run_ids(const void *id, const void *run) {
  const uint32_t wanted = *(const uint32_t *)id, known = ((const KnownRun *)run)->line.id;
  return (wanted > known) - (wanted < known);
}

static KnownRun *find_run(Reader *reader, uint32_t id) {
  reader->last_run = GREATER(reader->last_run, id);
  KnownRun *run = reader->run_count == 0 ? NULL
                                         : bsearch(&id, reader->runs, reader->run_count,
                                                   sizeof *reader->runs, compare_run_ids);
  return run ? run : &reader->unknown_run;
}

static void report_damage(Reader *reader) {
  if (++reader->damaged_lines <= MOST_WARNINGS)
    warn_caller(reader->options, "%s, line %" PRIu64 ": torn or corrupt, so it is left out",
                reader->path, reader->line);
}

nq_status reader_next(Reader *reader, const Plan *plan, Record *record, bool *found,
                      nq_error *error) {
  char line[LONGEST_LINE];
  *found = false;
  for (LineState state; (state = read_line(reader, line, true)) != LINE_NONE;) {
    const bool is_header = strncmp(line, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC)) == 0;
    const bool sound = state == LINE_READ && unseal_line(is_header ? 0 : reader->header_crc, line);
    RunLine run;
    uint32_t run_id = 0;
    if (sound && is_header) {
      if (strcmp(line, reader->header) != 0)
        return fail(error, NQ_INVALID,
                    "%s, line %" PRIu64 ": a checkpoint for another question begins", reader->path,
                    reader->line);
      reader->run_count = 0;
    } else if (sound && *line == 'u' && parse_record(line, plan, &record->outcome, &run_id)) {
      record->run = find_run(reader, run_id);
      record->path = reader->path;
      record->line = reader->line;
      *found = true;
      return NQ_OK;
    } else if (sound && *line == 'r' && parse_run(line, &run)) {
      if (!remember_run(reader, &run))
        return out_of_memory(error);
    } else {
      report_damage(reader);
    }
  }
  if (ferror(reader->stream))
    return read_failure(reader, error);
  if (reader->damaged_lines > MOST_WARNINGS)
    warn_caller(reader->options, "%s has %" PRIu64 " damaged lines in all", reader->path,
                reader->damaged_lines);
  return NQ_OK;
}
