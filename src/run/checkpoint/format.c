#include "run/checkpoint/format.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zlib.h>

enum {
  SEAL_LENGTH = 9,     // a space and eight hexadecimal digits
  WIDEST_SUBTOTAL = 96 // bits; far past any real one, and too narrow for a sum of them to wrap
};

uint32_t line_crc(uint32_t from, const char *body) {
  return (uint32_t)crc32(from, (const Bytef *)body, (uInt)strlen(body));
}

size_t seal_line(uint32_t from, char body[LONGEST_LINE]) {
  const size_t length = strlen(body);
  snprintf(body + length, LONGEST_LINE - length, " %08" PRIx32 "\n", line_crc(from, body));
  return length + SEAL_LENGTH + 1;
}

bool unseal_line(uint32_t from, char *line) {
  const size_t length = strlen(line);
  if (length <= SEAL_LENGTH)
    return false;
  char *seal = line + length - SEAL_LENGTH;
  bool sound = *seal == ' ';
  *seal = '\0';
  uint32_t crc = line_crc(from, line);
  for (int place = SEAL_LENGTH - 1; place > 0; place--, crc >>= 4)
    sound &= seal[place] == "0123456789abcdef"[crc % 16];
  return sound;
}

// Keeps a field to printable ASCII from `least` on, so that it cannot break its line.
static void make_plain(char *text, char least) {
  for (; *text; text++)
    if ((unsigned char)*text > '~' || *text < least)
      *text = '_';
}

void run_line_here(RunLine *run, const Team *team, Shard shard) {
  *run = (RunLine){.shard = shard.count ? shard : (Shard){1, 1}, .version = NQ_VERSION};
  name_this_host(run->host, sizeof run->host);
  snprintf(run->kernel, sizeof run->kernel, "%s", nq_kernel_name(team->tuning.kernel));
  const char *cpu = team->topology.facts.cpu_model;
  snprintf(run->cpu, sizeof run->cpu, "%s", *cpu ? cpu : "unknown");
  const time_t now = time(NULL);
  struct tm utc;
  if (!gmtime_r(&now, &utc) || !strftime(run->start, sizeof run->start, START_FORMAT, &utc))
    snprintf(run->start, sizeof run->start, "unknown");
  make_plain(run->host, '!');
  make_plain(run->cpu, ' ');
}

const char *nq_audit_method_name(nq_audit_method method) {
  static const char *const names[] = {[NQ_AUDIT_PLAIN] = "plain", [NQ_AUDIT_RERUN] = "rerun"};
  return (size_t)method < COUNT_OF(names) ? names[method] : NULL;
}

const char *term_that_differs(const AuditTerms *a, const AuditTerms *b) {
  if (a->method != b->method)
    return "method";
  if (a->sample != b->sample)
    return "size of sample";
  if (strcmp(a->host, b->host) != 0)
    return "choice of host";
  return a->seed != b->seed ? "seed" : NULL;
}

void format_header(const Plan *plan, const AuditTerms *terms, char body[LONGEST_LINE]) {
  const Question *question = &plan->question;
  *body = '\0';
  add_text(body, LONGEST_LINE, "%s%d n=%d sequence=%s board=%s",
           terms ? AUDIT_MAGIC : CHECKPOINT_MAGIC, FORMAT_VERSION, question->board.n,
           nq_sequence_name(question->sequence), question->board.restricted ? "" : "empty");
  for (int row = 0; question->board.restricted && row < question->board.n; row++)
    add_text(body, LONGEST_LINE, "%s%" PRIx32, row ? "," : "", question->board.allowed[row]);
  add_text(body, LONGEST_LINE, " engine=%s units=", nq_engine_name(question->engine));
  for (int i = 0; i < plan->section_count; i++)
    add_text(body, LONGEST_LINE, "%s%s/%d/%" PRIu64, i ? "," : "", plan->sections[i].engine->name,
             plan->sections[i].engine->unit_version, plan->sections[i].split.units);
  if (terms)
    add_text(body, LONGEST_LINE, " method=%s seed=%" PRIu64 " sample=%" PRIu64 "%s%s",
             nq_audit_method_name(terms->method), terms->seed, terms->sample,
             *terms->host ? " host=" : "", terms->host);
}

uint32_t plan_crc(const Plan *plan) {
  char header[LONGEST_LINE];
  format_header(plan, NULL, header);
  return line_crc(0, header);
}

void format_run(const RunLine *run, char body[LONGEST_LINE]) {
  snprintf(body, LONGEST_LINE,
           "run %" PRIu32 " host=%s kernel=%s version=%s start=%s shard=%" PRIu32 "/%" PRIu32
           " cpu=%s",
           run->id, run->host, run->kernel, run->version, run->start, run->shard.index,
           run->shard.count, run->cpu);
}

// Seconds are written through integers, because a caller's locale may have a decimal comma.
void format_record(const Plan *plan, const Outcome *outcome, uint32_t run,
                   char body[LONGEST_LINE]) {
  const uint64_t micros = (uint64_t)(outcome->seconds * 1e6 + 0.5); // NOLINT(*-roundings): >= 0
  snprintf(body, LONGEST_LINE, "unit %" PRIu64, outcome->unit);
  for (int i = 0; i < plan_section(plan, outcome->unit)->width; i++)
    add_text(body, LONGEST_LINE, "%c%s", i ? ',' : ' ',
             DECIMAL(to_halves(outcome->yield.counts.value[i])));
  add_text(body, LONGEST_LINE, " %" PRIu32 " %" PRIu64 ".%06" PRIu64, run, micros / 1000000,
           micros % 1000000);
}

// Cuts off the next field, up to `end`, and returns what follows its `label`, or NULL.
static char *take_field(char **rest, const char *label, char end) {
  char *field = *rest;
  if (!field)
    return NULL;
  char *past = strchrnul(field, end);
  *rest = *past ? past + 1 : NULL;
  *past = '\0';
  return strncmp(field, label, strlen(label)) == 0 ? field + strlen(label) : NULL;
}

static bool take_number(char **rest, const char *label, char end, uint64_t most, uint64_t *number) {
  nq_uint128 wide = {0};
  const bool read = nq_parse(take_field(rest, label, end), &wide) == NQ_OK;
  *number = wide.low;
  return read && !wide.high && wide.low <= most;
}

static bool take_text(char **rest, const char *label, char end, char *text, size_t room) {
  const char *field = take_field(rest, label, end);
  if (!field || !*field || strlen(field) >= room)
    return false;
  memcpy(text, field, strlen(field) + 1);
  make_plain(text, ' ');
  return true;
}

static bool parse_board(char *masks, Constraints *board) {
  if (strcmp(masks, "empty") == 0)
    return true;
  if (board->n > NQ_MAX_N)
    return false;
  board->restricted = true;
  for (int row = 0; row < board->n; row++) {
    const char *mask = strsep(&masks, ",");
    if (!mask)
      return false;
    board->allowed[row] &= (uint32_t)strtoul(mask, NULL, 16);
  }
  return true;
}

static bool parse_versions(char *parts, Question *question) {
  for (int i = 0; parts && i < NQ_MAX_PARTS; i++) {
    char *part = strsep(&parts, ",");
    uint64_t version = 0;
    if (!take_field(&part, "", '/') || !take_number(&part, "", '/', INT32_MAX, &version))
      return false;
    question->unit_versions[i] = (int)version;
  }
  return true;
}

// This need not be strict: the caller writes the header afresh from the question, and compares.
bool parse_header(const char *body, Question *question) {
  char copy[LONGEST_LINE], *rest = copy;
  snprintf(copy, sizeof copy, "%s", body);
  strsep(&rest, " ");
  uint64_t version = 0, n = 0;
  if (!take_number(&rest, "", ' ', FORMAT_VERSION, &version) ||
      !take_number(&rest, "n=", ' ', WIDEST_BOARD, &n))
    return false;
  const char *sequence = take_field(&rest, "sequence=", ' ');
  char *board = take_field(&rest, "board=", ' ');
  const char *engine = take_field(&rest, "engine=", ' '), *name = NULL;
  if (!sequence || !board || !engine)
    return false;
  *question = (Question){.engine = NQ_ENGINE_BITMASK};
  while ((name = nq_sequence_name(question->sequence)) && strcmp(name, sequence) != 0)
    question->sequence++;
  while (name && (name = nq_engine_name(question->engine)) && strcmp(name, engine) != 0)
    question->engine++;
  return name && constraints_make_wide((int)n, NULL, &question->board, NULL) == NQ_OK &&
         parse_board(board, &question->board) &&
         parse_versions(take_field(&rest, "units=", ' '), question);
}

bool parse_terms(const char *body, AuditTerms *terms) {
  char copy[LONGEST_LINE];
  snprintf(copy, sizeof copy, "%s", body);
  char *rest = strstr(copy, "method=");
  const char *method = take_field(&rest, "method=", ' '), *name = NULL;
  *terms = (AuditTerms){0};
  while (method && (name = nq_audit_method_name(terms->method)) && strcmp(name, method) != 0)
    terms->method++;
  return name && take_number(&rest, "seed=", ' ', UINT64_MAX, &terms->seed) &&
         take_number(&rest, "sample=", ' ', UINT64_MAX, &terms->sample) &&
         (!rest || take_text(&rest, "host=", ' ', terms->host, sizeof terms->host));
}

bool parse_run(char *body, RunLine *run) {
  uint64_t id = 0, shard = 0, shards = 0;
  *run = (RunLine){0};
  const char *word = take_field(&body, "run", ' ');
  const bool read = word && !*word && take_number(&body, "", ' ', MOST_RUNS, &id) &&
                    take_text(&body, "host=", ' ', run->host, sizeof run->host) &&
                    take_text(&body, "kernel=", ' ', run->kernel, sizeof run->kernel) &&
                    take_text(&body, "version=", ' ', run->version, sizeof run->version) &&
                    take_text(&body, "start=", ' ', run->start, sizeof run->start) &&
                    take_number(&body, "shard=", '/', NQ_MAX_SHARDS, &shard) &&
                    take_number(&body, "", ' ', NQ_MAX_SHARDS, &shards) &&
                    take_text(&body, "cpu=", '\0', run->cpu, sizeof run->cpu);
  run->id = (uint32_t)id;
  run->shard = (Shard){(uint32_t)shard, (uint32_t)shards};
  return read && id != UNKNOWN_RUN && shard >= 1 && shard <= shards;
}

bool parse_record(char *body, const Plan *plan, Outcome *outcome, uint32_t *run) {
  const char *word = take_field(&body, "unit", ' ');
  if (!word || *word || !take_number(&body, "", ' ', UINT64_MAX, &outcome->unit) ||
      outcome->unit >= plan->units)
    return false;
  char *subtotals = take_field(&body, "", ' ');
  for (int i = 0; i < plan_section(plan, outcome->unit)->width; i++) {
    nq_uint128 subtotal;
    if (nq_parse(take_field(&subtotals, "", ','), &subtotal) != NQ_OK ||
        from_halves(subtotal) >> WIDEST_SUBTOTAL)
      return false;
    outcome->yield.counts.value[i] = from_halves(subtotal);
  }
  uint64_t id = 0, seconds = 0, micros = 0;
  const bool read = !subtotals && take_number(&body, "", ' ', MOST_RUNS, &id) &&
                    take_number(&body, "", '.', UINT32_MAX, &seconds) && body &&
                    strlen(body) == 6 && take_number(&body, "", '\0', UINT32_MAX, &micros);
  *run = (uint32_t)id;
  outcome->seconds = (double)seconds + (double)micros / 1e6;
  return read;
}
