// Help, the manual page and completion, against the one table of options.
#include "cli/table.h"
#include "support/shell.h"

// `line` is cut into words at its spaces, and the last is completed. _ stands for an empty one.
static Run complete(const char *line) {
  return shell("source <(nqueens help completion); COMP_WORDS=(nqueens %s); "
               "COMP_WORDS[-1]=${COMP_WORDS[-1]#_}; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
               "_nqueens; echo \"${COMPREPLY[*]}\"",
               line);
}

static bool has_option(const char *text, const char *name) {
  char dashed[64];
  const int length = snprintf(dashed, sizeof dashed, "--%s", name);
  for (const char *at = text; (at = strstr(at, dashed)); at++)
    if (strchr(" \n.", at[length]))
      return true;
  return false;
}

#define TYPESET "nqueens help man | groff -man -ww -Tascii -P-cbou"

Test(help, every_option_is_in_help_the_manual_and_completion) {
  expect_output(shell(TYPESET " 2>&1 > manual"), "");
  for (const Command *command = commands; command->name; command++) {
    char line[64];
    snprintf(line, sizeof line, "%s --", command->name);
    const Run places[] = {
        shell("nqueens %s --help", command->name), complete(line),
        shell("awk '/^   [a-z]/ { on = $1 == \"%s\" } /^[A-Z]/ { on = /DESCRIPTION/ } on' manual",
              command->name)};
    for (const Option *option = options; option->name; option++)
      for (size_t i = 0; i < 3 && option->commands & command->bit; i++)
        cr_expect(has_option(places[i].out, option->name), "no --%s from %s", option->name,
                  places[i].command);
  }
}

Test(help, completion_follows_the_command) {
  expect_output(complete("so"), "solve\n");
  expect_output(complete("8 --ch"), "--checkpoint\n");
  expect_output(complete("list 8 --ch"), "\n");
  expect_output(complete("--limit 3 list --format _"), "columns board matrix json\n");
  expect_output(complete("solve --format = s"), "svg\n");
  expect_output(complete("trace --format ="), "text dot\n");
  expect_output(complete("8 --engine b"), "bitmask backtrack\n");
  expect_output(complete("help m"), "merge man\n");
  expect_output(complete("8 --checkpoint _"), "\n"); // so bash offers files
  expect_output(complete("merge _"), "\n");
}
