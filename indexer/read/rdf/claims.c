#include "indexer/read/rdf/claims.h"

#include "indexer/base/parallel.h"

// A packed claim has the file, three flags and the names, so that pairs sort by file.
enum {
  HASH_BITS = 10,
  NAME_BITS = 8 + HASH_BITS,
  FLAGS_SHIFT = CLAIM_NAMES * NAME_BITS,
  FILE_SHIFT = FLAGS_SHIFT + 3
};
enum { DESCRIBED = 1, FOLLOWED = 2, ANCHORED = 4 };

// It keeps the least, so the order of statements does not matter.
static void add_name(uint32_t names[CLAIM_NAMES], uint32_t name) {
  for (size_t i = 0; i < CLAIM_NAMES && name && name != names[i]; i++)
    if (!names[i] || name < names[i]) {
      uint32_t displaced = names[i];
      names[i] = name;
      name = displaced;
    }
}

typedef struct {
  Partitions *claims;
  const Facts *facts;
  const Mapping *mapping;
  bool with_iris;
} Listing;

static bool add_claim(Task *task, NodeId node, uint32_t file, unsigned flags,
                      const uint32_t *names) {
  const Listing *listing = task->shared;
  uint64_t packed = (uint64_t)file << FILE_SHIFT | (uint64_t)flags << FLAGS_SHIFT;
  for (size_t i = 0; names && i < CLAIM_NAMES; i++)
    packed |= (uint64_t)names[i] << i * NAME_BITS;
  return (!is_labelled(node) && !listing->with_iris) ||
         partitions_add(listing->claims, task->worker, (Pair){node, packed}, task->error);
}

static bool list_fragment(Task *task, Fragment fragment) {
  const Listing *listing = task->shared;
  uint32_t file = fragment.chunk.file, names[CLAIM_NAMES] = {0};
  unsigned flags = 0;
  while (fragment.facts.size) {
    Fact fact = take_fact(&fragment.facts);
    const SymbolInfo *use = &listing->mapping->symbols.items[fact.predicate];
    if (fact.kind == VALUE_SYMBOL && fact.predicate == SYMBOL_TYPE)
      continue;
    flags |= fact.predicate == SYMBOL_MENTIONED ? ANCHORED
             : use->is_inverse                  ? FOLLOWED
             : use->is_title                    ? DESCRIBED | ANCHORED
                                                : DESCRIBED;
    if (use->is_name && (fact.kind == VALUE_PLAIN || fact.kind == VALUE_ENGLISH))
      add_name(names, (fact.predicate % 255U + 1) << HASH_BITS |
                          (uint32_t)(text_hash(fact.value, 0) >> (64 - HASH_BITS)));
    fact_take_rank(&fact);
    NodeId object = fact.kind == VALUE_BLANK                       ? fact_reference(fact).id
                    : fact.kind == VALUE_IRI && listing->with_iris ? iri_node(fact.value)
                                                                   : 0;
    if (object && !add_claim(task, object, file, use->is_inverse ? ANCHORED : FOLLOWED, NULL))
      return false;
  }
  return add_claim(task, fragment.id, file, flags, names);
}

static bool list_block(Task *task) {
  const Facts *facts = ((const Listing *)task->shared)->facts;
  const Block *block = &facts->blocks.items[task->number];
  if (!facts->files[block->chunk.file].is_lines)
    return true;
  Buffer bytes = {0};
  bool listed = block_load(facts, block, &bytes, task->error);
  for (Text rest = buffer_text(&bytes); listed && rest.size;)
    listed = list_fragment(task, take_fragment(&rest));
  buffer_free(&bytes);
  return listed;
}

bool claims_list(Partitions *claims, const Facts *facts, const Mapping *mapping, bool with_iris,
                 Error *error) {
  Listing listing = {claims, facts, mapping, with_iris};
  return parallel_run(facts->blocks.count, claims->workers, list_block, &listing, error);
}

Claim take_claim(const Pair **pairs, const Pair *end) {
  Claim claim = {(uint32_t)((*pairs)->value >> FILE_SHIFT)};
  for (; *pairs < end && (*pairs)->value >> FILE_SHIFT == claim.file; ++*pairs) {
    uint64_t packed = (*pairs)->value, flags = packed >> FLAGS_SHIFT;
    claim.is_described |= (flags & DESCRIBED) != 0;
    claim.is_followed |= (flags & FOLLOWED) != 0;
    claim.is_anchored |= (flags & ANCHORED) != 0;
    for (size_t i = 0; i < CLAIM_NAMES; i++)
      add_name(claim.names, packed >> i * NAME_BITS & ((1U << NAME_BITS) - 1));
  }
  return claim;
}

bool claims_differ(const Claim *a, const Claim *b) {
  for (size_t i = 0; i < CLAIM_NAMES; i++) {
    bool has_property = false, has_value = false;
    for (size_t j = 0; a->names[i] && j < CLAIM_NAMES; j++) {
      has_property |= a->names[i] >> HASH_BITS == b->names[j] >> HASH_BITS;
      has_value |= a->names[i] == b->names[j];
    }
    if (has_property && !has_value)
      return true;
  }
  return false;
}
