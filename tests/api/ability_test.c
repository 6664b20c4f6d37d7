#include "nqueens.h"

#include <criterion/criterion.h>

Test(ability, an_engine_counts_just_the_sequences_that_it_says) {
  for (nq_sequence sequence = NQ_SEQUENCE_ALL; nq_sequence_name(sequence); sequence++) {
    for (nq_engine engine = NQ_ENGINE_AUTO; nq_engine_name(engine); engine++) {
      nq_ability ability = NQ_INIT(nq_ability);
      nq_result result = NQ_INIT(nq_result);
      nq_options options = {.n = 5, .sequence = sequence, .engine = engine};
      const int able = nq_describe_ability(sequence, engine, &ability);
      cr_expect(able || engine != NQ_ENGINE_AUTO);
      cr_assert_eq(nq_count(&options, &result, NULL), able ? NQ_OK : NQ_INVALID);
      options.n = ability.largest_n + 1;
      cr_expect_eq(nq_count(&options, &result, NULL), NQ_INVALID);
    }
  }
}

Test(ability, a_slow_engine_shortens_only_what_it_counts_itself) {
  nq_ability ability = NQ_INIT(nq_ability);
  cr_assert(nq_describe_ability(NQ_SEQUENCE_UNIQUE, NQ_ENGINE_BACKTRACK, &ability));
  cr_expect(ability.quick_n == 13 && !ability.has_vectors && ability.derived);
  cr_assert(nq_describe_ability(NQ_SEQUENCE_ALL, NQ_ENGINE_BITMASK, &ability));
  cr_expect(ability.quick_n == 16 && ability.has_vectors && !ability.derived);
  cr_assert(nq_describe_ability(NQ_SEQUENCE_HALF_TURN, NQ_ENGINE_BITMASK, &ability));
  cr_expect_eq(ability.quick_n, 25);
}

Test(ability, bad_arguments_have_none) {
  nq_ability ability = NQ_INIT(nq_ability);
  cr_expect_not(nq_describe_ability((nq_sequence)99, NQ_ENGINE_AUTO, &ability));
  cr_expect_not(nq_describe_ability(NQ_SEQUENCE_ALL, (nq_engine)99, &ability));
  cr_expect_not(nq_describe_ability(NQ_SEQUENCE_ALL, NQ_ENGINE_AUTO, NULL));
}
