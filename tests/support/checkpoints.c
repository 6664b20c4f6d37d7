#include "support/checkpoints.h"

#include <stdlib.h>
#include <zlib.h>

#define OPTIONS(...)                                                                               \
  { .threads = 1, __VA_ARGS__ }

static const nq_board corner_queen = {.queens[9] = 1};

// The answers are from the OEIS: A000170, A002562, A059963 (also for the corner) and A319284.
const Asked QUESTIONS[QUESTION_COUNT] = {
    {"9 --engine bitmask", "352\n", OPTIONS(.n = 9, .engine = NQ_ENGINE_BITMASK)},
    {"12 --engine checkerboard --unit-version 1", "14200\n",
     OPTIONS(.n = 12, .engine = NQ_ENGINE_CHECKERBOARD, .unit_version = 1)},
    {"9 --unique", "46\n", OPTIONS(.n = 9, .sequence = NQ_SEQUENCE_UNIQUE)},
    {"12 --unique --engine checkerboard --unit-version 1", "1787\n",
     OPTIONS(.n = 12, .sequence = NQ_SEQUENCE_UNIQUE, .engine = NQ_ENGINE_CHECKERBOARD,
             .unit_version = 1)},
    {"8 --sequence A059963", "4 8 16 18 18 16 8 4\n",
     OPTIONS(.n = 8, .sequence = NQ_SEQUENCE_BY_FIRST_COLUMN)},
    {"8 --sequence A319284", "1 8 42 140 344 568 550 312 92\n",
     OPTIONS(.n = 8, .sequence = NQ_SEQUENCE_TREE_LEVELS)},
    {"10 --place 10,1", "64\n", OPTIONS(.n = 10, .board = &corner_queen)},
    {"11 --engine checkerboard", "2680\n", OPTIONS(.n = 11, .engine = NQ_ENGINE_CHECKERBOARD)},
};

void make_starts_quick(void) {
  setenv("HWLOC_SYNTHETIC", "core:1 pu:1", 1);
  setenv("HWLOC_PLUGINS_PATH", "/nonexistent", 1);
}

void note_warning(const char *message, void *context) {
  Warnings *warnings = context;
  warnings->count++;
  snprintf(warnings->last, sizeof warnings->last, "%s", message);
}

bool has_answer(const nq_result *result, const char *answer) {
  char text[NQ_MAX_VALUES * NQ_DIGITS + 1] = "", digits[NQ_DIGITS];
  for (int i = 0; i < result->value_count; i++)
    snprintf(text + strlen(text), NQ_DIGITS + 1, "%s%c", nq_format(result->values[i], digits),
             i + 1 < result->value_count ? ' ' : '\n');
  return result->complete && strcmp(text, answer) == 0;
}

long count_records(const char *name) {
  return strtol(shell("grep -ac '^unit ' %s", name).out, NULL, 10);
}

void forge(const char *from, const char *sed_script, const char *to) {
  const Run edit = shell("sed -E -e 's/ [^ ]*$//' -e '%s' %s", sed_script, from);
  cr_assert_eq(edit.code, 0, "%s", edit.err);
  FILE *file = fopen(scratch(to), "w");
  cr_assert_not_null(file);
  uLong header_crc = 0;
  for (const char *line = edit.out; *line; line = strchr(line, '\n') + 1) {
    const int length = (int)strcspn(line, "\n");
    const uLong crc = crc32(header_crc, (const Bytef *)line, (uInt)length);
    fprintf(file, "%.*s %08lx\n", length, line, crc);
    if (line == edit.out)
      header_crc = crc;
  }
  cr_assert_eq(fclose(file), 0);
}
