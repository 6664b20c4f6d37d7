#include "base/random.h"
#include "run/checkpoint/ledger.h"
#include "run/unit_set.h"
#include "support/checkpoints.h"

static void cross_off(uint64_t unit, void *context) {
  UnitSet *left = context;
  if (!unit_set_has(left, unit))
    cr_assert_fail("unit %llu was not added, or is visited twice", (unsigned long long)unit);
  left->words[unit / 64] ^= UINT64_C(1) << unit % 64;
}

// Enough draws fill the first pages to the last slot, and leave the others sparse.
Test(fingerprints, they_agree_with_a_set_of_bits) {
  enum { UNITS = 1000003, DENSE = 40000 };
  Fingerprints table;
  UnitSet added;
  cr_assert(fingerprints_make(&table, UNITS) && unit_set_make(&added, UNITS));
  uint64_t seed = 6, wrong = 0;
  for (uint64_t i = 0; i < 200000; i++) {
    const uint64_t unit = i % 2 ? i / 2 % DENSE : random_below(&seed, UNITS);
    const Sighting expected = unit_set_has(&added, unit) ? SEEN_ALIKE : SEEN_FIRST;
    wrong += fingerprints_meet(&table, unit, scramble(unit)) != expected;
    wrong += fingerprints_meet(&table, unit, scramble(unit) + 1) != SEEN_OTHERWISE;
    unit_set_add(&added, unit);
  }
  fingerprints_visit(&table, cross_off, &added);
  for (uint64_t unit = 0; unit < UNITS; unit++)
    wrong += unit_set_has(&added, unit);
  cr_expect_eq(wrong, 0);
  fingerprints_release(&table);
  free(added.words);
}

// Eight bytes for each of these units would be 59 GB, and a look at each would take minutes.
Test(fingerprints, one_record_of_a_vast_plan_takes_little_memory) {
  const char *const lines =
      "nqueens-checkpoint 1 n=32 sequence=A000170 board=empty engine=checkerboard "
      "units=checkerboard/1/7418646160 crc\n"
      "run 1 host=h kernel=avx2 version=1.0.0 start=2026-01-01T00:00:00Z shard=1/1000 cpu=x crc\n"
      "unit 7418646159 1 1 1.000000 crc\n";
  write_file("lines", lines, strlen(lines));
  forge("lines", "", "c");
  const Run run = shell("python3 -c 'import resource, subprocess, sys; "
                        "code = subprocess.call(sys.argv[1:]); "
                        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 18); "
                        "sys.exit(code)' nqueens merge c");
  expect_saying(run, 4, "for I = 1-1000\n");
  cr_expect_str_eq(run.out, "0\n"); // times 256 MiB
}
