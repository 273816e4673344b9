#include "search/match/prolific.h"

#include "indexer/base/pairs.h"
#include "search/match/same_people.h"

// SECTION_PROLIFIC takes a sixteenth of a byte a doc, and the chains 1.4 bytes.
enum { DOCS_A_NAME = 128, LINKS_A_HUNDRED_DOCS = 55 };

typedef struct {
  uint32_t people, links;
} ChainsHead;

typedef struct __attribute__((packed, aligned(4))) {
  uint64_t bits;
  uint32_t before; // set bits in earlier blocks
} ChainBlock;

typedef struct {
  ChainsHead head;
  const ChainBlock *blocks;
  const uint16_t *places; // in SECTION_PROLIFIC
  uint32_t first_link;    // its bit
} Chains;

// Lists all who are on more docs than some number, which is as low as the room allows.
static void write_people(const Counter *people, size_t room, Buffer *out) {
  size_t names[1024] = {0}, listed = 0;
  uint32_t least = COUNT(names);
  for (size_t i = 0; i < people->seen_count; i++)
    names[MIN(people->counts[people->seen[i]], COUNT(names) - 1)]++;
  while (least > 1 && (least == COUNT(names) || listed + names[least - 1] <= room))
    listed += names[--least];
  Pairs order = {0};
  for (size_t i = 0; i < people->seen_count; i++)
    if (people->counts[people->seen[i]] >= least)
      PUSH(order, (Pair){UINT32_MAX - people->counts[people->seen[i]], people->seen[i]});
  pairs_sort(order.items, order.count);
  EACH (pair, order) {
    Counted name = {(uint32_t)pair->value, people->counts[pair->value]};
    buffer_add(out, BYTES_OF(name));
  }
  free(order.items);
}

#define MORE_FOLLOW UINT32_C(0x80000000)

// The places of each doc's linked people. All but a doc's last have MORE_FOLLOW, and `firsts` gets
// where each doc's first is.
static Ids list_places(const Index *index, const DocSet *visible, const uint64_t *linked,
                       const uint32_t *place_of, uint64_t *bits, Ids *firsts) {
  Ids places = {0};
  Bylines some = {0};
  while (
      (some.count = doc_set_list(visible, &some.next_doc, visible->end, some.docs, BYLINE_DOCS))) {
    bylines_read_leaders(index, &some);
    uint32_t *people = some.people.items;
    uint8_t *owners = some.owners.items;
    size_t kept = 0;
    for (size_t i = 0; i < some.people.count; i++) {
      owners[kept] = owners[i];
      kept += bitset_has(linked, people[kept] = people[i]);
    }
    RESERVE(places, kept);
    RESERVE(*firsts, kept + 1);
    for (size_t i = 0; i < kept; i++) {
      bitset_add(bits, some.docs[owners[i]]);
      firsts->items[firsts->count] = (uint32_t)places.count;
      firsts->count += !i || owners[i - 1] != owners[i];
      places.items[places.count++] =
          place_of[people[i]] | (i + 1 < kept && owners[i + 1] == owners[i] ? MORE_FOLLOW : 0);
    }
  }
  bylines_free(&some);
  return places;
}

static void write_chains(const Index *index, const DocSet *visible, ChainsHead head,
                         const uint64_t *linked, const uint32_t *place_of, Buffer *out) {
  size_t blocks = index->blocks + bitset_blocks(head.links);
  uint64_t *bits = NEW(uint64_t, blocks);
  Ids links = {0}; // where each is among the places
  Ids places = list_places(index, visible, linked, place_of, bits, &links);
  for (uint32_t link = 0; link < links.count; link++) {
    uint32_t at = links.items[link];
    if (places.items[at] & MORE_FOLLOW) {
      bitset_add(bits + index->blocks, link);
      PUSH(links, at + 1);
    }
  }
  RESERVE(*out, sizeof head + blocks * sizeof(ChainBlock) + head.links * sizeof(uint16_t));
  buffer_add(out, BYTES_OF(head));
  ChainBlock block = {0};
  for (size_t i = 0; i < blocks; i++) {
    block = (ChainBlock){bits[i], block.before + (uint32_t)__builtin_popcountll(block.bits)};
    buffer_add(out, BYTES_OF(block));
  }
  uint16_t *written = (void *)buffer_extend(out, links.count * sizeof *written);
  EACH (at, links)
    *written++ = (uint16_t)places.items[*at];
  free(places.items);
  free(links.items);
  free(bits);
}

void prolific_write(Tally *tally, const DocSet *visible, Buffer *people, Buffer *chains) {
  const Index *index = tally->index;
  tally_count(tally, visible, true);
  write_people(&tally->people, visible->end / DOCS_A_NAME, people);
  uint64_t *linked = NEW(uint64_t, bitset_blocks(index->people.count + 1));
  uint32_t *place_of = tally->people.counts; // The counts are no longer needed.
  ChainsHead head = {0};
  for (Text rest = buffer_text(people); rest.size && head.people <= UINT16_MAX;) {
    Counted person;
    take_into(&rest, &person, sizeof person);
    if (head.links + person.count > (uint64_t)visible->end * LINKS_A_HUNDRED_DOCS / 100)
      break;
    bitset_add(linked, person.id);
    place_of[person.id] = head.people++;
    head.links += person.count;
  }
  write_chains(index, visible, head, linked, place_of, chains);
  free(linked);
}

// It has no people if the section is missing or does not add up.
static Chains chains_of(const Index *index) {
  Text rest = index->sections[SECTION_PROLIFIC_CHAINS];
  Chains chains = {.first_link = (uint32_t)index->blocks * 64};
  take_into(&rest, &chains.head, sizeof chains.head);
  size_t blocks = index->blocks + bitset_blocks(chains.head.links);
  chains.blocks = (const void *)take_bytes(&rest, blocks * sizeof(ChainBlock)).data;
  chains.places = (const void *)rest.data;
  bool is_whole = chains.head.links && chains.head.links <= MAX_DOCS &&
                  rest.size == chains.head.links * sizeof(uint16_t) &&
                  chains.head.people <= index->prolific.count;
  return is_whole ? chains : (Chains){0};
}

// Counts these links, and those that follow them. `counts` has a spare one at its end.
ALWAYS_INLINE void follow(const Chains *chains, uint32_t *links, size_t count, uint32_t *counts) {
  const ChainsHead head = chains->head;
  const ChainBlock *blocks = chains->blocks + chains->first_link / 64;
  const uint16_t *places = chains->places;
  for (size_t kept; count; count = kept) {
    bool are_far_apart = links[count - 1] - links[0] > count * 8;
    for (size_t i = 0; are_far_apart && i < count; i++)
      prefetch(&places[links[i]]);
    kept = 0;
    for (size_t i = 0; i < count; i++) {
      uint32_t link = MIN(links[i], head.links - 1);
      counts[MIN(places[link], head.people)]++;
      uint64_t up_to = blocks[link / 64].bits << (63 - link % 64);
      uint32_t next = blocks[link / 64].before + (uint32_t)__builtin_popcountll(up_to) - 1;
      links[kept] = next;
      // In a crafted file too, a chain leads on and ends.
      kept += (up_to >> 63) & (next - link - 1 < head.links - link - 1);
    }
  }
}

PER_CPU static void count_links(const Chains *chains, const DocSet *docs, uint32_t *counts) {
  enum { BATCH = 512, UNROLLED = 4 };
  uint32_t links[BATCH + 64 + UNROLLED] = {0};
  size_t count = 0;
  EACH_BIT (at, docs->used, chains->first_link / 64) {
    ChainBlock block = chains->blocks[at];
    uint64_t bits = docs->bits[at] & block.bits;
    uint32_t *next = links + count;
    count += (size_t)__builtin_popcountll(bits);
    do // A few too many cost less than a branch that cannot be predicted.
#pragma GCC unroll 4
      for (int i = 0; i < UNROLLED; i++, bits &= bits - 1)
        *next++ = block.before + (uint32_t)__builtin_popcountll(block.bits & (bits - 1) & ~bits);
    while (bits);
    if (count >= BATCH) {
      follow(chains, links, count, counts);
      count = 0;
    }
  }
  follow(chains, links, count, counts);
}

// People keep to their topics, so the commonest have several times their even share of a word's
// docs. Counting in vain adds a sixth to reading the rows.
static bool may_decide(const Index *index, const DocSet *docs, uint32_t most_of_others) {
  enum { TIMES_THEIR_SHARE = 4 };
  return (uint64_t)index->prolific.items[FACET_VALUES - 1].count * docs->count * TIMES_THEIR_SHARE >
         (uint64_t)most_of_others * index->counts.records;
}

bool prolific_pick(const Index *index, const DocSet *docs, Counted *top) {
  Chains chains = chains_of(index);
  uint32_t people = chains.head.people;
  if (people < FACET_VALUES)
    return false;
  uint32_t most_of_others = index->prolific.items[MIN(people, index->prolific.count - 1)].count;
  if (!may_decide(index, docs, most_of_others))
    return false;
  uint32_t *counts = NEW(uint32_t, people + 1);
  count_links(&chains, docs, counts);
  for (uint32_t place = 0; place < people; place++)
    if (counts[place] > most_of_others && counts[place] >= top[FACET_VALUES - 1].count)
      commonest_offer_person(index, top, FACET_VALUES,
                             (Counted){index->prolific.items[place].id, counts[place]});
  free(counts);
  if (top[FACET_VALUES - 1].count)
    return true;
  memset(top, 0, FACET_VALUES * sizeof *top);
  return false;
}
