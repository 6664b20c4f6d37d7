#include "evidence/activity.h"

#include "base/memory.h"

#include <math.h>

Account *contributors_credit(Contributors *contributors, const CheckpointReader *reader,
                             const Record *record) {
  while (contributors->count <= contributors->first + record->run_place)
    if (!APPEND(contributors->accounts, contributors->count, contributors->room, (Account){0}))
      return NULL;
  Account *account = &contributors->accounts[contributors->first + record->run_place];
  nq_contributor *work = &account->work;
  if (work->units++ == 0) {
    memcpy(work->host, record->run->host, sizeof work->host);
    memcpy(work->cpu, record->run->cpu, sizeof work->cpu);
    memcpy(work->kernel, record->run->kernel, sizeof work->kernel);
    memcpy(work->version, record->run->version, sizeof work->version);
  }
  work->core_seconds += record->outcome.seconds;
  account->runs_at_last_record = reader->run_count;
  return account;
}

void contributors_end_file(Contributors *contributors, const CheckpointReader *reader,
                           double written) {
  for (size_t place = 0; contributors->first < contributors->count; place++) {
    Account *account = &contributors->accounts[contributors->first++];
    const bool wrote_last = account->runs_at_last_record == reader->run_count;
    account->work.idle_seconds =
        place == 0 ? INFINITY
                   : seconds_since(wrote_last ? written : start_of(&reader->runs[place - 1]));
  }
}

static int compare_hosts(const void *first, const void *second) {
  return strcmp(((const Account *)first)->work.host, ((const Account *)second)->work.host);
}

static int compare_contributors(const void *first, const void *second) {
  const nq_contributor *a = &((const Account *)first)->work, *b = &((const Account *)second)->work;
  int order = strcmp(a->host, b->host);
  order = order ? order : strcmp(a->cpu, b->cpu);
  order = order ? order : strcmp(a->kernel, b->kernel);
  return order ? order : strcmp(a->version, b->version);
}

// One entry for each stretch of the sorted accounts that compare alike.
static nq_contributor *add_up(const Contributors *contributors,
                              int (*compare)(const void *, const void *), size_t *count) {
  nq_contributor *list = calloc(contributors->count + 1, sizeof *list);
  for (size_t i = 0; list && i < contributors->count; i++) {
    const Account *account = &contributors->accounts[i];
    if (*count > 0 && compare(account - 1, account) == 0) {
      nq_contributor *sum = &list[*count - 1];
      sum->units += account->work.units;
      sum->core_seconds += account->work.core_seconds;
      sum->idle_seconds = fmin(sum->idle_seconds, account->work.idle_seconds);
    } else if (account->work.units > 0) {
      list[(*count)++] = account->work;
    }
  }
  return list;
}

bool contributors_report(Contributors *contributors, nq_summary *summary) {
  if (contributors->count > 0)
    qsort(contributors->accounts, contributors->count, sizeof(Account), compare_contributors);
  summary->contributors = add_up(contributors, compare_contributors, &summary->contributor_count);
  summary->hosts = add_up(contributors, compare_hosts, &summary->host_count);
  return summary->contributors && summary->hosts;
}
