// nqueens verify
#include "cli/commands/verify/verify.h"
#include "cli/result.h"
#include "cli/values.h"

#include <string.h>

typedef struct {
  Arguments *arguments;
  const BFile *against; // NULL for the library's table
  const Sizes *sizes;   // NULL if none were given
  bool every_sequence;
  int lines, tally[VERDICTS];
} Verification;

// An engine that cannot count the sequence has auto's answer, and the count itself refuses it.
static nq_ability ability_of(const nq_options *options) {
  nq_ability ability = NQ_INIT(nq_ability);
  if (!nq_describe_ability(options->sequence, options->engine, &ability))
    nq_describe_ability(options->sequence, NQ_ENGINE_AUTO, &ability);
  return ability;
}

static bool look_up(const Verification *run, nq_sequence sequence, int n, nq_reference *expected) {
  nq_reference found = NQ_INIT(nq_reference);
  const bool known = run->against ? bfile_lookup(run->against, sequence, n, &found)
                                  : nq_published(sequence, n, &found);
  if (known)
    *expected = found;
  return known;
}

static ExitCode record(Verification *run, const Comparison *comparison) {
  run->tally[comparison->verdict]++;
  return print_comparison(run->arguments, comparison, run->lines++ == 0);
}

// A mismatch is recorded, and is no reason to stop.
static ExitCode compute_and_compare(Verification *run, nq_options options, Comparison *comparison) {
  double *time_limit = &run->arguments->options.time_limit;
  nq_result result = NQ_INIT(nq_result);
  nq_error error;
  options.time_limit = *time_limit;
  const nq_status status = run->arguments->count(&options, &result, &error);
  status_line(NULL);
  if (*time_limit > 0) // one limit for the whole run; 0 would mean none
    *time_limit = *time_limit > result.seconds ? *time_limit - result.seconds : 1e-9;
  // A total that fails the library's own checks is compared like any other.
  const ExitCode code = result.complete ? EXIT_DONE : report_status(status, &error);
  if (code && code != EXIT_NO)
    return code;
  comparison->verdict =
      code ? VERDICT_MISMATCH : compare_values(&result, &comparison->expected, NULL);
  if (!code)
    comparison->result = result;
  if (!code && run->arguments->time)
    print_timing(&result);
  return record(run, comparison);
}

// One sequence, on one engine and kernel, over the sizes.
static ExitCode verify_sizes(Verification *run, nq_options options) {
  const char *name = nq_sequence_name(options.sequence);
  const int offset = nq_sequence_offset(options.sequence);
  const Sizes sizes =
      run->sizes ? *run->sizes : (Sizes){offset, ability_of(&options).quick_n, true};
  if (sizes.last < offset && !run->every_sequence)
    return complain(EXIT_USAGE, "%s has no term for n = %d: it starts at n = %d", name, sizes.last,
                    offset);
  if (sizes.first < offset)
    note("skipping n = %d: %s starts at n = %d", sizes.first, name, offset);
  if (format_is(run->arguments, "bfile") && (run->every_sequence || !run->sizes))
    printf("# %s\n", name);
  ExitCode code = EXIT_DONE;
  for (int n = sizes.first < offset ? offset : sizes.first; n <= sizes.last && !code; n++) {
    Comparison comparison = {VERDICT_UNCHECKED, {.n = n, .sequence = options.sequence}, {0}};
    options.n = n;
    if (look_up(run, options.sequence, n, &comparison.expected)) {
      code = compute_and_compare(run, options, &comparison);
    } else if (run->every_sequence) { // which asks for what is published, and no more
      note("skipping %s from n = %d: the table has no values there", name, n);
      break;
    } else if (run->sizes) {
      code = record(run, &comparison);
    }
  }
  return code;
}

static ExitCode verify_kernels(Verification *run, nq_options options) {
  const nq_ability ability = ability_of(&options);
  if (!ability.has_vectors || ability.derived || options.kernel != NQ_KERNEL_AUTO)
    return verify_sizes(run, options);
  ExitCode code = EXIT_DONE;
  for (options.kernel = NQ_KERNEL_SCALAR; nq_kernel_name(options.kernel) && !code; options.kernel++)
    if (nq_kernel_available(options.kernel))
      code = verify_sizes(run, options);
  return code;
}

// The self-test, with neither sizes nor a file, tries each engine and kernel that is left open.
static ExitCode verify_sequence(Verification *run, nq_sequence sequence) {
  nq_options options = run->arguments->options;
  options.sequence = sequence;
  if (run->every_sequence && !nq_describe_ability(sequence, options.engine, &(nq_ability){0}))
    options.engine = NQ_ENGINE_AUTO;
  if (run->sizes || run->against)
    return verify_sizes(run, options);
  if (sequence != NQ_SEQUENCE_ALL || options.engine != NQ_ENGINE_AUTO)
    return verify_kernels(run, options);
  ExitCode code = EXIT_DONE;
  for (options.engine = NQ_ENGINE_BITMASK; nq_engine_name(options.engine) && !code;
       options.engine++)
    code = verify_kernels(run, options);
  return code;
}

// What was too large to compute is held against the table. Only a difference gets a line.
static ExitCode look_up_the_rest(Verification *run) {
  const nq_options *options = &run->arguments->options;
  const nq_sequence sequence = options->sequence;
  const nq_ability ability = ability_of(options);
  SizeSet computed = {0}, looked_up = {0}, neither = {0};
  int last_countable = 0;
  ExitCode code = EXIT_DONE;
  for (int n = 0; n < NQ_MAX_TERMS && !code; n++) {
    Comparison comparison = {.result = {.n = n, .sequence = sequence}};
    nq_reference published = NQ_INIT(nq_reference);
    const bool whole =
        n >= nq_sequence_offset(sequence) && look_up(run, sequence, n, &comparison.expected);
    last_countable = whole && n <= ability.largest_n ? n : last_countable;
    computed.has[n] = whole && n <= ability.quick_n;
    looked_up.has[n] = whole && !computed.has[n] && nq_published(sequence, n, &published);
    neither.has[n] =
        !computed.has[n] && !looked_up.has[n] && bfile_mentions(run->against, sequence, n);
    if (!looked_up.has[n])
      continue;
    nq_result term = comparison.result;
    memcpy(term.values, comparison.expected.values, sizeof term.values);
    comparison.verdict = compare_values(&term, &published, run->against->name);
    if (comparison.verdict == VERDICT_OK)
      run->tally[VERDICT_OK]++;
    else
      code = record(run, &comparison);
  }
  note_sizes("computed", &computed);
  note_sizes("looked up in the table of published values", &looked_up);
  note_sizes("neither computed nor looked up", &neither);
  if (run->against->terms.later_terms)
    note("neither computed nor looked up: the terms from index %d on", NQ_MAX_TERMS);
  note_gaps(run->against, sequence);
  if (last_countable > ability.quick_n)
    note("%s goes on to n = %d: give a range to check past n = %d", run->against->name,
         last_countable, ability.quick_n);
  return code;
}

static ExitCode conclude(const Verification *run) {
  const int *tally = run->tally;
  const int differing = tally[VERDICT_MISMATCH] + tally[VERDICT_DISPUTED];
  const int compared = tally[VERDICT_OK] + differing;
  if (run->against && tally[VERDICT_MISMATCH] && !run->arguments->sequence_given)
    note("%s was taken for %s: --sequence names another", run->against->name,
         nq_sequence_name(run->arguments->options.sequence));
  if (tally[VERDICT_UNCHECKED])
    note("nothing to compare with for %d of the sizes, which were not computed",
         tally[VERDICT_UNCHECKED]);
  note("%d compared, %d different", compared, differing);
  if (tally[VERDICT_MISMATCH])
    return EXIT_NO;
  return tally[VERDICT_UNCHECKED] || compared == 0 ? EXIT_INCOMPLETE : EXIT_DONE;
}

ExitCode run_verify(Arguments *arguments) {
  Sizes sizes;
  BFile bfile;
  Verification run = {.arguments = arguments,
                      .against = arguments->against ? &bfile : NULL,
                      .sizes = arguments->operands.count ? &sizes : NULL};
  run.every_sequence =
      arguments->all_sequences || (!arguments->sequence_given && !run.sizes && !run.against);
  if (run.against && run.every_sequence)
    return complain(EXIT_USAGE, "bad --sequence 'all': a b-file holds one sequence, so name it");
  ExitCode code = run.against ? open_bfile(arguments, &bfile) : EXIT_DONE;
  const int largest = run.every_sequence ? NQ_MAX_N : largest_size(arguments->options.sequence);
  if (!code && run.sizes)
    code = read_sizes(arguments, largest, true, &sizes);
  if (!code && run.against)
    code = check_offset(&bfile, arguments->options.sequence);
  if (code)
    return code;
  follow_progress(arguments, AS_USUAL);
  for (nq_sequence sequence = NQ_SEQUENCE_ALL; nq_sequence_name(sequence) && !code; sequence++)
    if (run.every_sequence || sequence == arguments->options.sequence)
      code = verify_sequence(&run, sequence);
  if (!code && run.against && !run.sizes)
    code = look_up_the_rest(&run);
  if (code)
    return run.tally[VERDICT_MISMATCH] ? EXIT_NO : code;
  return conclude(&run);
}
