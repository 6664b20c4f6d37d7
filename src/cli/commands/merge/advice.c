#include "cli/commands/merge/advice.h"

#include <inttypes.h>
#include <string.h>

enum { RANGES_TEXT = 1600 };

typedef bool Choice(const nq_shard_report *shard);

static bool lacks_units(const nq_shard_report *shard) {
  return shard->units_done < shard->units;
}

static bool wants_a_run(const nq_shard_report *shard) {
  return lacks_units(shard) && !shard->running;
}

static bool is_in_doubt(const nq_shard_report *shard) {
  return wants_a_run(shard) && shard->maybe_running;
}

// Of the K shards from `all` on, such as 3,7-9, which is how sbatch's --array takes them.
static bool list_ranges(const nq_shard_report *all, Choice *chosen, char text[RANGES_TEXT]) {
  size_t used = 0;
  for (uint32_t first = 0; first < all->shards; first++) {
    if (!chosen(&all[first]))
      continue;
    if (used > RANGES_TEXT - 3 * SHORT_TEXT) {
      snprintf(text + used, RANGES_TEXT - used, ",... (--format json lists them all)");
      break;
    }
    uint32_t last = first;
    while (last + 1 < all->shards && chosen(&all[last + 1]))
      last++;
    used += (size_t)snprintf(text + used, SHORT_TEXT, "%s%" PRIu32, used ? "," : "", first + 1);
    if (last > first)
      used += (size_t)snprintf(text + used, SHORT_TEXT, "-%" PRIu32, last + 1);
    first = last;
  }
  return used > 0;
}

static bool is_counted_whole(const Findings *findings) {
  return findings->shards.items[0].shards == 1 && findings->shards.items[0].running;
}

// A file that holds a dropped host's records would take those units for done.
static void note_runs(const Findings *findings, const nq_shard_report *all, bool dropping) {
  const nq_result *result = &findings->result;
  char ranges[RANGES_TEXT];
  if (is_counted_whole(findings) || !list_ranges(all, wants_a_run, ranges))
    return;
  const char *where = dropping ? ", on a new checkpoint or the one that --output writes" : "";
  if (all->shards == 1)
    note("to finish it, run the count again%s", dropping ? where : " with the same --checkpoint");
  else
    note("to finish it, run --shard I/%" PRIu32 " for I = %s%s", all->shards, ranges, where);
  if (findings->summary.advised_repeats > 0)
    note("a new checkpoint needs --skip for %s, or up to %" PRIu64 " units are counted again",
         dropping ? "the file that --output writes" : "each of these files",
         findings->summary.advised_repeats);
  const bool earlier = result->unit_version != result->newest_unit_version;
  if (earlier || result->engine != findings->summary.auto_engine)
    note("these files have %s, so a new checkpoint needs --engine %s --unit-version %d",
         earlier ? "an earlier version of the units" : "another engine than auto takes",
         nq_engine_name(result->engine), result->unit_version);
  if (all->shards > 1)
    note("first see that those shards are not queued, or running elsewhere: these files cannot "
         "show it");
}

void note_how_to_finish(const Findings *findings, bool dropping) {
  if (findings->running.count > 0)
    note("a count is still running in %zu of these files; nqueens status follows it",
         findings->running.count);
  for (size_t i = 0; i < findings->shards.count; i += findings->shards.items[i].shards) {
    const nq_shard_report *all = &findings->shards.items[i];
    char ranges[RANGES_TEXT];
    if (all->shards == findings->summary.advised_shards)
      note_runs(findings, all, dropping);
    if (all->shards == 1 && is_in_doubt(all))
      note("the count may be running, since its file was written just now");
    else if (list_ranges(all, is_in_doubt, ranges))
      note("shard %s of %" PRIu32 " may be running, since a file of it was written just now",
           ranges, all->shards);
  }
}

static json_t *shards_json(const Findings *findings, uint32_t shards, Choice *chosen) {
  json_t *list = json_array();
  for (size_t i = 0; i < findings->shards.count; i++)
    if (findings->shards.items[i].shards == shards && chosen(&findings->shards.items[i]))
      list = appended(list, json_integer(findings->shards.items[i].shard));
  return list;
}

json_t *advice_json(const Findings *findings) {
  const nq_summary *summary = &findings->summary;
  // clang-format off
  return json_pack("{si so sb sb s{si so so sI}}",
      "shards", (int)summary->shards,
      "missing_shards", shards_json(findings, summary->shards, lacks_units),
      "running", summary->running > 0,
      "maybe_running", summary->maybe_running > 0,
      "advice",
          "shards", (int)summary->advised_shards,
          "run", shards_json(findings, summary->advised_shards, wants_a_run),
          "maybe_running", shards_json(findings, summary->advised_shards, is_in_doubt),
          "repeats", (json_int_t)summary->advised_repeats);
  // clang-format on
}
