// Quotas and memory limits, on mock /proc and /sys trees.
#include "machine/process.h"
#include "support/shell.h"

#define V2_MOUNT "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS                                                                                  \
  "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"                                                          \
  "31 25 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"                              \
  "32 25 0:28 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct\n"           \
  "33 25 0:29 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"

static const uint64_t MEBIBYTE = 1 << 20;

static void put(const char *path, const char *text) {
  expect_output(shell("mkdir -p \"$(dirname '%s')\"", path), "");
  write_file(path, text, strlen(text));
}

static void mock_system(const char *mounts, const char *cgroups) {
  put("proc/self/mountinfo", mounts);
  put("proc/self/cgroup", cgroups);
  put("proc/meminfo", "MemTotal:       16777216 kB\nMemFree:            1024 kB\n"
                      "MemAvailable:    8388608 kB\n");
}

static double quota(void) {
  return cgroup_cpu_quota(scratch(""));
}

static uint64_t room(void) {
  return available_memory(scratch(""));
}

Test(cgroup, a_system_that_says_nothing_has_no_limits) {
  cr_expect_eq(quota(), 0);
  cr_expect_geq(room(), UINT64_C(1) << 60);
  mock_system(V2_MOUNT, "0::/job\n");
  cr_expect_eq(quota(), 0);
  cr_expect_eq(room(), 8192 * MEBIBYTE);
}

Test(cgroup, version_2_takes_the_least_quota_of_the_ancestors) {
  mock_system(V2_MOUNT, "0::/batch/job\n");
  put("sys/fs/cgroup/batch/job/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/batch/other/cpu.max", "10000 100000\n");
  cr_expect_eq(quota(), 0);
  put("sys/fs/cgroup/batch/job/cpu.max", "200000 50000\n");
  cr_expect_eq(quota(), 4);
  put("sys/fs/cgroup/batch/cpu.max", "250000 100000\n");
  cr_expect_eq(quota(), 2.5);
  put("sys/fs/cgroup/cpu.max", "50000 100000\n");
  cr_expect_eq(quota(), 0.5);
}

Test(cgroup, version_1_finds_the_cpu_controller_among_the_others) {
  mock_system(V1_MOUNTS, "5:cpuset:/pinned\n4:memory:/\n3:cpu,cpuacct:/job\n0::/\n");
  put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
  cr_expect_eq(quota(), 0);
  put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "150000\n");
  cr_expect_eq(quota(), 1.5);
}

Test(cgroup, a_container_sees_only_its_own_subtree) {
  mock_system("32 25 0:28 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n",
              "3:cpu:/docker/abc/inner\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
  cr_expect_eq(quota(), 3);
  put("sys/fs/cgroup/cpu/inner/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/inner/cpu.cfs_quota_us", "200000\n");
  cr_expect_eq(quota(), 2);
}

Test(cgroup, damaged_files_set_no_limit) {
  mock_system("nonsense\n - \n1 2 - cgroup2\n" V2_MOUNT, "nonsense\n0::/\n");
  const char *const texts[] = {"", "\n", "100000", "100000 0\n", "abc def\n"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    put("sys/fs/cgroup/cpu.max", texts[i]);
    cr_expect_eq(quota(), 0, "'%s'", texts[i]);
  }
}

Test(cgroup, version_2_memory_is_the_limit_less_what_cannot_be_given_back) {
  mock_system(V2_MOUNT, "0::/batch/job\n");
  put("sys/fs/cgroup/batch/job/memory.max", "max\n");
  cr_expect_eq(room(), 8192 * MEBIBYTE);
  put("sys/fs/cgroup/batch/memory.max", "1073741824\n");
  put("sys/fs/cgroup/batch/memory.current", "536870912\n");
  cr_expect_eq(room(), 512 * MEBIBYTE);
  put("sys/fs/cgroup/batch/memory.stat", "anon 5\ninactive_file 104857600\nactive_file 1048576\n");
  cr_expect_eq(room(), 613 * MEBIBYTE);
  put("sys/fs/cgroup/batch/memory.current", "2147483648\n");
  cr_expect_eq(room(), 0);
}

Test(cgroup, memory_that_would_be_throttled_is_not_free) {
  mock_system(V2_MOUNT, "0::/job\n");
  put("sys/fs/cgroup/job/memory.max", "1073741824\n");
  put("sys/fs/cgroup/job/memory.high", "max\n");
  cr_expect_eq(room(), 1024 * MEBIBYTE);
  put("sys/fs/cgroup/job/memory.high", "268435456\n");
  cr_expect_eq(room(), 256 * MEBIBYTE);
}

Test(cgroup, version_1_memory_too) {
  mock_system(V1_MOUNTS, "4:memory:/job\n3:cpu,cpuacct:/\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  cr_expect_eq(room(), 8192 * MEBIBYTE);
  put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "268435456\n");
  put("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "67108864\n");
  put("sys/fs/cgroup/memory/job/memory.stat", "inactive_file 9\ntotal_inactive_file 8388608\n");
  cr_expect_eq(room(), 200 * MEBIBYTE);
}
