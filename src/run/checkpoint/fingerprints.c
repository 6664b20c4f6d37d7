// Each page of neighbouring units has a hash table of its own, so that growing never copies much
// and a slot needs only the unit's place in its page. A slot is the fingerprint, a bit that marks
// it as taken, and that place.
#include "run/checkpoint/ledger.h"

#include "base/bits.h"

#include <stdlib.h>

enum { PAGE_UNITS = 1 << 15, TAKEN = PAGE_UNITS, LABEL_BITS = 16 };
enum { GOLDEN_STEP = 20251 }; // odd, so in a table of PAGE_UNITS slots no two places collide

typedef struct Page {
  uint64_t *slots;
  uint32_t count, room;
} Page;

bool fingerprints_make(Fingerprints *table, uint64_t units) {
  table->pages = calloc(units / PAGE_UNITS + 1, sizeof(Page));
  table->page_count = table->pages ? units / PAGE_UNITS + 1 : 0;
  return table->pages != NULL;
}

void fingerprints_release(Fingerprints *table) {
  for (uint64_t i = 0; i < table->page_count; i++)
    free(table->pages[i].slots);
  free(table->pages);
  *table = (Fingerprints){0};
}

static uint64_t home_of(const Page *page, uint64_t place) {
  return place * GOLDEN_STEP % PAGE_UNITS * page->room / PAGE_UNITS;
}

// The slot that holds the entry's place, or else the empty one where it belongs.
static uint64_t *slot_for(const Page *page, uint64_t entry) {
  const uint64_t place = entry % PAGE_UNITS;
  uint64_t at = home_of(page, place);
  while (page->slots[at] && page->slots[at] % PAGE_UNITS != place)
    at = at + 1 < page->room ? at + 1 : 0;
  return &page->slots[at];
}

static bool widen(Page *page) {
  Page wider = {.count = page->count, .room = LESSER(page->room + page->room / 2 + 4, PAGE_UNITS)};
  wider.slots = calloc(wider.room, sizeof *wider.slots);
  if (!wider.slots)
    return false;
  for (uint32_t i = 0; i < page->room; i++)
    if (page->slots[i])
      *slot_for(&wider, page->slots[i]) = page->slots[i];
  free(page->slots);
  *page = wider;
  return true;
}

Sighting fingerprints_meet(Fingerprints *table, uint64_t unit, uint64_t fingerprint) {
  Page *page = &table->pages[unit / PAGE_UNITS];
  const bool crowded = page->room < PAGE_UNITS && page->count >= page->room * 3 / 4;
  if (crowded && !widen(page))
    return SEEN_NO_MEMORY;
  const uint64_t entry = fingerprint << LABEL_BITS | TAKEN | unit % PAGE_UNITS;
  uint64_t *slot = slot_for(page, entry);
  if (*slot)
    return *slot == entry ? SEEN_ALIKE : SEEN_OTHERWISE;
  *slot = entry;
  page->count++;
  return SEEN_FIRST;
}

void fingerprints_expect(const Fingerprints *table, uint64_t unit) {
  const Page *page = &table->pages[unit / PAGE_UNITS];
  if (page->slots)
    __builtin_prefetch(page->slots + home_of(page, unit % PAGE_UNITS));
}

void fingerprints_visit(const Fingerprints *table, void (*visit)(uint64_t unit, void *context),
                        void *context) {
  for (uint64_t i = 0; i < table->page_count; i++)
    for (uint32_t at = 0; at < table->pages[i].room; at++)
      if (table->pages[i].slots[at])
        visit(i * PAGE_UNITS + table->pages[i].slots[at] % PAGE_UNITS, context);
}
