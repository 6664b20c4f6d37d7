// The fields and functions that release 1.2 added. It compiles and links only while all
// of these hold. Never edit it to make a test pass.
#include <nqueens.h>

#define SAME_TYPE(value, ...) __builtin_types_compatible_p(__typeof__(value), __VA_ARGS__)
#define ON_64_BITS(fact) (sizeof(void *) != 8 || (fact))

#define FIELD(type, name, offset, ...)                                                             \
  _Static_assert(ON_64_BITS(offsetof(type, name) == (offset)) &&                                   \
                     SAME_TYPE(((type *)0)->name, __VA_ARGS__),                                    \
                 #type "." #name " has changed")
#define FUNCTION(name, ...)                                                                        \
  _Static_assert(SAME_TYPE(name, __VA_ARGS__), #name " has changed");                              \
  void (*const linked_##name)(void) = (void (*)(void))(name)

FIELD(nq_progress, rough, 40, int);

FIELD(nq_options, part, 120, uint32_t);
FIELD(nq_options, parts, 124, uint32_t);
FIELD(nq_options, skip, 128, const char *const *);
FIELD(nq_options, skip_count, 136, size_t);
FIELD(nq_options, whole_team, 144, int);

FIELD(nq_result, has_classes, 724, int);
FIELD(nq_result, classes, 728, nq_uint128[33]);

FIELD(nq_terms, later_terms, 9560, uint64_t);

FIELD(nq_contributor, idle_seconds, 48, double);

FIELD(nq_shard_report, shard, 0, uint32_t);
FIELD(nq_shard_report, shards, 4, uint32_t);
FIELD(nq_shard_report, units, 8, uint64_t);
FIELD(nq_shard_report, units_done, 16, uint64_t);
FIELD(nq_shard_report, running, 24, int);
FIELD(nq_shard_report, maybe_running, 28, int);
FIELD(nq_shard_report, idle_seconds, 32, double);

FIELD(nq_evidence, on_shard, 160, void (*)(const nq_shard_report *, void *));

FIELD(nq_summary, rough, 384, int);
FIELD(nq_summary, maybe_running, 392, uint64_t);
FIELD(nq_summary, advised_shards, 400, uint32_t);
FIELD(nq_summary, advised_repeats, 408, uint64_t);
FIELD(nq_summary, auto_engine, 416, nq_engine);

FUNCTION(nq_check_total_to, nq_status(const nq_result *, double, const nq_options *,
                                      void (*)(const nq_verdict *, void *), void *, nq_error *));

int main(void) {
  return 0;
}
