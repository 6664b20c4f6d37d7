// nqueens info, and the machine's description for other commands' reports.
#include "cli/result.h"

static json_t *kernels_json(void) {
  json_t *names = json_array();
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_available(kernel))
      append(names, json_string(nq_kernel_name(kernel)));
  return names;
}

json_t *machine_json(const nq_machine *machine) {
  return OBJECT({"version", json_string(nq_version())}, FIELD(machine, host),
                FIELD(machine, cpu_model), FIELD(machine, sockets), FIELD(machine, numa_nodes),
                FIELD(machine, l3_caches), FIELD(machine, cores), FIELD(machine, hardware_threads),
                FIELD(machine, core_kinds), FIELD(machine, usable_cores),
                FIELD(machine, usable_threads), FIELD(machine, default_threads),
                FIELD(machine, l1d_bytes), FIELD(machine, l2_bytes), FIELD(machine, l3_bytes),
                FIELD(machine, memory_bytes), FIELD(machine, cpu_quota), FIELD(machine, load),
                FIELD(machine, governor), {"kernels", kernels_json()}, FIELD(machine, compiler),
                FIELD(machine, flags));
}

void print_fact(const char *name, const char *text) {
  printf("%-18s", name);
  print_plain_text(stdout, text);
  putchar('\n');
}

void print_machine(const nq_machine *machine) {
  printf("version           %s\n", nq_version());
  print_fact("host", machine->host);
  print_fact("CPU", machine->cpu_model);
  printf("sockets           %d\n", machine->sockets);
  printf("NUMA nodes        %d\n", machine->numa_nodes);
  printf("cores             %d (%d usable)\n", machine->cores, machine->usable_cores);
  printf("hardware threads  %d (%d usable)\n", machine->hardware_threads, machine->usable_threads);
  printf("core kinds        %d\n", machine->core_kinds);
  printf("caches            L1d %s, L2 %s, L3 %s\n", in_bytes(machine->l1d_bytes).text,
         in_bytes(machine->l2_bytes).text, in_bytes(machine->l3_bytes).text);
  printf("free memory       %s\n", in_bytes(machine->memory_bytes).text);
  if (machine->cpu_quota > 0)
    printf("CPU quota         %.2f CPUs\n", machine->cpu_quota);
  else
    printf("CPU quota         none\n");
  print_fact("governor", machine->governor);
  printf("load              %.2f\n", machine->load);
  printf("default threads   %d\n", machine->default_threads);
  printf("kernels          ");
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_available(kernel))
      printf(" %s", nq_kernel_name(kernel));
  putchar('\n');
  print_fact("compiler", machine->compiler);
  print_fact("flags", machine->flags);
}

ExitCode run_info(Arguments *arguments) {
  nq_machine machine;
  nq_error error;
  const ExitCode code = report_status(nq_describe_machine(&machine, &error), &error);
  if (code || format_is(arguments, "json"))
    return code ? code : print_json(machine_json(&machine));
  print_machine(&machine);
  return EXIT_DONE;
}
