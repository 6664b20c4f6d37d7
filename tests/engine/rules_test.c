// The rules of attack, and the engines of superqueens, the torus and quarter turns.
#include "base/random.h"
#include "engine/reference/reference.h"
#include "support/sequence_checks.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static bool attacks(Rule rule, int n, int down, int across) {
  return across == 0 || across == down || (rule == RULE_TORUS && across + down == n) ||
         (rule == RULE_SUPERQUEEN && across * down == 2);
}

static int wrong_squares(Rule rule, int n, int column) {
  const Front front = front_after(rule, front_empty(n), 1U << column);
  int wrong = 0;
  for (int down = 1; down < n; down++) {
    for (int other = 0; other < n; other++) {
      const bool wanted = attacks(rule, n, down, abs(other - column));
      wrong += (attacked_in_row(rule, n, 1U << column, down) >> other & 1) != wanted;
      wrong += rule != RULE_TORUS && (front_safe(front, down - 1) >> other & 1) == wanted;
    }
  }
  return wrong;
}

Test(rules, the_masks_hold_the_squares_that_coordinates_give) {
  for (Rule rule = RULE_QUEEN; rule <= RULE_TORUS; rule++)
    for (int n = 1; n <= NQ_MAX_N; n++)
      for (int column = 0; column < n; column++)
        cr_assert_eq(wrong_squares(rule, n, column), 0, "rule %d, n = %d", rule, n);
}

Test(rules, every_kernel_matches_the_published_terms_and_a_plain_search) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(superqueens_agree(kernel));
    cr_expect(torus_agrees(kernel));
    cr_expect(quarter_turns_agree(kernel));
  }
}

// Backwards, which makes the torus engine build its bars afresh for each start.
static void expect_recounts(const Engine *engine, Goal goal, int n) {
  const Split split = split_goal(engine, goal, n);
  void *workspace = open_on(engine, &split, NQ_KERNEL_SCALAR);
  uint128 total = 0;
  for (uint64_t unit = split.units; unit-- > 0;) {
    const uint128 again = recount_of(engine, &split, unit);
    cr_expect(count_of(engine, &split, workspace, unit).counts.value[0] == again,
              "%s at n = %d, unit %d", engine->name, n, (int)unit);
    total += again;
  }
  cr_expect(total > 0);
  engine->close_workspace(workspace);
  free(split.state);
}

Test(rules, every_unit_matches_its_recount) {
  const int tori[] = {1, 5, 7, 11, 13, 17};
  for (size_t i = 0; i < COUNT_OF(tori); i++)
    expect_recounts(&torus_engine, GOAL_TORUS, tori[i]);
  for (int n = 10; n <= 13; n++)
    expect_recounts(&bitmask_engine, GOAL_SUPERQUEENS, n);
  for (int n = 33; n <= 41; n += n % 2 ? 3 : 1)
    expect_recounts(&pairing_engine, GOAL_QUARTER_TURN, n);
}

Test(rules, a_search_bears_out_polya_and_the_weights_of_the_classes) {
  for (int n = 1; n <= 16; n++) {
    const Split split = split_goal(&torus_engine, GOAL_TORUS, n);
    uint64_t nodes[NQ_MAX_VALUES] = {0};
    cr_assert_eq(plain_search(&split.task.board, (int[]){0}, 1, n, NULL, nodes), NQ_OK);
    cr_expect_eq(nodes[n] > 0, n % 2 != 0 && n % 3 != 0, "n = %d", n);
    cr_expect_eq(nodes[n] > 0, split.units > 0, "n = %d", n);
    cr_expect(total_on(&torus_engine, GOAL_TORUS, n, NQ_KERNEL_SCALAR) == nodes[n] * (unsigned)n);
    free(split.state);
  }
}

Test(rules, pairings_give_what_the_search_of_whole_orbits_does) {
  for (int n = 4; n <= NQ_MAX_N; n++)
    cr_expect(total_on(&pairing_engine, GOAL_QUARTER_TURN, n, NQ_KERNEL_SCALAR) ==
                  total_on(&symmetric_engine, GOAL_QUARTER_TURN, n, NQ_KERNEL_SCALAR),
              "n = %d", n);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
  return scramble(hash ^ value) + 1;
}

// Of the number of units on every board, and of some subtotals up to `quick`.
static uint32_t fingerprint(const Engine *engine, Goal goal, int first, int quick, int last) {
  uint64_t hash = 0;
  for (int n = first; n <= last; n++) {
    const Split split = split_goal(engine, goal, n);
    void *workspace = open_on(engine, &split, NQ_KERNEL_SCALAR);
    hash = mix(hash, split.units);
    for (uint64_t unit = 1; n <= quick && unit < split.units; unit *= 3)
      hash = mix(hash, (uint64_t)count_of(engine, &split, workspace, unit).counts.value[0]);
    engine->close_workspace(workspace);
    free(split.state);
  }
  return (uint32_t)hash;
}

// As in fingerprint_test.c, a failure calls for a new unit_version and never for a new number.
Test(rules, the_units_are_those_that_checkpoints_hold) {
  cr_expect_eq(fingerprint(&bitmask_engine, GOAL_SUPERQUEENS, 1, 17, NQ_MAX_N), 0x8d50e80a);
  cr_expect_eq(fingerprint(&torus_engine, GOAL_TORUS, 1, 23, NQ_MAX_N), 0xe01754e1);
  cr_expect_eq(fingerprint(&pairing_engine, GOAL_QUARTER_TURN, 33, 53, WIDEST_BOARD), 0x41f6e26e);
}
