// Format 1 is frozen. If a test here fails, mend the code: never the fixtures.
#include "run/shard.h"
#include "support/checkpoints.h"

#include <stdlib.h>

Test(format, the_kept_checkpoints_are_finished) {
  const char *const cases[][3] = {
      {"bitmask", "16", "14772512\n"},
      {"checkerboard", "16", "14772512\n"},
      {"unique", "15 --unique", "285053\n"},
      {"triangle", "8 --sequence A319284", "1 8 42 140 344 568 550 312 92\n"},
      {"constrained", "10 --place 10,1", "64\n"},
      {"backtrack", "9", "352\n"},
      {"permutation", "8", "92\n"},
      {"checkerboard-2", "17", "95815104\n"},
      {"rowsets", "12 --place 12,1 --block 3,4", "448\n"},
      {"torus", "19 --sequence A051906", "820496\n"},
      {"superqueens", "12 --sequence A051223", "156\n"},
      {"sparse", "12 --place 12,1 --block 3,4", "448\n"},
      {"pairing", "36 --sequence A033148", "5845504\n"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    expect_saying(
        shell("cat $SOURCE/tests/fixtures/format1-%s.txt > c; nqueens merge c", cases[i][0]), 4,
        "run --shard I/2 for I = 2\n");
    const long before = count_records("c");
    expect_output(shell("nqueens %s --checkpoint c 2>&1", cases[i][1]), cases[i][2]);
    cr_expect_leq(labs(count_records("c") - 2 * before), 2);
  }
}

Test(format, a_reader_written_from_the_documentation_agrees) {
  // The first two have enough units to be dealt in stretches.
  const char *const shards[] = {"16 --engine bitmask --shard 2/2",
                                "17 --unit-version 1 --shard 2/3", "9 --unique --shard 5/7",
                                "8 --sequence A059963 --shard 1/3"};
  for (size_t i = 0; i < sizeof shards / sizeof *shards; i++) {
    expect_saying(shell("rm -f c; nqueens %s --checkpoint c", shards[i]), 0, "partial");
    forge("c", "3s/^unit [0-9]+ /&123456789012345678901/", "wide");
    const json_t *merged = output_json(shell("nqueens merge wide --format json"));
    char wanted[100];
    snprintf(wanted, sizeof wanted, "%s %s\n", text_at(merged, "subtotal"),
             text_at(merged, "digest"));
    expect_output(shell("python3 $SOURCE/tests/long/by_the_book.py wide"), wanted);
  }
}

Test(format, the_parts_of_a_shard_are_as_documented) {
  const char *const cases[][2] = {
      {"17 --engine bitmask --shard 7/9", "2/2"}, {"17 --shard 1/3", "4/5"}, {"12", "1/3"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_saying(shell("rm -f c; nqueens %s --part %s --checkpoint c && "
                        "PART=%s python3 $SOURCE/tests/long/by_the_book.py c",
                        cases[i][0], cases[i][1], cases[i][1]),
                  0, "partial");
}

Test(format, the_lines_look_as_documented) {
  expect_output(
      shell("nqueens 6 --place 1,2 --kernel scalar --checkpoint c && head -1 c | cut -d' ' -f-6 && "
            "grep -cxE \"run 1 host=$(uname -n) kernel=scalar version=[0-9.]+ "
            "start=[-0-9]{10}T[:0-9]{8}Z shard=1/1 cpu=.+ [0-9a-f]{8}\" c && "
            "grep -cxE 'unit 0 1 1 [0-9]+[.][0-9]{6} [0-9a-f]{8}' c"),
      "1\nnqueens-checkpoint 1 n=6 sequence=A000170 board=2,38,35,2d,1d,3d engine=bitmask\n1\n1\n");
}

// The dealer jumps from one stretch of a shard to the next, and merge asks unit by unit.
Test(format, jumping_through_a_shard_visits_just_its_units) {
  const uint64_t sizes[] = {1, 6, 2443, 30880, 214965};
  const uint32_t counts[] = {2, 7, 16, 1000};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes * 4; i++) {
    const uint64_t units = sizes[i / 4];
    const uint32_t shards = counts[i % 4];
    uint64_t visited = 0, fewest = units, most = 0;
    for (Shard shard = {1, shards}; shard.index <= shards; shard.index++) {
      uint64_t own = 0;
      for (uint64_t unit = 0; unit < units;) {
        const bool has = shard_has(shard, unit, units);
        cr_assert_eq(shard_units_before(shard, unit + 1, units) -
                         shard_units_before(shard, unit, units),
                     has);
        own += has;
        unit = has ? unit + 1 : shard_next_run(shard, unit, units);
      }
      visited += own;
      fewest = LESSER(fewest, own);
      most = GREATER(most, own);
    }
    cr_expect_eq(visited, units);
    cr_expect_leq(most - fewest, GREATER(1, most / 200));
  }
}
