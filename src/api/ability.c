// What a sequence is, and what the engines say that they can do with it.
#include "base/bits.h"
#include "run/plan.h"

const char *nq_sequence_word(nq_sequence sequence) {
  return sequence_of(sequence) ? sequence_of(sequence)->word : NULL;
}

const char *nq_sequence_meaning(nq_sequence sequence) {
  return sequence_of(sequence) ? sequence_of(sequence)->meaning : NULL;
}

int nq_sequence_offset(nq_sequence sequence) {
  return sequence_of(sequence) ? sequence_of(sequence)->offset : -1;
}

int nq_describe_ability(nq_sequence sequence, nq_engine engine, nq_ability *ability) {
  const Sequence *formula = sequence_of(sequence);
  if (!formula || !ability)
    return 0;
  const nq_options quick = {.n = formula->quick_n, .sequence = sequence, .engine = engine};
  Question question;
  if (question_make(&quick, &question, NULL) != NQ_OK)
    return 0;
  const Engine *first = question_engine(&question, 0);
  const bool slower = engine != NQ_ENGINE_AUTO && first->quick_n;
  *ability = (nq_ability){.largest_n = formula->largest_n,
                          .quick_n = slower ? LESSER(first->quick_n, quick.n) : quick.n,
                          .has_vectors = first->has_vectors,
                          .derived = has_formula(formula)};
  return 1;
}
