// The units that have been read, each with 48 bits of a hash of its subtotals. It takes 8 to 16
// bytes for each of those, however many the plan has.
#ifndef RUN_CHECKPOINT_FINGERPRINTS_H
#define RUN_CHECKPOINT_FINGERPRINTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  struct Page *pages;
  uint64_t page_count;
} Fingerprints;

typedef enum { SEEN_FIRST, SEEN_ALIKE, SEEN_OTHERWISE, SEEN_NO_MEMORY } Sighting;

bool fingerprints_make(Fingerprints *table, uint64_t units);
void fingerprints_release(Fingerprints *table);

// Keeps the fingerprint if it is the unit's first, and else compares the two.
Sighting fingerprints_meet(Fingerprints *table, uint64_t unit, uint64_t fingerprint);

// Starts to fetch what meeting the unit will need, which is seldom in the cache.
void fingerprints_expect(const Fingerprints *table, uint64_t unit);

// Visits the units in no particular order.
void fingerprints_visit(const Fingerprints *table, void (*visit)(uint64_t unit, void *context),
                        void *context);

#endif
