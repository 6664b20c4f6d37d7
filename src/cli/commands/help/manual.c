// Writes the manual page, in roff.
#include "cli/output.h"
#include "cli/table.h"

// A bare hyphen may be typeset as a dash, which cannot be pasted into a shell.
static void print_roff(const char *before, const char *text, const char *after) {
  fputs(before, stdout);
  for (; *text; text++)
    printf("%s%c", *text == '-' ? "\\" : "", *text);
  fputs(after, stdout);
}

static void print_command(const Command *command) {
  printf(".SS \"%s %s\"\n%s.\n", command->name, command->operands, command->summary);
  for (const Option *option = options; option->name; option++) {
    if (!takes(command, option) || !option->commands)
      continue;
    printf(".TP\n");
    if (option->letter)
      printf("\\fB\\-%c\\fR, ", option->letter);
    print_roff("\\fB\\-\\-", option->name, "\\fR");
    print_roff(" \\fI", option->value ? option->value : "", "\\fR\n");
    print_roff("", option->help, ".\n");
    if (option->choices) {
      printf("One of: ");
      print_choices(option, command, ", ");
      printf(".\n");
    }
  }
  printf(".PP\n.RS\n.EX\n");
  for (const char *const *example = command->examples; *example; example++)
    print_roff("nqueens ", *example, "\n");
  printf(".EE\n.RE\n");
}

void print_manual(void) {
  printf(".TH NQUEENS 1 \"\" \"nqueens %s\" \"User Commands\"\n.ad l\n.nh\n.nr HY 0\n"
         ".SH NAME\nnqueens \\- count, list and check solutions of the n-queens problem\n"
         ".SH SYNOPSIS\n.B nqueens\nN|A..B [OPTION...]\n.br\n"
         ".B nqueens\nCOMMAND [ARGUMENT...] [OPTION...]\n.br\n"
         ".B mpirun nqueens\\-mpi\nN [OPTION...]\n"
         ".SH DESCRIPTION\nResults go to standard output; progress, warnings and errors go to\n"
         "standard error. Rows and columns count from 1, with row 1 at the top. Every command\n"
         "takes \\fB\\-h\\fR, \\fB\\-\\-help\\fR and \\fB\\-\\-version\\fR. After SIGINT or\n"
         "SIGTERM a count saves its finished units and dies by that signal.\n"
         ".PP\n.B nqueens\\-mpi\nruns one count across machines, with the options of count.\n"
         ".SH COMMANDS\n",
         nq_version());
  for (const Command *command = commands; command->name; command++)
    print_command(command);
  printf(".SH SEQUENCES\n");
  for (nq_sequence each = NQ_SEQUENCE_ALL; nq_sequence_name(each); each++) {
    print_roff(".TP\n.B ", nq_sequence_word(each), ", ");
    printf("%s\n%s.\n", nq_sequence_name(each), nq_sequence_meaning(each));
  }
  printf(".SH ENVIRONMENT\n.TP\n.B OMP_NUM_THREADS\nThe default number of threads.\n"
         ".TP\n.B OMP_PROC_BIND, OMP_PLACES\nIf set, OpenMP places the threads.\n"
         ".SH \"EXIT STATUS\"\n");
  for (int code = 0; exit_code_meanings[code]; code++)
    printf(".TP\n.B %d\n%s.\n", code, exit_code_meanings[code]);
  printf(
      ".SH \"SEE ALSO\"\nThe full manual is installed in \\fIshare/doc/nqueens\\fR, and the batch\n"
      "scripts for Slurm in \\fIshare/nqueens/slurm\\fR. \\fInqueens.h\\fR describes the "
      "library.\n");
}
