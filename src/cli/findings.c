#include "cli/findings.h"

#include "cli/safe_text.h"
#include "cli/values.h"

#include <inttypes.h>

static json_t *work_json(uint64_t units, double core_seconds) {
  return json_pack("{sI sf}", "units", (json_int_t)units, "core_seconds", core_seconds);
}

static void add(json_t **list, json_t *item, json_t *more_members) {
  *list = appended(*list, extended(item, more_members));
}

static void add_host(const char *host, uint64_t units, double core_seconds, void *context) {
  add(&((Findings *)context)->hosts, json_pack("{so}", "host", json_text(host)),
      work_json(units, core_seconds));
}

static void add_contributor(const nq_contributor *who, void *context) {
  add(&((Findings *)context)->contributors,
      json_pack("{so so so so}", "host", json_text(who->host), "cpu", json_text(who->cpu), "kernel",
                json_text(who->kernel), "version", json_text(who->version)),
      work_json(who->units, who->core_seconds));
}

static void add_class(const nq_class *found, void *context) {
  add(&((Findings *)context)->classes,
      json_pack("{si so}", "heavy_queens", found->heavy_queens, "subtotal",
                json_count(found->subtotal)),
      work_json(found->units, found->core_seconds));
}

static json_t *coverage_json(const nq_coverage *coverage) {
  return json_pack("{sI sf sI}", "units", (json_int_t)coverage->units, "fraction",
                   coverage->fraction, "other_hosts", (json_int_t)coverage->other_hosts);
}

// The seed and the sample are strings, as --seed and --sample take them.
static void add_audit(const nq_past_audit *audit, void *context) {
  add(&((Findings *)context)->audits,
      json_pack("{ss so so so}", "method", nq_audit_method_name(audit->method), "seed",
                json_sprintf("%" PRIu64, audit->seed), "sample",
                audit->sample == UINT64_MAX ? json_string("all")
                                            : json_sprintf("%" PRIu64, audit->sample),
                "of_host", audit->host ? json_text(audit->host) : json_null()),
      coverage_json(&audit->coverage));
}

static void add_missing(uint32_t shard, uint32_t shards, void *context) {
  Findings *findings = context;
  (void)shards;
  findings->missing_shards = appended(findings->missing_shards, json_integer(shard));
}

static void add_running(const char *file, uint32_t shard, uint32_t shards, void *context) {
  Findings *findings = context;
  findings->running =
      appended(findings->running, json_pack("{so si si}", "file", json_text(file), "shard",
                                            (int)shard, "shards", (int)shards));
}

nq_evidence gather_findings(const Arguments *arguments, Findings *findings) {
  *findings = (Findings){.result = NQ_INIT(nq_result),
                         .summary = NQ_INIT(nq_summary),
                         .hosts = json_array(),
                         .contributors = json_array(),
                         .classes = json_array(),
                         .audits = json_array(),
                         .missing_shards = json_array(),
                         .running = json_array()};
  nq_evidence evidence = evidence_of(arguments);
  evidence.on_host = add_host;
  evidence.on_contributor = add_contributor;
  evidence.on_class = add_class;
  evidence.on_audit = add_audit;
  evidence.on_missing_shard = add_missing;
  evidence.on_running = add_running;
  evidence.context = findings;
  return evidence;
}

bool findings_are_whole(const Findings *findings) {
  return findings->hosts && findings->contributors && findings->classes && findings->audits &&
         findings->missing_shards && findings->running;
}

void findings_release(Findings *findings) {
  json_decref(findings->hosts);
  json_decref(findings->contributors);
  json_decref(findings->classes);
  json_decref(findings->audits);
  json_decref(findings->missing_shards);
  json_decref(findings->running);
}

bool findings_have_question(const Findings *findings) {
  return findings->result.unit_version != 0;
}

json_t *audits_json(const Findings *findings) {
  return json_pack("{sO so}", "audits", findings->audits, "audited",
                   coverage_json(&findings->summary.audited));
}

const char *describe_coverage(const json_t *coverage, char text[COVERAGE_TEXT]) {
  const long long units = integer_in(coverage, "units"),
                  hosts = integer_in(coverage, "other_hosts");
  snprintf(text, COVERAGE_TEXT, "%lld unit%s, %.3g%% of the work, on %lld other host%s", units,
           units == 1 ? "" : "s", 100 * real_in(coverage, "fraction"), hosts,
           hosts == 1 ? "" : "s");
  return text;
}

const char *text_in(const json_t *item, const char *key) {
  return json_string_value(json_object_get(item, key));
}

double real_in(const json_t *item, const char *key) {
  return json_number_value(json_object_get(item, key));
}

long long integer_in(const json_t *item, const char *key) {
  return json_integer_value(json_object_get(item, key));
}
