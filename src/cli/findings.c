#include "cli/findings.h"

#include "base/array.h"
#include "cli/safe_text.h"
#include "cli/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define KEEP(findings, list, item)                                                                 \
  do {                                                                                             \
    void *items = with_room_after((findings)->list.items, (findings)->list.count,                  \
                                  &(findings)->list.room, sizeof(item));                           \
    (findings)->short_of_memory |= !items;                                                         \
    if (items)                                                                                     \
      ((findings)->list.items = items)[(findings)->list.count++] = (item);                         \
  } while (0)

// What a callback is passed lasts only until it returns.
static const char *keep_text(Findings *findings, const char *text) {
  KEEP(findings, texts, (char *){NULL});
  if (findings->short_of_memory)
    return "";
  const size_t bytes = strlen(text) + 1;
  char *copy = findings->texts.items[findings->texts.count - 1] = malloc(bytes);
  findings->short_of_memory = !copy;
  return copy ? memcpy(copy, text, bytes) : "";
}

// One host's contributors come together.
static void keep_contributor(const nq_contributor *contributor, void *context) {
  Findings *findings = context;
  nq_contributor who = *contributor;
  who.host = keep_text(findings, who.host);
  who.cpu = keep_text(findings, who.cpu);
  who.kernel = keep_text(findings, who.kernel);
  who.version = keep_text(findings, who.version);
  KEEP(findings, contributors, who);
  const size_t hosts = findings->hosts.count;
  if (hosts > 0 && strcmp(findings->hosts.items[hosts - 1].host, who.host) == 0) {
    nq_contributor *host = &findings->hosts.items[hosts - 1];
    host->units += who.units;
    host->core_seconds += who.core_seconds;
    host->idle_seconds = fmin(host->idle_seconds, who.idle_seconds);
  } else {
    KEEP(findings, hosts, who);
  }
}

static void keep_class(const nq_class *subtotal, void *findings) {
  KEEP((Findings *)findings, classes, *subtotal);
}

static void keep_audit(const nq_past_audit *past, void *findings) {
  nq_past_audit audit = *past;
  audit.host = audit.host ? keep_text(findings, audit.host) : NULL;
  KEEP((Findings *)findings, audits, audit);
}

static void keep_shard(const nq_shard_report *shard, void *findings) {
  KEEP((Findings *)findings, shards, *shard);
}

static void keep_running(const char *name, uint32_t shard, uint32_t shards, void *findings) {
  const RunningFile file = {keep_text(findings, name), shard, shards};
  KEEP((Findings *)findings, running, file);
}

nq_evidence gather_findings(const Arguments *arguments, Findings *findings) {
  *findings = (Findings){.result = NQ_INIT(nq_result), .summary = NQ_INIT(nq_summary)};
  nq_evidence evidence = evidence_of(arguments);
  evidence.on_contributor = keep_contributor;
  evidence.on_class = keep_class;
  evidence.on_audit = keep_audit;
  evidence.on_shard = keep_shard;
  evidence.on_running = keep_running;
  evidence.context = findings;
  return evidence;
}

void findings_release(Findings *findings) {
  for (size_t i = 0; i < findings->texts.count; i++)
    free(findings->texts.items[i]);
  free(findings->texts.items);
  free(findings->contributors.items);
  free(findings->hosts.items);
  free(findings->classes.items);
  free(findings->audits.items);
  free(findings->shards.items);
  free(findings->running.items);
}

bool findings_have_question(const Findings *findings) {
  return findings->result.unit_version != 0;
}

json_t *with_work(json_t *object, uint64_t units, double core_seconds) {
  return extended(object,
                  json_pack("{sI sf}", "units", (json_int_t)units, "core_seconds", core_seconds));
}

json_t *host_json(const nq_contributor *host) {
  return with_work(json_pack("{so}", "host", json_text(host->host)), host->units,
                   host->core_seconds);
}

static json_t *coverage_json(const nq_coverage *coverage) {
  return json_pack("{sI sf sI}", "units", (json_int_t)coverage->units, "fraction",
                   coverage->fraction, "other_hosts", (json_int_t)coverage->other_hosts);
}

// The seed and the sample are strings, as --seed and --sample take them.
json_t *audits_json(const Findings *findings) {
  json_t *audits = json_array();
  for (size_t i = 0; i < findings->audits.count; i++) {
    const nq_past_audit *audit = &findings->audits.items[i];
    char sample[SHORT_TEXT];
    json_t *terms = json_pack("{ss so ss so}", "method", nq_audit_method_name(audit->method),
                              "seed", json_sprintf("%" PRIu64, audit->seed), "sample",
                              describe_sample(audit->sample, sample), "of_host",
                              audit->host ? json_text(audit->host) : json_null());
    audits = appended(audits, extended(terms, coverage_json(&audit->coverage)));
  }
  return json_pack("{so so}", "audits", audits, "audited",
                   coverage_json(&findings->summary.audited));
}

const char *describe_sample(uint64_t sample, char text[SHORT_TEXT]) {
  snprintf(text, SHORT_TEXT, "%" PRIu64, sample);
  return sample == UINT64_MAX ? "all" : text;
}

const char *describe_coverage(const nq_coverage *coverage, char text[COVERAGE_TEXT]) {
  snprintf(text, COVERAGE_TEXT,
           "%" PRIu64 " unit%s, %.3g%% of the work, on %" PRIu64 " other host%s", coverage->units,
           coverage->units == 1 ? "" : "s", 100 * coverage->fraction, coverage->other_hosts,
           coverage->other_hosts == 1 ? "" : "s");
  return text;
}
