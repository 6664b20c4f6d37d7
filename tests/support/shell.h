// Runs the built programs as a user would.
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
  int code; // 128 + the signal, if one ended it
  const char *out, *err;
  const char *command;
} Run;

// Runs a line of bash, with pipefail, in this test's own empty folder. The build is first on PATH,
// then its drivers and scripts/; $SOURCE is the checkout. The texts last until the test ends.
__attribute__((format(printf, 1, 2))) Run shell(const char *format, ...);

// The path of a file in that folder, which is removed when the test ends.
const char *scratch(const char *name);
void write_file(const char *name, const void *bytes, size_t length);

// It succeeded and printed exactly this.
void expect_output(Run run, const char *out);

// It ended with `code`, printed no result, and gave one line of error that holds `words`.
void expect_refusal(Run run, int code, const char *words);

// It ended with `code`, and its output or its error holds `words`.
void expect_saying(Run run, int code, const char *words);

// Parses the output, which must be one JSON value. It lasts until the test ends.
json_t *output_json(Run run);
const char *text_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);

#endif
