#include "evidence/contributors.h"

#include "base/array.h"

#include <string.h>

static int compare_runs(const RunLine *a, const RunLine *b) {
  int order = strcmp(a->host, b->host);
  order = order ? order : strcmp(a->cpu, b->cpu);
  order = order ? order : strcmp(a->kernel, b->kernel);
  return order ? order : strcmp(a->version, b->version);
}

static HostAccount *account_for(Contributors *contributors, const RunLine *run) {
  size_t low = 0, high = contributors->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    const int order = compare_runs(run, &contributors->accounts[middle]->first_run);
    if (order == 0)
      return contributors->accounts[middle];
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  HostAccount **accounts = with_room_after(contributors->accounts, contributors->count,
                                           &contributors->room, sizeof(HostAccount *));
  if (!accounts)
    return NULL;
  contributors->accounts = accounts;
  HostAccount *account = malloc(sizeof *account);
  if (!account)
    return NULL;
  *account = (HostAccount){.first_run = *run};
  memmove(accounts + low + 1, accounts + low,
          (contributors->count++ - low) * sizeof(HostAccount *));
  return accounts[low] = account;
}

HostAccount *contributors_credit(Contributors *contributors, const Record *record) {
  KnownRun *run = record->run;
  if (!run->account)
    run->account = account_for(contributors, &run->line);
  HostAccount *account = run->account;
  if (account) {
    account->units++;
    account->seconds += record->outcome.seconds;
  }
  return account;
}

void contributors_report(const Contributors *contributors, const nq_evidence *evidence) {
  HostAccount host = {0};
  for (size_t i = 0; i < contributors->count; i++) {
    const HostAccount *account = contributors->accounts[i];
    const RunLine *run = &account->first_run;
    if (evidence->on_contributor)
      evidence->on_contributor(&(nq_contributor){run->host, run->cpu, run->kernel, run->version,
                                                 account->units, account->seconds},
                               evidence->context);
    host.units += account->units;
    host.seconds += account->seconds;
    if (i + 1 < contributors->count &&
        strcmp(run->host, contributors->accounts[i + 1]->first_run.host) == 0)
      continue;
    if (evidence->on_host)
      evidence->on_host(run->host, host.units, host.seconds, evidence->context);
    host = (HostAccount){0};
  }
}

void contributors_release(Contributors *contributors) {
  for (size_t i = 0; i < contributors->count; i++)
    free(contributors->accounts[i]);
  free(contributors->accounts);
}
