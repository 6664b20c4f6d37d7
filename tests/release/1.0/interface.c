// What programs built against release 1.0 have compiled into them: every constant, field and
// function. It compiles and links only while all of these hold. Never edit it to make a test pass.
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

CONSTANT(NQ_MAX_N, 32);
CONSTANT(NQ_MAX_CONSTRUCT_N, 1000000000);
CONSTANT(NQ_MAX_THREADS, 4096);
CONSTANT(NQ_MAX_SHARDS, 1000000);
CONSTANT(NQ_MAX_VALUES, 33);
CONSTANT(NQ_DIGITS, 40);
CONSTANT(NQ_OK, 0);
CONSTANT(NQ_NO_SOLUTION, 1);
CONSTANT(NQ_MISMATCH, 2);
CONSTANT(NQ_INVALID, 3);
CONSTANT(NQ_NO_MEMORY, 4);
CONSTANT(NQ_IO_ERROR, 5);
CONSTANT(NQ_INCOMPLETE, 6);
CONSTANT(NQ_CANCELLED, 7);
CONSTANT(NQ_SEQUENCE_ALL, 0);
CONSTANT(NQ_SEQUENCE_UNIQUE, 1);
CONSTANT(NQ_SEQUENCE_HALF_TURN, 2);
CONSTANT(NQ_SEQUENCE_QUARTER_TURN, 3);
CONSTANT(NQ_SEQUENCE_CLASSES_OF_2, 4);
CONSTANT(NQ_SEQUENCE_CLASSES_OF_4, 5);
CONSTANT(NQ_SEQUENCE_CLASSES_OF_8, 6);
CONSTANT(NQ_SEQUENCE_BY_FIRST_COLUMN, 7);
CONSTANT(NQ_SEQUENCE_TREE_LEVELS, 8);
CONSTANT(NQ_ENGINE_AUTO, 0);
CONSTANT(NQ_ENGINE_BITMASK, 1);
CONSTANT(NQ_ENGINE_CHECKERBOARD, 2);
CONSTANT(NQ_ENGINE_BACKTRACK, 3);
CONSTANT(NQ_ENGINE_PERMUTATION, 4);
CONSTANT(NQ_KERNEL_AUTO, 0);
CONSTANT(NQ_KERNEL_SCALAR, 1);
CONSTANT(NQ_KERNEL_AVX2, 2);
CONSTANT(NQ_KERNEL_AVX512, 3);
CONSTANT(NQ_KERNEL_NEON, 4);
CONSTANT(NQ_BIND_AUTO, 0);
CONSTANT(NQ_BIND_SPREAD, 1);
CONSTANT(NQ_BIND_COMPACT, 2);
CONSTANT(NQ_BIND_NONE, 3);
CONSTANT(NQ_STEP_PLACE, 0);
CONSTANT(NQ_STEP_ATTACKED, 1);
CONSTANT(NQ_STEP_SOLUTION, 2);
CONSTANT(NQ_STEP_BACK, 3);

FIXED_SIZE(nq_status, 4);
FIXED_SIZE(nq_sequence, 4);
FIXED_SIZE(nq_engine, 4);
FIXED_SIZE(nq_kernel, 4);
FIXED_SIZE(nq_bind, 4);
FIXED_SIZE(nq_step_kind, 4);

FIXED_SIZE(nq_error, 512);
FIELD(nq_error, message, 0, char[512]);

FIXED_SIZE(nq_uint128, 16);
FIELD(nq_uint128, low, 0, uint64_t);
FIELD(nq_uint128, high, 8, uint64_t);

FIXED_SIZE(nq_board, 256);
FIELD(nq_board, queens, 0, uint32_t[32]);
FIELD(nq_board, blocked, 128, uint32_t[32]);

FIELD(nq_progress, fraction, 0, double);
FIELD(nq_progress, seconds, 8, double);
FIELD(nq_progress, seconds_left, 16, double);
FIELD(nq_progress, units_done, 24, uint64_t);
FIELD(nq_progress, units, 32, uint64_t);

FIELD(nq_thread_report, thread, 0, int);
FIELD(nq_thread_report, cpu, 4, int);
FIELD(nq_thread_report, pinned, 8, int);
FIELD(nq_thread_report, socket, 12, int);
FIELD(nq_thread_report, smt_sibling, 16, int);
FIELD(nq_thread_report, slow_core, 20, int);
FIELD(nq_thread_report, busy_seconds, 24, double);
FIELD(nq_thread_report, units, 32, uint64_t);

FIELD(nq_options, size, 0, size_t);
FIELD(nq_options, n, 8, int);
FIELD(nq_options, sequence, 12, nq_sequence);
FIELD(nq_options, board, 16, const nq_board *);
FIELD(nq_options, engine, 24, nq_engine);
FIELD(nq_options, kernel, 28, nq_kernel);
FIELD(nq_options, threads, 32, int);
FIELD(nq_options, bind, 36, nq_bind);
FIELD(nq_options, memory, 40, uint64_t);
FIELD(nq_options, time_limit, 48, double);
FIELD(nq_options, checkpoint, 56, const char *);
FIELD(nq_options, shard, 64, uint32_t);
FIELD(nq_options, shards, 68, uint32_t);
FIELD(nq_options, copies, 72, uint64_t);
FIELD(nq_options, on_progress, 80, int (*)(const nq_progress *, void *));
FIELD(nq_options, on_warning, 88, void (*)(const char *, void *));
FIELD(nq_options, on_thread, 96, void (*)(const nq_thread_report *, void *));
FIELD(nq_options, context, 104, void *);

FIELD(nq_result, size, 0, size_t);
FIELD(nq_result, n, 8, int);
FIELD(nq_result, sequence, 12, nq_sequence);
FIELD(nq_result, constrained, 16, int);
FIELD(nq_result, complete, 20, int);
FIELD(nq_result, value_count, 24, int);
FIELD(nq_result, threads, 28, int);
FIELD(nq_result, values, 32, nq_uint128[33]);
FIELD(nq_result, subtotal, 560, nq_uint128);
FIELD(nq_result, engine, 576, nq_engine);
FIELD(nq_result, kernel, 580, nq_kernel);
FIELD(nq_result, units, 584, uint64_t);
FIELD(nq_result, units_done, 592, uint64_t);
FIELD(nq_result, nodes, 600, uint64_t);
FIELD(nq_result, fraction, 608, double);
FIELD(nq_result, seconds, 616, double);

FIELD(nq_reference, size, 0, size_t);
FIELD(nq_reference, value_count, 8, int);
FIELD(nq_reference, self_published, 12, int);
FIELD(nq_reference, values, 16, nq_uint128[33]);
FIELD(nq_reference, source, 544, const char *);

FIELD(nq_evidence, size, 0, size_t);
FIELD(nq_evidence, files, 8, const char *const *);
FIELD(nq_evidence, file_count, 16, size_t);
FIELD(nq_evidence, drop_hosts, 24, const char *const *);
FIELD(nq_evidence, drop_host_count, 32, size_t);
FIELD(nq_evidence, output, 40, const char *);
FIELD(nq_evidence, sample, 48, uint64_t);
FIELD(nq_evidence, seed, 56, uint64_t);
FIELD(nq_evidence, on_host, 64, void (*)(const char *, uint64_t, double, void *));
FIELD(nq_evidence, on_missing_shard, 72, void (*)(uint32_t, uint32_t, void *));
FIELD(nq_evidence, context, 80, void *);

FIELD(nq_summary, size, 0, size_t);
FIELD(nq_summary, core_seconds, 8, double);
FIELD(nq_summary, digest, 16, char[40]);

FIELD(nq_audit_report, size, 0, size_t);
FIELD(nq_audit_report, units, 8, uint64_t);
FIELD(nq_audit_report, recorded, 16, uint64_t);
FIELD(nq_audit_report, sampled, 24, uint64_t);
FIELD(nq_audit_report, recounted, 32, uint64_t);
FIELD(nq_audit_report, mismatched, 40, uint64_t);
FIELD(nq_audit_report, fraction, 48, double);
FIELD(nq_audit_report, seconds, 56, double);

FIELD(nq_forecast, size, 0, size_t);
FIELD(nq_forecast, engine, 8, nq_engine);
FIELD(nq_forecast, kernel, 12, nq_kernel);
FIELD(nq_forecast, threads, 16, int);
FIELD(nq_forecast, count, 24, double);
FIELD(nq_forecast, count_error, 32, double);
FIELD(nq_forecast, seconds, 40, double);
FIELD(nq_forecast, seconds_error, 48, double);
FIELD(nq_forecast, core_hours, 56, double);
FIELD(nq_forecast, memory_bytes, 64, uint64_t);
FIELD(nq_forecast, units, 72, uint64_t);
FIELD(nq_forecast, samples, 80, uint64_t);
FIELD(nq_forecast, probes, 88, uint64_t);

FIELD(nq_step, kind, 0, nq_step_kind);
FIELD(nq_step, row, 4, int);
FIELD(nq_step, column, 8, int);
FIELD(nq_step, columns, 16, const int *);

FIXED_SIZE(nq_square, 8);
FIELD(nq_square, row, 0, int32_t);
FIELD(nq_square, column, 4, int32_t);

FIXED_SIZE(nq_position, 48);
FIELD(nq_position, n, 0, int32_t);
FIELD(nq_position, line, 8, uint64_t);
FIELD(nq_position, queens, 16, const nq_square *);
FIELD(nq_position, queen_count, 24, size_t);
FIELD(nq_position, blocked, 32, const nq_square *);
FIELD(nq_position, blocked_count, 40, size_t);

FIELD(nq_machine, size, 0, size_t);
FIELD(nq_machine, host, 8, char[72]);
FIELD(nq_machine, cpu_model, 80, char[128]);
FIELD(nq_machine, governor, 208, char[32]);
FIELD(nq_machine, sockets, 240, int);
FIELD(nq_machine, numa_nodes, 244, int);
FIELD(nq_machine, cores, 248, int);
FIELD(nq_machine, hardware_threads, 252, int);
FIELD(nq_machine, core_kinds, 256, int);
FIELD(nq_machine, usable_cores, 260, int);
FIELD(nq_machine, usable_threads, 264, int);
FIELD(nq_machine, default_threads, 268, int);
FIELD(nq_machine, l1d_bytes, 272, uint64_t);
FIELD(nq_machine, l2_bytes, 280, uint64_t);
FIELD(nq_machine, l3_bytes, 288, uint64_t);
FIELD(nq_machine, memory_bytes, 296, uint64_t);
FIELD(nq_machine, cpu_quota, 304, double);
FIELD(nq_machine, load, 312, double);
FIELD(nq_machine, compiler, 320, const char *);
FIELD(nq_machine, flags, 328, const char *);

// clang-format off
FUNCTION(nq_version, const char *(void));
FUNCTION(nq_format, char *(nq_uint128, char[40]));
FUNCTION(nq_parse, nq_status(const char *, nq_uint128 *));
FUNCTION(nq_sequence_name, const char *(nq_sequence));
FUNCTION(nq_sequence_offset, int(nq_sequence));
FUNCTION(nq_engine_name, const char *(nq_engine));
FUNCTION(nq_kernel_name, const char *(nq_kernel));
FUNCTION(nq_bind_name, const char *(nq_bind));
FUNCTION(nq_kernel_available, int(nq_kernel));
FUNCTION(nq_count, nq_status(const nq_options *, nq_result *, nq_error *));
FUNCTION(nq_published, int(nq_sequence, int, nq_reference *));
FUNCTION(nq_merge, nq_status(const nq_evidence *, const nq_options *, nq_result *, nq_summary *,
         nq_error *));
FUNCTION(nq_audit, nq_status(const nq_evidence *, const nq_options *, nq_audit_report *,
         nq_error *));
FUNCTION(nq_estimate, nq_status(const nq_options *, nq_forecast *, nq_error *));
FUNCTION(nq_list, nq_status(const nq_options *, int (*)(const int *, int, void *), void *,
         nq_error *));
FUNCTION(nq_solve, nq_status(const nq_options *, int[32], nq_error *));
FUNCTION(nq_construct, int32_t(int32_t, int32_t));
FUNCTION(nq_trace, nq_status(int, int (*)(const nq_step *, void *), void *, nq_error *));
FUNCTION(nq_read_positions, nq_status(FILE *, int (*)(const nq_position *, void *), void *,
         nq_error *));
FUNCTION(nq_read_board, nq_status(FILE *, nq_board *, int *, nq_error *));
FUNCTION(nq_check, nq_status(const nq_position *, int, nq_error *));
FUNCTION(nq_describe_machine, nq_status(nq_machine *, nq_error *));
// clang-format on

int main(void) {
  return 0;
}
