// How to finish a count that lacks units.
#include "cli/result.h"

#include <inttypes.h>
#include <string.h>

enum { RANGES_TEXT = 1600 };

typedef bool Choice(const nq_shard_report *shard);

static bool wants_a_run(const nq_shard_report *shard) {
  return shard->units_done < shard->units && !shard->running;
}

static bool is_in_doubt(const nq_shard_report *shard) {
  return wants_a_run(shard) && shard->maybe_running;
}

// Of the K shards from `all` on, such as 3,7-9, which is how sbatch's --array takes them.
static bool list_ranges(const nq_shard_report *all, Choice *chosen, char text[RANGES_TEXT]) {
  *text = '\0';
  for (uint32_t i = 0; i < all->shards && strlen(text) < RANGES_TEXT - 3 * SHORT_TEXT; i++) {
    const bool goes_on = i > 0 && chosen(&all[i - 1]);
    if (chosen(&all[i]) && !(goes_on && i + 1 < all->shards && chosen(&all[i + 1])))
      add_text(text, RANGES_TEXT, "%s%" PRIu32, goes_on ? "-" : *text ? "," : "", i + 1);
  }
  if (strlen(text) >= RANGES_TEXT - 3 * SHORT_TEXT)
    add_text(text, RANGES_TEXT, ",... (--format json lists them all)");
  return *text;
}

static bool is_counted_whole(const nq_summary *summary) {
  return summary->by_shard[0].shards == 1 && summary->by_shard[0].running;
}

// A file that holds a dropped host's records would take those units for done. No file says whether
// it was of a part, whose own command would add nothing.
static void note_runs(const nq_result *result, const nq_summary *summary,
                      const nq_shard_report *all, bool dropping) {
  char ranges[RANGES_TEXT];
  if (is_counted_whole(summary) || !list_ranges(all, wants_a_run, ranges))
    return;
  const char *where = dropping ? ", on a new checkpoint or the one that --output writes" : "";
  if (all->shards == 1)
    note("to finish it, run the count again without any --part%s",
         dropping ? where : ", on one of these checkpoints");
  else
    note("to finish it, run --shard I/%" PRIu32 " for I = %s%s", all->shards, ranges, where);
  if (summary->advised_repeats > 0)
    note("%s needs --skip for %s, or up to %" PRIu64 " units are counted again",
         all->shards == 1 ? "it" : "each is to run without any --part, and",
         dropping ? "the file that --output writes" : "any other file that has some of its units",
         summary->advised_repeats);
  const bool earlier = result->unit_version != result->newest_unit_version;
  if (earlier || result->engine != summary->auto_engine)
    note("these files have %s, so a new checkpoint needs --engine %s --unit-version %d",
         earlier ? "an earlier version of the units" : "another engine than auto takes",
         nq_engine_name(result->engine), result->unit_version);
  if (all->shards > 1)
    note("first see that those shards are not queued, or running elsewhere: these files cannot "
         "show it");
}

void note_how_to_finish(const nq_result *result, const nq_summary *summary, bool dropping) {
  if (summary->running_file_count > 0)
    note("a count is still running in %zu of these files; nqueens status follows it",
         summary->running_file_count);
  for (size_t i = 0; i < summary->shard_count; i += summary->by_shard[i].shards) {
    const nq_shard_report *all = &summary->by_shard[i];
    char ranges[RANGES_TEXT];
    if (all->shards == summary->advised_shards)
      note_runs(result, summary, all, dropping);
    if (all->shards == 1 && is_in_doubt(all))
      note("the count may be running, since its file was written just now");
    else if (list_ranges(all, is_in_doubt, ranges))
      note("shard %s of %" PRIu32 " may be running, since a file of it was written just now",
           ranges, all->shards);
  }
}

static json_t *shards_json(const nq_summary *summary, Choice *chosen) {
  json_t *list = json_array();
  for (size_t i = 0; i < summary->shard_count; i++)
    if (summary->by_shard[i].shards == summary->advised_shards && chosen(&summary->by_shard[i]))
      append(list, json_integer(summary->by_shard[i].shard));
  return list;
}

json_t *advice_json(const nq_summary *summary) {
  json_t *advice = OBJECT({"shards", json_integer(summary->advised_shards)},
                          {"run", shards_json(summary, wants_a_run)},
                          {"maybe_running", shards_json(summary, is_in_doubt)},
                          {"repeats", json_size(summary->advised_repeats)});
  return OBJECT(FLAG(summary, running), FLAG(summary, maybe_running), {"advice", advice});
}
