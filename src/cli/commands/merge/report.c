// The page of Markdown that `merge --format report` writes.
#include "cli/result.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FILES_NAMED = 8 };

static void print_cell(const char *text) {
  printf("| ");
  print_markdown_text(stdout, text);
  putchar(' ');
}

static void print_work_cells(uint64_t units, double core_seconds) {
  printf("| %" PRIu64 " | %.4g |\n", units, core_seconds / 3600);
}

static void print_board(const nq_board *board, int n) {
  printf("\nNo queen may stand on the squares marked x. The commands below read this as "
         "`board.txt`.\n\n");
  for (int row = 0; row < n; row++) {
    printf("    ");
    for (int column = 0; column < n; column++)
      putchar(board->blocked[row] >> column & 1 ? 'x' : '.');
    putchar('\n');
  }
}

static void print_overview(const nq_result *counted, const nq_result *total,
                           const nq_summary *summary, bool is_wrong) {
  const char *sequence = nq_sequence_name(total->sequence);
  if (total->constrained)
    printf("# Solutions of a constrained board, n = %d: ", total->n);
  else
    printf("# %s for n = %d: ", sequence, total->n);
  print_values(stdout, total->values, total->value_count);
  printf("\n\n%s", is_wrong ? "**This total failed a check, so it is wrong.**\n\n" : "");
  printf("| Fact | Value |\n|---|---|\n");
  for (const nq_part *part = total->parts; part < total->parts + total->part_count; part++)
    printf("| Part %c (%s) | %s |\n", part->letter, nq_sequence_name(part->sequence),
           DECIMAL(part->total));
  printf("| The files count | %s |\n", nq_sequence_name(counted->sequence));
  printf("| Engine | %s, version %d of its units |\n", nq_engine_name(total->engine),
         total->unit_version);
  printf("| Units | %" PRIu64 ", each added once |\n", total->units);
  printf("| Core-hours | %.4g |\n", summary->core_seconds / 3600);
  printf("| Digest | `%s` |\n", summary->digest);
  printf("| Merged by | nqueens %s |\n", nq_version());
  if (total->constrained)
    print_board(&total->board, total->n);
}

static void print_checks(const nq_checks *checks) {
  printf("\n## Checks\n\n%s", checks->count ? "| Check | Result | Detail |\n|---|---|---|\n"
                                            : "No check applies to this total.\n");
  for (const nq_verdict *check = checks->verdicts; check < checks->verdicts + checks->count;
       check++)
    printf("| `%s` | %s | %s |\n", check->name,
           check->passed     ? "passed"
           : check->advisory ? "disputed"
                             : "**FAILED**",
           check->detail);
}

static void print_classes(const nq_result *total) {
  if (!total->has_classes)
    return;
  printf("\n## Classes\n\nEach solution is in one class, by the number of queens on its fuller "
         "colour.\n\n| Queens | Subtotal | Units | Core-hours |\n|--:|--:|--:|--:|\n");
  for (int queens = 0; queens <= NQ_MAX_N; queens++) {
    const nq_class *kind = &total->classes[queens];
    if (kind->units == 0)
      continue;
    printf("| %d | %s ", queens, DECIMAL(kind->subtotal));
    print_work_cells(kind->units, kind->core_seconds);
  }
}

static void print_audits(const nq_summary *summary) {
  printf("\n## Audits\n\n");
  if (summary->audit_count == 0) {
    printf("No audit's checkpoint was given.\n");
    return;
  }
  const nq_coverage *all = &summary->audited;
  printf("In all, %" PRIu64 " of the units, %.3g%% of the work, were counted twice with the same "
         "result.\n\n| Method | Seed | Counted twice |\n|---|--:|---|\n",
         all->units, 100 * all->fraction);
  for (size_t i = 0; i < summary->audit_count; i++) {
    const nq_past_audit *audit = &summary->audits[i];
    printf("| %s | %" PRIu64 " | %s |\n", nq_audit_method_name(audit->method), audit->seed,
           describe_coverage(&audit->coverage).text);
  }
}

static bool are_alike(const nq_contributor *a, const nq_contributor *b) {
  return strcmp(a->cpu, b->cpu) == 0 && strcmp(a->kernel, b->kernel) == 0 &&
         strcmp(a->version, b->version) == 0;
}

// A cluster has many hosts of few kinds, so the table has a row for the first of each kind.
static void print_kind(const nq_contributor *all, size_t count, size_t first) {
  nq_contributor sum = {0};
  size_t hosts = 0;
  for (size_t i = 0; i < count; i++) {
    if (!are_alike(&all[i], &all[first]))
      continue;
    if (i < first)
      return;
    hosts++;
    sum.units += all[i].units;
    sum.core_seconds += all[i].core_seconds;
  }
  print_cell(all[first].cpu);
  print_cell(all[first].kernel);
  print_cell(all[first].version);
  printf("| %zu ", hosts);
  print_work_cells(sum.units, sum.core_seconds);
}

static void print_machines(const nq_summary *summary) {
  printf("\n## Machines\n\n| CPU | Kernel | Release | Hosts | Units | Core-hours |\n"
         "|---|---|---|--:|--:|--:|\n");
  for (size_t i = 0; i < summary->contributor_count; i++)
    print_kind(summary->contributors, summary->contributor_count, i);
  for (size_t i = 0; i < summary->host_count; i++) {
    printf("%s", i ? ", " : "\nThe hosts, with their units: ");
    print_markdown_text(stdout, summary->hosts[i].host);
    printf(" (%" PRIu64 ")%s", summary->hosts[i].units, i + 1 == summary->host_count ? ".\n" : "");
  }
}

// One word for the shell, after a space.
static void print_word(const char *prefix, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  const char *quote = word[strspn(word, plain)] ? "'" : "";
  printf(" %s%s", prefix, quote);
  for (char piece[4096]; *word; word += strlen(piece)) {
    for (; *word == '\''; word++)
      printf("'\\''");
    snprintf(piece, sizeof piece, "%.*s", (int)strcspn(word, "'"), word);
    print_plain_text(stdout, piece);
  }
  printf("%s", quote);
}

static void print_files_command(const char *command, const Arguments *arguments) {
  printf("    nqueens %s", command);
  const Words *files = &arguments->operands;
  if (files->count > MOST_FILES_NAMED)
    printf(" FILE...");
  for (size_t i = 0; i < files->count && files->count <= MOST_FILES_NAMED; i++)
    print_word(*files->items[i] == '-' ? "./" : "", files->items[i]);
  for (size_t i = 0; i < arguments->drop_hosts.count; i++)
    print_word("--drop-host=", arguments->drop_hosts.items[i]);
}

static void print_count_command(const nq_result *counted) {
  printf("    nqueens %d --sequence %s%s --engine %s --unit-version %d", counted->n,
         nq_sequence_name(counted->sequence), counted->constrained ? " --board board.txt" : "",
         nq_engine_name(counted->engine), counted->unit_version);
}

static void print_commands(const Arguments *arguments, const nq_result *counted,
                           const nq_result *total, const nq_summary *summary) {
  const uint32_t shards = summary->advised_shards;
  printf("\n## To repeat it\n\nThe whole count, whose checkpoint has the same digest:\n\n");
  print_count_command(counted);
  printf(" --checkpoint again.txt\n\nAny part I of K. A merge with the files above compares each "
         "of its units:\n\n");
  print_count_command(counted);
  printf(" --shard 1/%" PRIu32 " --checkpoint part.txt\n\nThis page, and the audits:\n\n",
         shards > 1 ? shards : 100);
  print_files_command("merge", arguments);
  if (arguments->options.precision > 0)
    printf(" --precision %.15g", 100 * arguments->options.precision);
  printf(" --sequence %s --format report\n", nq_sequence_name(total->sequence));
  for (size_t i = 0; i < summary->audit_count; i++) {
    const nq_past_audit *audit = &summary->audits[i];
    print_files_command("audit", arguments);
    printf(" --method %s --sample %s --seed %" PRIu64, nq_audit_method_name(audit->method),
           describe_sample(audit->sample).text, audit->seed);
    if (*audit->host)
      print_word("--host=", audit->host);
    putchar('\n');
  }
  if (summary->audit_count == 0) {
    print_files_command("audit", arguments);
    printf(" --checkpoint audit.txt\n");
  }
}

ExitCode print_report_page(const Arguments *arguments, const nq_result *counted,
                           const nq_result *total, const nq_summary *summary, bool is_wrong) {
  print_overview(counted, total, summary, is_wrong);
  print_checks(&total->checks);
  print_classes(total);
  print_audits(summary);
  print_machines(summary);
  print_commands(arguments, counted, total, summary);
  return flush_output();
}
