#include "evidence/contributors.h"

#include "base/array.h"
#include "evidence/pace.h"

#include <math.h>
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
  *account = (HostAccount){.first_run = *run, .last_heard = -INFINITY};
  memmove(accounts + low + 1, accounts + low,
          (contributors->count++ - low) * sizeof(HostAccount *));
  return accounts[low] = account;
}

RunNote *contributors_credit(Contributors *contributors, const CheckpointReader *reader,
                             const Record *record) {
  while (contributors->note_count <= record->run_place) {
    RunNote *notes = with_room_after(contributors->notes, contributors->note_count,
                                     &contributors->note_room, sizeof *notes);
    if (!notes)
      return NULL;
    contributors->notes = notes;
    notes[contributors->note_count++] = (RunNote){0};
  }
  RunNote *note = &contributors->notes[record->run_place];
  if (!note->account && !(note->account = account_for(contributors, record->run)))
    return NULL;
  note->runs_at_last_record = reader->run_count;
  note->account->units++;
  note->account->seconds += record->outcome.seconds;
  return note;
}

void contributors_end_file(Contributors *contributors, const CheckpointReader *reader,
                           double written) {
  for (size_t place = 1; place < contributors->note_count; place++) {
    const RunNote *note = &contributors->notes[place];
    const bool wrote_last = note->runs_at_last_record == reader->run_count;
    if (note->account)
      note->account->last_heard = fmax(note->account->last_heard,
                                       wrote_last ? written : start_of(&reader->runs[place - 1]));
  }
  contributors->note_count = 0;
}

void contributors_report(const Contributors *contributors, const nq_evidence *evidence) {
  HostAccount host = {0};
  for (size_t i = 0; i < contributors->count; i++) {
    const HostAccount *account = contributors->accounts[i];
    const RunLine *run = &account->first_run;
    if (evidence->on_contributor)
      evidence->on_contributor(&(nq_contributor){run->host, run->cpu, run->kernel, run->version,
                                                 account->units, account->seconds,
                                                 seconds_since(account->last_heard)},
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
  free(contributors->notes);
}
