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
      for (size_t i = 0; i < 3 && takes(command, option); i++)
        cr_expect(has_option(places[i].out, option->name), "no --%s from %s", option->name,
                  places[i].command);
  }
}

Test(help, the_options_name_only_commands_that_there_are) {
  for (const Option *option = options; option->name; option++) {
    char words[256], *rest = words;
    snprintf(words, sizeof words, "%s", option->commands ? option->commands : "help");
    for (const char *word; (word = strsep(&rest, " "));)
      cr_expect(find_command(word) || strcmp(word, FOR_LONG_RUNS) == 0, "--%s: '%s'", option->name,
                word);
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

Test(help, the_overview_leaves_long_runs_to_the_help_of_count) {
  const Run overview = shell("nqueens help");
  cr_expect(!strstr(overview.out, "--shard") && strstr(overview.out, "--place"), "%s",
            overview.out);
  expect_saying(shell("nqueens help count"), 0, "--shard");
}

// The pairing engine, whose units an estimate can count, begins at n = 33.
Test(help, a_command_takes_every_engine_and_sequence_that_it_offers) {
  const char *const asked[][2] = {{"count 5", "engine"},    {"count 5", "sequence"},
                                  {"estimate 5", "engine"}, {"estimate 5", "sequence"},
                                  {"verify 5", "engine"},   {"verify 5", "sequence"},
                                  {"list 5", "engine"},     {"bench 5 --repeat 1", "engine"}};
  for (size_t i = 0; i < sizeof asked / sizeof *asked; i++) {
    char line[64];
    snprintf(line, sizeof line, "%s --%s _", asked[i][0], asked[i][1]);
    const char *choices = complete(line).out;
    cr_expect_gt(strlen(choices), 20);
    expect_output(shell("for choice in %.*s; do words='%s'; "
                        "[[ $words$choice = estimate*@(quarter*|*of-2|A033148|A260318) ]] && "
                        "words='estimate 33'; "
                        "nqueens $words --%s $choice > /dev/null || echo $choice; done",
                        (int)strlen(choices) - 1, choices, asked[i][0], asked[i][1]),
                  "");
  }
}
