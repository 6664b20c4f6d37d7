// nqueens count
#include "cli/result.h"
#include "cli/values.h"

#include <inttypes.h>

static ExitCode print_count_json(const Arguments *arguments, const nq_result *result) {
  const nq_options *options = &arguments->options;
  json_t *object = count_json(result);
  if (options->shards)
    extended(object, OBJECT(FIELD(options, shard), FIELD(options, shards)));
  if (options->parts)
    extended(object, json_pack("{si si}", "shard_part", (int)options->part, "shard_parts",
                               (int)options->parts));
  return print_json(object);
}

static void print_count_csv(const nq_result *result, bool first) {
  if (first)
    printf("n,count,sequence,engine,kernel,threads,units,seconds,complete,subtotal,constrained\n");
  printf("%d,", result->n);
  print_values(stdout, result->values, result->value_count);
  printf(",%s,%s,%s,%d,%" PRIu64 ",%.6f,%s,%s,%s\n", nq_sequence_name(result->sequence),
         nq_engine_name(result->engine), nq_kernel_name(result->kernel), result->threads,
         result->units, result->seconds, result->complete ? "true" : "false",
         result->complete ? "" : DECIMAL(result->subtotal), result->constrained ? "true" : "false");
}

static ExitCode print_result(const Arguments *arguments, const nq_result *result, bool finished,
                             bool range, bool first) {
  if (format_is(arguments, "json"))
    return print_count_json(arguments, result);
  if (format_is(arguments, "csv")) {
    print_count_csv(result, first);
  } else if (!result->complete) {
    if (finished) // a shard, or a part of one
      printf("partial %s\n", DECIMAL(result->subtotal));
  } else if (format_is(arguments, "bfile")) {
    print_bfile_lines(result);
  } else {
    if (range)
      printf("%d ", result->n);
    print_values(stdout, result->values, result->value_count);
    putchar('\n');
  }
  return flush_output();
}

static ExitCode note_stop(const nq_options *options, const nq_result *result, const char *cause) {
  return complain(EXIT_INCOMPLETE, "%s: %sn = %d is %.1f%% done; %s", cause,
                  options->parts    ? "this part of "
                  : options->shards ? "this shard of "
                                    : "",
                  options->n, 100 * result->shard_fraction,
                  options->checkpoint ? "the same command resumes it"
                                      : "--checkpoint would keep the work");
}

// A total that fails a check is printed all the same.
static ExitCode count_one(Arguments *arguments, bool range, bool first, nq_result *result) {
  nq_error error;
  const nq_status status = arguments->count(&arguments->options, result, &error);
  status_line(NULL);
  const bool stopped = status == NQ_INCOMPLETE || status == NQ_CANCELLED;
  if (status && !stopped && !result->complete)
    return report_status(status, &error);
  const ExitCode printed = print_result(arguments, result, !stopped, range, first);
  if (arguments->time)
    print_timing(result);
  const ExitCode code = stopped ? note_stop(&arguments->options, result,
                                            status == NQ_CANCELLED ? "interrupted" : error.message)
                                : note_checks(&result->checks, status, &error, arguments->time);
  return printed ? printed : code;
}

ExitCode run_count(Arguments *arguments) {
  nq_options *options = &arguments->options;
  Sizes sizes;
  ExitCode code = read_sizes(arguments, largest_size(options->sequence), true, &sizes);
  if (code)
    return code;
  if (options->checkpoint && sizes.first != sizes.last)
    return complain(EXIT_USAGE, "bad size '%s': a checkpoint holds one size",
                    arguments->operands.items[0]);
  options->skip = arguments->skips.items;
  options->skip_count = arguments->skips.count;
  const int offset = nq_sequence_offset(options->sequence);
  if (sizes.first < offset && sizes.last >= offset) {
    note("skipping n = %d: %s starts at n = %d", sizes.first, nq_sequence_name(options->sequence),
         offset);
    sizes.first = offset;
  }
  follow_progress(arguments, AS_USUAL);
  ExitCode worst = EXIT_DONE;
  for (options->n = sizes.first; options->n <= sizes.last; options->n++) {
    nq_result result = NQ_INIT(nq_result);
    code = count_one(arguments, sizes.range, options->n == sizes.first, &result);
    worst = worst ? worst : code;
    if (code && !(code == EXIT_NO && result.complete))
      break;
    const double seconds = result.seconds;
    if (options->time_limit > 0) // one limit for the whole range; 0 would mean none
      options->time_limit = options->time_limit > seconds ? options->time_limit - seconds : 1e-9;
  }
  return worst;
}
