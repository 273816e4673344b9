#include "indexer/format/bylines.h"

#include "indexer/base/bitset.h"

// Copying this many people takes less time than copying the exact number.
enum { USUAL_PEOPLE = 8, USUAL_BYTES = USUAL_PEOPLE * sizeof(uint32_t) };

static void prefetch_row(const Index *index, uint32_t doc) {
  const char *row = index->rows.bytes.data + list_offset(&index->rows, doc);
  prefetch(row);
  prefetch(row + USUAL_BYTES);
}

void bylines_read(const Index *restrict index, Bylines *restrict bylines) {
  enum { AHEAD = 24 };
  const uint32_t *docs = bylines->docs;
  size_t count = bylines->count, at = 0;
  for (size_t i = 0; i < count; i++)
    prefetch(&index->rows.ends[docs[i]]);
  for (size_t i = 0; i < MIN(count, AHEAD); i++)
    prefetch_row(index, docs[i]);
  bylines->people.count = bylines->owners.count = 0;
  for (size_t place = 0; place < count; place++) {
    if (place + AHEAD < count)
      prefetch_row(index, docs[place + AHEAD]);
    Text people = index_row(index, docs[place]).people;
    size_t size = people.size / sizeof(uint32_t);
    bylines->starts[place] = (uint32_t)at;
    RESERVE(bylines->people, at + size + USUAL_PEOPLE);
    RESERVE(bylines->owners, at + size + USUAL_PEOPLE);
    if (size - 1 < USUAL_PEOPLE && text_end(index->rows.bytes) - people.data >= USUAL_BYTES) {
      memcpy(bylines->people.items + at, people.data, USUAL_BYTES);
      memset(bylines->owners.items + at, (int)place, USUAL_PEOPLE);
    } else if (size) {
      memcpy(bylines->people.items + at, people.data, size * sizeof(uint32_t));
      memset(bylines->owners.items + at, (int)place, size);
    }
    at += size;
  }
  bylines->starts[count] = (uint32_t)at;
  bylines->people.count = bylines->owners.count = at;
}

PER_CPU void bylines_drop_flags(const Index *index, Bylines *bylines) {
  uint32_t *people = bylines->people.items, limit = index->people.count;
  for (size_t i = 0, count = bylines->people.count; i < count; i++)
    people[i] = MIN(people[i] & ~PERSON_FLAGS, limit);
}

void bylines_free(Bylines *bylines) {
  free(bylines->people.items);
  free(bylines->owners.items);
}

bool bylines_next(const Index *index, Bylines *bylines) {
  size_t count = 0;
  uint32_t doc = bylines->next_doc;
  for (; doc < index->counts.docs && count < BYLINE_DOCS; doc++) {
    bylines->docs[count] = doc;
    count += bitset_has(index->visible, doc);
  }
  bylines->next_doc = doc;
  bylines->count = count;
  bylines_read(index, bylines);
  bylines_drop_flags(index, bylines);
  if (!count)
    bylines_free(bylines);
  return count;
}
