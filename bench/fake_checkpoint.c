// Writes a checkpoint with made-up subtotals, to time the reading of more records than could be
// counted.
//
//   fake_checkpoint FILE RECORDS
//
// The question is n = 30. Its units come in a scattered order and from 1,000 hosts, all named
// fake-something. The last unit is always left out, so that the file can never merge to a total.
#include "run/checkpoint/journal.h"

#include <inttypes.h>

enum { HOSTS = 1000 };

static const uint64_t STRIDE = 2147483647; // a prime, so its multiples visit each unit once

static nq_status write_records(Journal *journal, const Plan *plan, uint64_t records,
                               nq_error *error) {
  nq_status status = NQ_OK;
  for (uint32_t host = 1; host <= HOSTS && !status; host++) {
    RunLine run = {.shard = {1, 1},
                   .kernel = "none",
                   .version = NQ_VERSION,
                   .start = "unknown",
                   .cpu = "none"};
    snprintf(run.host, sizeof run.host, "fake-%" PRIu32, host);
    status = journal_add_run(journal, &run, error);
  }
  uint64_t seed = 1;
  Outcome outcome = {.seconds = 1.5};
  for (uint64_t i = 0; i < records && !status; i++) {
    outcome.unit = i * STRIDE % (plan->units - 1);
    outcome.yield.counts.value[0] = random_below(&seed, 30000000);
    status = journal_add_record(journal, &outcome, 1 + (uint32_t)random_below(&seed, HOSTS), error);
  }
  return status ? status : journal_keep(journal, error);
}

int main(int argc, char **argv) {
  Question question;
  Plan plan = {0};
  Journal *journal = NULL;
  nq_error error = {"usage: fake_checkpoint FILE RECORDS, with fewer records than units"};
  nq_uint128 records = {0};
  nq_status status = argc == 3 ? nq_parse(argv[2], &records) : NQ_INVALID;
  if (!status)
    status = question_make(&(nq_options){.n = 30}, &question, &error);
  if (!status)
    status = plan_make(&question, &plan, &error);
  if (!status && (records.high || records.low >= plan.units))
    status = NQ_INVALID;
  if (!status)
    status = journal_open(argv[1], true, &journal, &error);
  if (!status)
    status = journal_start(journal, &plan, NULL, NULL, &error);
  if (!status)
    status = write_records(journal, &plan, records.low, &error);
  status = journal_close(journal, status, &error);
  plan_release(&plan);
  if (status)
    fprintf(stderr, "%s\n", error.message);
  return status != NQ_OK;
}
