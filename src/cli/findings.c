#include "cli/result.h"

#include <inttypes.h>

json_t *host_json(const nq_contributor *host) {
  return with_work(OBJECT(FIELD(host, host)), host->units, host->core_seconds);
}

static json_t *coverage_json(const nq_coverage *coverage) {
  return OBJECT(FIELD(coverage, units), FIELD(coverage, fraction), FIELD(coverage, other_hosts));
}

// The seed and the sample are strings, as --seed and --sample take them.
json_t *audits_json(const nq_summary *summary) {
  json_t *audits = json_array();
  for (size_t i = 0; i < summary->audit_count; i++) {
    const nq_past_audit *audit = &summary->audits[i];
    json_t *terms = OBJECT({"method", json_string(nq_audit_method_name(audit->method))},
                           {"seed", json_sprintf("%" PRIu64, audit->seed)},
                           {"sample", json_string(describe_sample(audit->sample).text)},
                           {"of_host", *audit->host ? json_text(audit->host) : json_null()});
    append(audits, extended(terms, coverage_json(&audit->coverage)));
  }
  return json_pack("{so so}", "audits", audits, "audited", coverage_json(&summary->audited));
}

Phrase describe_sample(uint64_t sample) {
  return sample == UINT64_MAX ? phrase("all") : phrase("%" PRIu64, sample);
}

Phrase describe_coverage(const nq_coverage *coverage) {
  return phrase("%" PRIu64 " unit%s, %.3g%% of the work, on %" PRIu64 " other host%s",
                coverage->units, coverage->units == 1 ? "" : "s", 100 * coverage->fraction,
                coverage->other_hosts, coverage->other_hosts == 1 ? "" : "s");
}
