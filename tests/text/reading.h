// Reads text through the library, and compares the boards with a drawing of them.
#ifndef TEXT_READING_H
#define TEXT_READING_H

#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

enum { ROOM = 4096 };

// Writes each board as its rows with slashes between, and a space after.
static inline int draw(const nq_position *position, void *context) {
  const int n = position->n;
  char *grid = (char *)context + strlen(context);
  cr_assert_lt(strlen(context) + (size_t)(n * (n + 1)), ROOM);
  for (int at = 0; at < n * (n + 1); at++)
    grid[at] = (char)(at % (n + 1) < n ? '.' : at < n * n + n - 1 ? '/' : ' ');
  for (size_t i = 0; i < position->queen_count; i++)
    grid[(position->queens[i].row - 1) * (n + 1) + position->queens[i].column - 1] = 'Q';
  for (size_t i = 0; i < position->blocked_count; i++)
    grid[(position->blocked[i].row - 1) * (n + 1) + position->blocked[i].column - 1] = 'x';
  return 0;
}

static inline FILE *stream_of(const char *bytes, size_t length) {
  FILE *stream = tmpfile();
  cr_assert_not_null(stream);
  cr_assert_eq(fwrite(bytes, 1, length, stream), length);
  rewind(stream);
  return stream;
}

static inline void expect_bytes(const char *bytes, size_t length, nq_status wanted,
                                const char *result) {
  char drawn[ROOM] = "";
  nq_error error = {""};
  FILE *stream = stream_of(bytes, length);
  const nq_status status = nq_read_positions(stream, draw, drawn, &error);
  fclose(stream);
  const bool holds = wanted ? strstr(error.message, result) != NULL : strcmp(drawn, result) == 0;
  cr_expect(status == wanted && holds, "%s\nwanted: %s\ngot: %s%s", bytes, result, drawn,
            error.message);
}

static inline void expect_boards(const char *text, const char *boards) {
  expect_bytes(text, strlen(text), NQ_OK, boards);
}

#define FIRST ".Q../...Q/Q.../..Q. "
#define SECOND "..Q./Q.../...Q/.Q.. "
#define FIRST_GRID ".Q..\n...Q\nQ...\n..Q.\n"
#define SECOND_GRID "..Q.\nQ...\n...Q\n.Q..\n"

static inline void expect_refused(const char *text, const char *words) {
  expect_bytes(text, strlen(text), NQ_INVALID, words);
}

#endif
