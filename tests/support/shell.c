#include "support/shell.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Criterion gives each test its own process, so these are one test's.
static char folder[] = "/tmp/nqueens-test-XXXXXX";
static bool folder_made;

typedef struct Kept {
  struct Kept *next;
  void *memory;
} Kept;

static Kept *kept; // what the test was handed stays reachable, so it is no leak

static void *keep(void *memory) {
  Kept *entry = malloc(sizeof *entry);
  if (!entry || !memory)
    abort();
  *entry = (Kept){kept, memory};
  kept = entry;
  return memory;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
  (void)facts, (void)kind, (void)walk;
  return remove(path);
}

static void remove_folder(void) {
  nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch(const char *name) {
  if (!folder_made) {
    cr_assert_not_null(mkdtemp(folder));
    atexit(remove_folder);
    folder_made = true;
  }
  char *path = NULL;
  cr_assert_geq(asprintf(&path, "%s/%s", folder, name), 0);
  return keep(path);
}

void write_file(const char *name, const void *bytes, size_t length) {
  FILE *file = fopen(scratch(name), "wb");
  cr_assert_not_null(file);
  cr_assert_eq(fwrite(bytes, 1, length, file), length);
  cr_assert_eq(fclose(file), 0);
}

static const char *contents(FILE *file) {
  fseek(file, 0, SEEK_END);
  const size_t length = (size_t)ftell(file);
  char *text = keep(calloc(length + 1, 1));
  rewind(file);
  cr_assert_eq(fread(text, 1, length, file), length);
  fclose(file);
  return text;
}

Run shell(const char *format, ...) {
  char *command = NULL, *script = NULL;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&command, format, arguments);
  va_end(arguments);
  cr_assert_geq(length, 0);
  // BXFI_MAP would tell a program that links Criterion that it is one of this run's workers.
  cr_assert_geq(asprintf(&script,
                         "set -o pipefail; unset BXFI_MAP OMP_NUM_THREADS; SOURCE='%s' BUILD='%s'\n"
                         "PATH=$BUILD:$BUILD/drivers:$SOURCE/scripts:$PATH; cd '%s' || exit 99\n%s",
                         SOURCE_DIR, BUILD_DIR, scratch(""), command),
                0);
  FILE *out = tmpfile(), *err = tmpfile();
  cr_assert(out && err);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
  signal(SIGINT, SIG_DFL); // a run in the background ignores it, and its commands would too
  pid_t child = 0;
  char bash[] = "bash", option[] = "-c";
  cr_assert_eq(
      posix_spawnp(&child, bash, &actions, NULL, (char *[]){bash, option, script, NULL}, environ),
      0);
  posix_spawn_file_actions_destroy(&actions);
  free(script);
  int status = 0;
  cr_assert_eq(waitpid(child, &status, 0), child);
  return (Run){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), contents(out),
               contents(err), keep(command)};
}

static void expect_that(bool holds, Run run, int code, const char *wanted) {
  cr_expect(holds && run.code == code,
            "%s\nwanted code %d and: %.2000s\ngot code %d, output: %.2000s\nerror: %.2000s",
            run.command, code, wanted, run.code, run.out, run.err);
}

void expect_output(Run run, const char *out) {
  expect_that(strcmp(run.out, out) == 0, run, 0, out);
}

void expect_refusal(Run run, int code, const char *words) {
  const char *newline = strchr(run.err, '\n');
  expect_that(!*run.out && newline && !newline[1] && strstr(run.err, words), run, code, words);
}

void expect_saying(Run run, int code, const char *words) {
  expect_that(strstr(run.out, words) || strstr(run.err, words), run, code, words);
}

json_t *output_json(Run run) {
  json_t *value = json_loads(run.out, 0, NULL);
  cr_assert_not_null(value, "%s\ngave no JSON: %.2000s\nerror: %s", run.command, run.out, run.err);
  return keep(value);
}

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  cr_assert_not_null(text, "no string at '%s'", key);
  return text;
}

double number_at(const json_t *object, const char *key) {
  const json_t *number = json_object_get(object, key);
  cr_assert(json_is_number(number), "no number at '%s'", key);
  return json_number_value(number);
}
