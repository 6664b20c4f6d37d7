// Each of the project's allocations fails in turn: see tests/drivers/short_of_memory.c.
#include "support/shell.h"

Test(short_of_memory, every_function_returns_a_status_and_leaks_nothing, .timeout = 300) {
  expect_saying(shell("short_of_memory"), 0, "machine: sound");
}

// Jansson's allocations fail too. Digits are masked, since times differ from run to run.
static void expect_refusal_or_whole_output(const char *arguments) {
  expect_output(shell("shape() { sed -E 's/-?[0-9][0-9.e+-]*/0/g' $1; }; "
                      "nqueens %1$s > whole 2> err || exit; "
                      "for ((at = 1; ; at++)); do FAIL_AT=$at short_of_memory %1$s > out 2> err; "
                      "case $? in 77) ((at > 2)); exit ;; "
                      "3) [[ $(< err) == *memory* ]] ;; "
                      "0) [ \"$(shape out)\" = \"$(shape whole)\" ] ;; *) false ;; esac || "
                      "{ echo at $at; cat out err; exit; }; done",
                      arguments),
                "");
}

Test(short_of_memory, counting_commands_fail_cleanly, .timeout = 300) {
  expect_refusal_or_whole_output("5 -t 1 --sequence A059963 --format json");
  expect_refusal_or_whole_output("verify 5 -t 1 --format json");
  expect_refusal_or_whole_output("bench 6 -t 1 --repeat 1 --format csv");
}

Test(short_of_memory, other_commands_fail_cleanly, .timeout = 300) {
  expect_output(shell("nqueens 5 --checkpoint c && echo 2 . . . > b"), "10\n");
  expect_refusal_or_whole_output("merge c --format json");
  expect_refusal_or_whole_output("status c --format json");
  expect_saying(shell("nqueens audit c --checkpoint a"), 0, "differ     0");
  expect_refusal_or_whole_output("merge c a --unique -t 1 --format report");
  expect_refusal_or_whole_output("audit c -t 1 --seed 1 --format json");
  expect_refusal_or_whole_output("check --partial b");
  expect_output(shell("nqueens list 5 > l; printf '1Q2/3Q/Q3/2Q1\\n' > g"), "");
  expect_refusal_or_whole_output("check --all l");
  expect_refusal_or_whole_output("check g");
  expect_refusal_or_whole_output("list --board b --format json");
  expect_refusal_or_whole_output("info --format json");
}

Test(short_of_memory, the_library_uses_no_allocator_that_the_driver_misses) {
  expect_output(shell("nm -u \"$BUILD/libnqueens.a\" | awk '{print $2}' | grep -E "
                      "'alloc|align|dup$|asprintf|getline|getdelim|mmap|search$|memstream' | "
                      "grep -vE '^(hwloc|__asan|bsearch)'"),
                "aligned_alloc\ncalloc\nmalloc\nrealloc\n");
}
