// The constants, fields and functions that release 1.1 added. It compiles and links only while all
// of these hold. Never edit it to make a test pass.
#include <nqueens.h>

#define SAME_TYPE(value, ...) __builtin_types_compatible_p(__typeof__(value), __VA_ARGS__)
#define ON_64_BITS(fact) (sizeof(void *) != 8 || (fact))

#define CONSTANT(name, value) _Static_assert((name) == (value), #name " has changed")
#define FIXED_SIZE(type, bytes)                                                                    \
  _Static_assert(ON_64_BITS(sizeof(type) == (bytes)), #type " has changed")
#define FIELD(type, name, offset, ...)                                                             \
  _Static_assert(ON_64_BITS(offsetof(type, name) == (offset)) &&                                   \
                     SAME_TYPE(((type *)0)->name, __VA_ARGS__),                                    \
                 #type "." #name " has changed")
#define FUNCTION(name, ...)                                                                        \
  _Static_assert(SAME_TYPE(name, __VA_ARGS__), #name " has changed");                              \
  void (*const linked_##name)(void) = (void (*)(void))(name)

CONSTANT(NQ_MAX_PUZZLE_N, 64);
CONSTANT(NQ_MAX_TERMS, 561);
CONSTANT(NQ_MAX_PARTS, 3);
CONSTANT(NQ_BURN_PERIODS, 10);
CONSTANT(NQ_SEQUENCE_TORUS, 9);
CONSTANT(NQ_SEQUENCE_SUPERQUEENS, 10);
CONSTANT(NQ_AUDIT_PLAIN, 0);
CONSTANT(NQ_AUDIT_RERUN, 1);

FIXED_SIZE(nq_audit_method, 4);

FIELD(nq_ability, size, 0, size_t);
FIELD(nq_ability, largest_n, 8, int);
FIELD(nq_ability, quick_n, 12, int);
FIELD(nq_ability, has_vectors, 16, int);
FIELD(nq_ability, derived, 20, int);

FIELD(nq_options, unit_version, 112, int);
FIELD(nq_options, no_lock, 116, int);

FIXED_SIZE(nq_part, 24);
FIELD(nq_part, letter, 0, char);
FIELD(nq_part, sequence, 4, nq_sequence);
FIELD(nq_part, total, 8, nq_uint128);

FIELD(nq_result, unit_version, 624, int);
FIELD(nq_result, newest_unit_version, 628, int);
FIELD(nq_result, all_nodes, 632, nq_uint128);
FIELD(nq_result, parts, 648, nq_part[3]);
FIELD(nq_result, part_count, 720, int);

FIELD(nq_terms, size, 0, size_t);
FIELD(nq_terms, named, 8, int);
FIELD(nq_terms, sequence, 12, nq_sequence);
FIELD(nq_terms, unnumbered, 16, int);
FIELD(nq_terms, known, 20, unsigned char[561]);
FIELD(nq_terms, values, 584, nq_uint128[561]);

FIELD(nq_verdict, name, 0, const char *);
FIELD(nq_verdict, detail, 8, const char *);
FIELD(nq_verdict, passed, 16, int);
FIELD(nq_verdict, advisory, 20, int);

FIELD(nq_contributor, host, 0, const char *);
FIELD(nq_contributor, cpu, 8, const char *);
FIELD(nq_contributor, kernel, 16, const char *);
FIELD(nq_contributor, version, 24, const char *);
FIELD(nq_contributor, units, 32, uint64_t);
FIELD(nq_contributor, core_seconds, 40, double);

FIELD(nq_class, heavy_queens, 0, int);
FIELD(nq_class, units, 8, uint64_t);
FIELD(nq_class, subtotal, 16, nq_uint128);
FIELD(nq_class, core_seconds, 32, double);

FIXED_SIZE(nq_coverage, 24);
FIELD(nq_coverage, units, 0, uint64_t);
FIELD(nq_coverage, fraction, 8, double);
FIELD(nq_coverage, other_hosts, 16, uint64_t);

FIELD(nq_past_audit, method, 0, nq_audit_method);
FIELD(nq_past_audit, seed, 8, uint64_t);
FIELD(nq_past_audit, sample, 16, uint64_t);
FIELD(nq_past_audit, host, 24, const char *);
FIELD(nq_past_audit, coverage, 32, nq_coverage);

FIELD(nq_evidence, on_contributor, 88, void (*)(const nq_contributor *, void *));
FIELD(nq_evidence, on_class, 96, void (*)(const nq_class *, void *));
FIELD(nq_evidence, on_audit, 104, void (*)(const nq_past_audit *, void *));
FIELD(nq_evidence, on_running, 112, void (*)(const char *, uint32_t, uint32_t, void *));
FIELD(nq_evidence, host, 120, const char *);
FIELD(nq_evidence, checkpoint, 128, const char *);
FIELD(nq_evidence, shard, 136, uint32_t);
FIELD(nq_evidence, shards, 140, uint32_t);
FIELD(nq_evidence, method, 144, nq_audit_method);
FIELD(nq_evidence, any_seed, 148, int);
FIELD(nq_evidence, on_forecast, 152, void (*)(uint64_t, double, int, void *));

FIELD(nq_summary, board, 56, nq_board);
FIELD(nq_summary, shards, 312, uint32_t);
FIELD(nq_summary, running, 320, uint64_t);
FIELD(nq_summary, cores, 328, double);
FIELD(nq_summary, core_seconds_left, 336, double);
FIELD(nq_summary, seconds_left, 344, double);
FIELD(nq_summary, idle_seconds, 352, double);
FIELD(nq_summary, audited, 360, nq_coverage);

FIELD(nq_audit_report, seed, 64, uint64_t);
FIELD(nq_audit_report, n, 72, int);
FIELD(nq_audit_report, sequence, 76, nq_sequence);
FIELD(nq_audit_report, digest, 80, char[40]);
FIELD(nq_audit_report, host, 120, char[72]);

FIELD(nq_forecast, unit_version, 96, int);

FIXED_SIZE(nq_puzzle, 1032);
FIELD(nq_puzzle, n, 0, int);
FIELD(nq_puzzle, queens, 8, uint64_t[64]);
FIELD(nq_puzzle, blocked, 520, uint64_t[64]);

FIELD(nq_checking, size, 0, size_t);
FIELD(nq_checking, partial, 8, int);
FIELD(nq_checking, all, 12, int);
FIELD(nq_checking, on_board, 16, int (*)(const nq_position *, const char *, void *));
FIELD(nq_checking, context, 24, void *);

FIELD(nq_check_report, size, 0, size_t);
FIELD(nq_check_report, boards, 8, uint64_t);
FIELD(nq_check_report, invalid, 16, uint64_t);
FIELD(nq_check_report, skipped_lines, 24, uint64_t);
FIELD(nq_check_report, n, 32, int32_t);
FIELD(nq_check_report, incomplete, 36, int);
FIELD(nq_check_report, repeated, 40, uint64_t);
FIELD(nq_check_report, missing, 48, nq_uint128);

FIELD(nq_cpu_report, cpu, 0, int);
FIELD(nq_cpu_report, socket, 4, int);
FIELD(nq_cpu_report, core, 8, int);
FIELD(nq_cpu_report, slow_core, 12, int);
FIELD(nq_cpu_report, lags, 16, int);
FIELD(nq_cpu_report, units, 24, uint64_t);
FIELD(nq_cpu_report, errors, 32, uint64_t);
FIELD(nq_cpu_report, bitmask_speed, 40, double);
FIELD(nq_cpu_report, checkerboard_speed, 48, double);
FIELD(nq_cpu_report, relative_speed, 56, double);

FIELD(nq_burn_report, size, 0, size_t);
FIELD(nq_burn_report, kernel, 8, nq_kernel);
FIELD(nq_burn_report, cpus, 12, int);
FIELD(nq_burn_report, units, 16, uint64_t);
FIELD(nq_burn_report, errors, 24, uint64_t);
FIELD(nq_burn_report, seconds, 32, double);
FIELD(nq_burn_report, period_speeds, 40, double[10]);
FIELD(nq_burn_report, period_count, 120, int);
FIELD(nq_burn_report, sagged, 124, int);
FIELD(nq_burn_report, sag, 128, double);

// clang-format off
FUNCTION(nq_describe_ability, int(nq_sequence, nq_engine, nq_ability *));
FUNCTION(nq_derive, nq_status(const nq_result *, const nq_options *, nq_result *, nq_error *));
FUNCTION(nq_read_terms, nq_status(FILE *, nq_terms *, nq_error *));
FUNCTION(nq_check_total, nq_status(const nq_result *, void (*)(const nq_verdict *, void *), void *,
         nq_error *));
FUNCTION(nq_audit_method_name, const char *(nq_audit_method));
FUNCTION(nq_survey, nq_status(const nq_evidence *, const nq_options *, nq_result *, nq_summary *,
         nq_error *));
FUNCTION(nq_solve_any, nq_status(const nq_puzzle *, const nq_options *, int *, nq_error *));
FUNCTION(nq_read_puzzle, nq_status(FILE *, nq_puzzle *, nq_error *));
FUNCTION(nq_check_stream, nq_status(FILE *, const nq_checking *, nq_check_report *, nq_error *));
FUNCTION(nq_burn, nq_status(const nq_options *, void (*)(const nq_cpu_report *, void *),
         nq_burn_report *, nq_error *));
// clang-format on

int main(void) {
  return 0;
}
