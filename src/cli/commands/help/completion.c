// Writes a completion script for bash. Where it offers nothing, bash offers file names.
#include "cli/table.h"

static void print_cases(const Command *command) {
  for (const Option *option = options; option->name; option++) {
    if (!takes(command, option) || !option->value)
      continue;
    printf("    '%s --%s') words='", command->name, option->name);
    print_choices(option, command, " ");
    printf("' ;;\n");
  }
  printf("    '%s '*) [[ $word == -* ]] && words='", command->name);
  for (const Option *option = options; option->name; option++)
    if (takes(command, option))
      printf(" --%s", option->name);
  printf("'%s ;;\n", command->run == run_help ? " || words=\"$commands man completion\"" : "");
}

void print_completion(void) {
  printf("# shellcheck shell=bash\n_nqueens() {\n  local commands='");
  for (const Command *command = commands; command->name; command++)
    printf(" %s", command->name);
  printf(" '\n"
         "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "  local command=count words='' typed\n"
         "  [[ $word == = ]] && word=\n"
         "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "  for typed in \"${COMP_WORDS[@]:1:COMP_CWORD - 1}\"; do\n"
         "    [[ $commands == *\" $typed \"* ]] && command=$typed && break\n"
         "  done\n"
         "  [[ $COMP_CWORD == 1 && $word != -* ]] && command=\n"
         "  case \"$command $before\" in\n"
         "    ' '*) words=$commands ;;\n");
  for (const Command *command = commands; command->name; command++)
    print_cases(command);
  printf("  esac\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _nqueens nqueens nqueens-mpi\n");
}
