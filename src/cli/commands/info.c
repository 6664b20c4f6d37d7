// nqueens info
#include "cli/machine.h"

ExitCode run_info(Arguments *arguments) {
  if (arguments->operands.count)
    return complain(EXIT_USAGE, "unexpected argument '%s': info takes none",
                    arguments->operands.items[0]);
  nq_machine machine = NQ_INIT(nq_machine);
  nq_error error;
  ExitCode code = report_status(nq_describe_machine(&machine, &error), &error);
  if (code)
    return code;
  if (format_is(arguments, "json"))
    return print_json(machine_json(&machine));
  print_machine(&machine);
  return EXIT_DONE;
}
