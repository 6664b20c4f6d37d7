// A question becomes a plan: a section for each part of its sequence's formula, and the sections'
// units numbered end to end.
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/sequence.h"

typedef struct {
  nq_sequence sequence;
  nq_engine engine;
  Constraints board;
  int unit_versions[NQ_MAX_PARTS]; // of each part's engine; 0 asks for the newest
} Question;

typedef struct {
  const Engine *engine;
  Split split;
  uint64_t first_unit;
  int first_total, width; // where its counts go among the plan's totals
} Section;

typedef struct {
  Question question; // with its engine and versions chosen
  Section sections[NQ_MAX_PARTS];
  int section_count;
  uint64_t units;
  double cost; // of them all
} Plan;

// Checks what the options ask. The engine may still be NQ_ENGINE_AUTO.
nq_status question_make(const nq_options *options, Question *question, nq_error *error);
nq_status question_check(const Question *question, nq_error *error);

Task question_task(const Question *question, int part);

// The one that is named, or that NQ_ENGINE_AUTO stands for.
nq_engine chosen_engine(const Question *question);

// The engine that counts a part of a checked question, in its newest version.
const Engine *question_engine(const Question *question, int part);

// A plan may be released whether or not this succeeds.
nq_status plan_make(const Question *question, Plan *plan, nq_error *error);
void plan_release(Plan *plan);

// Of a constrained count on one core, roughly. It depends on the question alone.
nq_status guess_seconds(const Question *question, double *seconds, nq_error *error);

const Section *plan_section(const Plan *plan, uint64_t unit);
Stratum plan_stratum(const Plan *plan, uint64_t unit);

// The kernel that the plan really runs on, given the one chosen.
nq_kernel plan_kernel(const Plan *plan, nq_kernel chosen);

#endif
