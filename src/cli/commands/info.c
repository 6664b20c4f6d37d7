// nqueens info, and the machine's description for other commands' reports.
#include "cli/result.h"
#include "cli/safe_text.h"

static json_t *kernels_json(void) {
  json_t *names = json_array();
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_available(kernel))
      names = appended(names, json_string(nq_kernel_name(kernel)));
  return names;
}

json_t *machine_json(const nq_machine *machine) {
  // clang-format off
  return json_pack("{ss so so si si si si si si si si si sI sI sI sI sf sf so so so so}",
      "version", nq_version(),
      "host", json_text(machine->host),
      "cpu_model", json_text(machine->cpu_model),
      "sockets", machine->sockets,
      "numa_nodes", machine->numa_nodes,
      "l3_caches", machine->l3_caches,
      "cores", machine->cores,
      "hardware_threads", machine->hardware_threads,
      "core_kinds", machine->core_kinds,
      "usable_cores", machine->usable_cores,
      "usable_threads", machine->usable_threads,
      "default_threads", machine->default_threads,
      "l1d_bytes", (json_int_t)machine->l1d_bytes,
      "l2_bytes", (json_int_t)machine->l2_bytes,
      "l3_bytes", (json_int_t)machine->l3_bytes,
      "memory_bytes", (json_int_t)machine->memory_bytes,
      "cpu_quota", machine->cpu_quota,
      "load", machine->load,
      "governor", json_text(machine->governor),
      "kernels", kernels_json(),
      "compiler", json_text(machine->compiler),
      "flags", json_text(machine->flags));
  // clang-format on
}

void print_fact(const char *name, const char *text) {
  printf("%-18s", name);
  print_plain_text(stdout, text);
  putchar('\n');
}

void print_machine(const nq_machine *machine) {
  char l1[SHORT_TEXT], l2[SHORT_TEXT], l3[SHORT_TEXT], memory[SHORT_TEXT];
  printf("version           %s\n", nq_version());
  print_fact("host", machine->host);
  print_fact("CPU", machine->cpu_model);
  printf("sockets           %d\n", machine->sockets);
  printf("NUMA nodes        %d\n", machine->numa_nodes);
  printf("cores             %d (%d usable)\n", machine->cores, machine->usable_cores);
  printf("hardware threads  %d (%d usable)\n", machine->hardware_threads, machine->usable_threads);
  printf("core kinds        %d\n", machine->core_kinds);
  printf("caches            L1d %s, L2 %s, L3 %s\n", format_bytes(machine->l1d_bytes, l1),
         format_bytes(machine->l2_bytes, l2), format_bytes(machine->l3_bytes, l3));
  printf("free memory       %s\n", format_bytes(machine->memory_bytes, memory));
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
