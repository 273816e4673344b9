#include "search/match/same_people.h"

#include "indexer/base/bitset.h"
#include "indexer/base/pairs.h"

static SharedEntry shared_entry(const Index *index, uint32_t entry) {
  SharedEntry shared = {entry, entry};
  if (entry >= index->people.count || !person_has_other_entries(index, entry))
    return shared;
  Text section = index->sections[SECTION_SAME_PEOPLE];
  const SharedBlock *block = (const SharedBlock *)(const void *)section.data + entry / 64;
  uint64_t earlier = block->bits & ((UINT64_C(1) << entry % 64) - 1);
  Text rest = text_from(section, bitset_blocks(index->people.count) * sizeof *block +
                                     (block->before + (uint64_t)__builtin_popcountll(earlier)) *
                                         sizeof shared);
  take_into(&rest, &shared, sizeof shared);
  return shared;
}

uint32_t person_leader(const Index *index, uint32_t entry) {
  return shared_entry(index, entry).leader;
}

uint32_t person_shown(const Index *index, uint32_t entry) {
  return person_flagged(index, shared_entry(index, entry).shown);
}

// Those before `at` in the row are leaders by now.
static uint32_t leader_once(const Index *index, const uint32_t *row, size_t at) {
  enum { MAX_COMPARED = 256 }; // A row can have thousands.
  uint32_t leader = person_leader(index, row[at] & ~PERSON_FLAGS);
  for (size_t i = 0; i < (row[at] & PERSON_IS_REPEAT ? at : MIN(at, MAX_COMPARED)); i++)
    if ((row[i] & ~PERSON_FLAGS) == leader)
      return NO_ID;
  return leader;
}

PER_CPU void bylines_read_leaders(const Index *index, Bylines *bylines) {
  bylines_read(index, bylines);
  uint32_t *people = bylines->people.items, flags = 0;
  size_t count = bylines->people.count;
  for (size_t at = 0; at < count; at++)
    flags |= people[at];
  if (flags & PERSON_IS_REPEAT || index->sections[SECTION_SAME_PEOPLE].size)
    for (size_t at = 0; at < count; at++)
      if (people[at] & PERSON_IS_REPEAT ||
          person_has_other_entries(index, people[at] & ~PERSON_FLAGS)) {
        uint32_t start = bylines->starts[bylines->owners.items[at]];
        people[at] = leader_once(index, people + start, at - start);
      }
  bylines_drop_flags(index, bylines);
}

static int compare_people(const Index *index, uint32_t first, Text first_name, uint32_t second) {
  int order = text_compare(first_name, person_name(index, second));
  if (order)
    return order;
  Arena arena = {0};
  order = text_compare(person_id(index, first, &arena), person_id(index, second, &arena));
  arena_free(&arena);
  return order;
}

void commonest_offer_person(const Index *index, Counted *top, size_t size, Counted offered) {
  uint32_t shown = person_shown(index, offered.id);
  Text name = person_name(index, shown);
  for (size_t at = size; at-- > 0 && name.size;) {
    if (top[at].count > offered.count ||
        (top[at].count == offered.count &&
         compare_people(index, shown, name, person_shown(index, top[at].id)) > 0))
      return;
    if (at + 1 < size)
      top[at + 1] = top[at];
    top[at] = offered;
  }
}

static uint64_t identity_of(const Index *index, uint32_t entry) {
  return person_identity_hash(index, person_flagged(index, entry));
}

// Each entry's identity and number, but for most of those whose identity is unique.
static Pairs list_possible_repeats(const Index *index) {
  enum { BITS_AN_ENTRY = 16 };
  uint32_t count = index->people.count, *bits = NEW(uint32_t, count);
  uint64_t size = (uint64_t)count * BITS_AN_ENTRY;
  for (uint32_t entry = 0; entry < count; entry++)
    bits[entry] = (uint32_t)((identity_of(index, entry) >> 32) * size >> 32);
  uint64_t *seen = allocate_table(bitset_blocks(size), sizeof *seen),
           *repeated = allocate_table(bitset_blocks(size), sizeof *repeated);
  for (uint32_t entry = 0; entry < count; entry++)
    bitset_add(bitset_has(seen, bits[entry]) ? repeated : seen, bits[entry]);
  Pairs entries = {0};
  for (uint32_t entry = 0; entry < count; entry++)
    if (bitset_has(repeated, bits[entry]))
      PUSH(entries, (Pair){identity_of(index, entry), entry});
  free(bits);
  free(seen);
  free(repeated);
  return entries;
}

// A hash of who each entry is, then the entry; sorted, and only for people with several.
static Pairs group_entries(const Index *index) {
  Pairs entries = list_possible_repeats(index);
  pairs_sort(entries.items, entries.count);
  size_t kept = 0;
  for (size_t start = 0, run; start < entries.count; start += run)
    if ((run = pairs_run(entries.items, entries.count, start)) > 1) {
      memmove(entries.items + kept, entries.items + start, run * sizeof *entries.items);
      kept += run;
    }
  entries.count = kept;
  return entries;
}

// The visible docs of each entry that has a bit. The caller frees them.
static uint32_t *count_docs(const Index *index, const SharedBlock *blocks) {
  uint32_t *counts = NEW(uint32_t, index->people.count);
  for (Bylines bylines = {0}; bylines_next(index, &bylines);)
    EACH (entry, bylines.people)
      if (*entry < index->people.count && blocks[*entry / 64].bits >> *entry % 64 & 1)
        counts[*entry]++;
  return counts;
}

static uint32_t usual_entry(const Index *index, const Pair *group, size_t size,
                            const uint32_t *counts) {
  Pairs names = {0}; // the first entry with the name -> the person's entry
  for (size_t i = 0; i < size; i++)
    PUSH(names, (Pair){person_namesake(index, person_flagged(index, (uint32_t)group[i].value)),
                       group[i].value});
  pairs_sort(names.items, names.count);
  Counted best = {0, 0};
  uint32_t usual = (uint32_t)group->value;
  for (size_t start = 0, run; start < names.count; start += run) {
    Counted name = {(uint32_t)names.items[start].key, 0};
    run = pairs_run(names.items, names.count, start);
    for (size_t i = start; i < start + run; i++)
      name.count += counts[names.items[i].value];
    commonest_offer(&best, 1, name, &index->people);
    if (best.count && best.id == name.id)
      usual = (uint32_t)names.items[start].value;
  }
  free(names.items);
  return usual;
}

void same_people_write(const Index *index, Buffer *out) {
  Pairs groups = group_entries(index);
  size_t block_count = groups.count ? bitset_blocks(index->people.count) : 0;
  SharedBlock *blocks = NEW(SharedBlock, block_count);
  EACH (member, groups)
    blocks[member->value / 64].bits |= UINT64_C(1) << member->value % 64;
  for (size_t i = 1; i < block_count; i++)
    blocks[i].before = blocks[i - 1].before + (uint64_t)__builtin_popcountll(blocks[i - 1].bits);
  uint32_t *counts = groups.count ? count_docs(index, blocks) : NULL;
  for (size_t start = 0, run; start < groups.count; start += run) {
    run = pairs_run(groups.items, groups.count, start);
    SharedEntry shared = {(uint32_t)groups.items[start].value,
                          usual_entry(index, groups.items + start, run, counts)};
    for (Pair *member = groups.items + start; member < groups.items + start + run; member++) {
      member->key = member->value;
      memcpy(&member->value, &shared, sizeof shared);
    }
  }
  pairs_sort(groups.items, groups.count);
  out->count = 0;
  buffer_add(out, (Text){(const char *)blocks, block_count * sizeof *blocks});
  EACH (member, groups)
    buffer_add(out, BYTES_OF(member->value));
  free(counts);
  free(blocks);
  free(groups.items);
}
