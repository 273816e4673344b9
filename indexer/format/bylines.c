#include "indexer/format/bylines.h"

#include "indexer/base/bitset.h"

// Copying this many people takes less time than copying the exact number.
enum { USUAL_PEOPLE = 8, USUAL_BYTES = USUAL_PEOPLE * sizeof(uint32_t) };

static size_t gather(const Index *index, Bylines *bylines, uint32_t doc, size_t place, size_t at) {
  Text people = index_row(index, doc).people;
  size_t count = people.size / sizeof(uint32_t);
  bylines->docs[place] = doc;
  bylines->starts[place] = (uint32_t)at;
  RESERVE(bylines->people, at + count + USUAL_PEOPLE);
  RESERVE(bylines->owners, at + count + USUAL_PEOPLE);
  if (count && count <= USUAL_PEOPLE && text_end(index->rows.bytes) - people.data >= USUAL_BYTES) {
    memcpy(bylines->people.items + at, people.data, USUAL_BYTES);
    memset(bylines->owners.items + at, (int)place, USUAL_PEOPLE);
  } else if (count) {
    memcpy(bylines->people.items + at, people.data, count * sizeof(uint32_t));
    memset(bylines->owners.items + at, (int)place, count);
  }
  return at + count;
}

PER_CPU bool bylines_next(const Index *index, Bylines *bylines) {
  size_t count = 0, total = 0;
  bylines->people.count = bylines->owners.count = 0;
  uint32_t doc = bylines->next_doc, end = index->counts.docs, limit = index->people.count;
  for (; doc < end && count < BYLINE_DOCS; doc++)
    if (bitset_has(index->visible, doc))
      total = gather(index, bylines, doc, count++, total);
  bylines->next_doc = doc;
  bylines->starts[bylines->count = count] = (uint32_t)total;
  bylines->people.count = bylines->owners.count = total;
  uint32_t *people = bylines->people.items;
  for (size_t i = 0; i < total; i++)
    people[i] = MIN(people[i] & ~PERSON_FLAGS, limit);
  if (!count) {
    free(bylines->people.items);
    free(bylines->owners.items);
  }
  return count;
}
