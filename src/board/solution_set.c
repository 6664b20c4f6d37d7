#include "board/board.h"

#include "base/error.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static size_t column_bytes(const SolutionSet *set) {
  return set->n <= UINT8_MAX ? 1 : set->n <= UINT16_MAX ? 2 : 4;
}

static size_t key_bytes(const SolutionSet *set) {
  return (size_t)set->n * column_bytes(set);
}

static unsigned char *key_at(const SolutionSet *set, size_t place) {
  return set->entries + place * (sizeof(uint64_t) + key_bytes(set)) + sizeof(uint64_t);
}

// The slot that holds an equal key, or the free one where this belongs.
static size_t *slot_of(const SolutionSet *set, const unsigned char *key) {
  const size_t bytes = key_bytes(set), mask = 2 * set->room - 1;
  uint64_t hash = 0;
  for (size_t i = 0; i < bytes; i++)
    hash = scramble(hash + key[i]);
  while (set->slots[hash & mask] &&
         memcmp(key_at(set, set->slots[hash & mask] - 1), key, bytes) != 0)
    hash++;
  return &set->slots[hash & mask];
}

static nq_status grow(SolutionSet *set, nq_error *error) {
  const size_t room = set->room ? 2 * set->room : 1;
  unsigned char *entries = realloc(set->entries, room * (sizeof(uint64_t) + key_bytes(set)));
  set->entries = entries ? entries : set->entries;
  size_t *slots = entries ? calloc(2 * room, sizeof *slots) : NULL;
  if (!slots)
    return out_of_memory(error);
  free(set->slots);
  set->slots = slots;
  set->room = room;
  for (size_t place = 0; place < set->count; place++)
    *slot_of(set, key_at(set, place)) = place + 1;
  return NQ_OK;
}

nq_status solution_set_add(SolutionSet *set, const nq_square *queens, uint64_t line,
                           uint64_t *earlier_line, nq_error *error) {
  const nq_status status = set->count < set->room ? NQ_OK : grow(set, error);
  if (status)
    return status;
  unsigned char *key = key_at(set, set->count), *end = key;
  for (int32_t row = 0; row < set->n; row++)
    for (size_t byte = 0; byte < column_bytes(set); byte++)
      *end++ = (unsigned char)(queens[row].column >> 8 * byte);
  memcpy(key - sizeof line, &line, sizeof line);
  size_t *slot = slot_of(set, key);
  *earlier_line = 0;
  if (*slot)
    memcpy(earlier_line, key_at(set, *slot - 1) - sizeof line, sizeof line);
  else
    *slot = ++set->count;
  return NQ_OK;
}

void solution_set_release(SolutionSet *set) {
  free(set->entries);
  free(set->slots);
}
