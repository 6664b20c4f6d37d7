// Runs gnuplot. No shell and no file's name comes near it, and it reads no settings of the user's.
#include "cli/commands/plot/plot.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool is_picture(const char *path) {
  return has_extension(path, "svg") || has_extension(path, "png");
}

// Without reports, this tries the terminal alone.
static void print_script(FILE *script, const json_t *reports, bool svg) {
  fprintf(script,
          "set encoding utf8\nset terminal %s size %d,%d noenhanced background 'white' %s\n",
          svg ? "svg" : "pngcairo", PICTURE_WIDTH, picture_height(reports),
          svg ? "dynamic font 'sans-serif,13'" : "font 'sans-serif,10'");
  if (reports)
    print_layout(script, reports);
}

// Returns 0 or an errno.
static int start_gnuplot(int input, int output, pid_t *child) {
  posix_spawn_file_actions_t actions;
  int problem = posix_spawn_file_actions_init(&actions);
  if (problem)
    return problem;
  char program[] = "gnuplot", no_settings[] = "-d";
  problem = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  if (!problem)
    problem = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (!problem)
    problem = posix_spawnp(child, program, &actions, NULL, (char *[]){program, no_settings, NULL},
                           environ);
  posix_spawn_file_actions_destroy(&actions);
  return problem;
}

// The picture comes through a pipe, because gnuplot does not notice a write that fails.
static ExitCode run_gnuplot(FILE *script, FILE *stream) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return complain(EXIT_SYSTEM, "cannot run gnuplot: %s", strerror(errno));
  pid_t child = 0;
  const int problem = start_gnuplot(fileno(script), ends[1], &child);
  close(ends[1]);
  char bytes[BUFSIZ];
  ssize_t length = 0;
  while ((length = read(ends[0], bytes, sizeof bytes)) > 0)
    if (stream)
      fwrite(bytes, 1, (size_t)length, stream);
  close(ends[0]);
  if (problem)
    return complain(EXIT_SYSTEM, "cannot run gnuplot, which Debian has as gnuplot-nox: %s",
                    strerror(problem));
  int status = 0;
  if (waitpid(child, &status, 0) < 0 || status != 0 || length < 0)
    return complain(EXIT_SYSTEM, "gnuplot failed");
  return EXIT_DONE;
}

static ExitCode write_picture(FILE *stream, const json_t *reports, bool svg) {
  FILE *script = tmpfile();
  if (script)
    print_script(script, reports, svg);
  const ExitCode code =
      script && fseek(script, 0, SEEK_SET) == 0 && !ferror(script)
          ? run_gnuplot(script, stream)
          : complain(EXIT_SYSTEM, "cannot write a temporary file: %s", strerror(errno));
  if (script)
    fclose(script);
  return code;
}

ExitCode check_gnuplot(const char *path) {
  return write_picture(NULL, NULL, has_extension(path, "svg"));
}

ExitCode draw_reports(const json_t *reports, const char *path) {
  Output output;
  const ExitCode code = open_output(path, &output);
  return code ? code
              : close_output(&output,
                             write_picture(output.stream, reports, has_extension(path, "svg")));
}
