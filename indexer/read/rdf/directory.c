#include "indexer/read/rdf/directory.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/node_map.h"

enum { GROUP_PAIRS = 32, MERGED_BLOCK_BYTES = 1 << 18 };

static size_t filter_bit(const Directory *directory, NodeId node) {
  return node >> 1 & directory->scattered_mask;
}

bool directory_may_be_scattered(const Directory *directory, NodeId node) {
  size_t bit = filter_bit(directory, node);
  return directory->scattered[bit / 64] >> (bit % 64) & 1;
}

static int by_offset(const void *a, const void *b) {
  return COMPARE(((const Block *)a)->offset, ((const Block *)b)->offset);
}

static uint32_t file_at(const Directory *directory, Place place) {
  if (is_skip_mark(place))
    return skip_mark_in(place).file;
  size_t low = 0;
  for (size_t high = directory->first_blocks.count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(directory->first_blocks.items[middle].offset <= place_offset(place) ? &low : &high) = middle;
  }
  return directory->first_blocks.items[low].chunk.file;
}

typedef struct {
  Directory *directory;
  Pairs places;
  Buffer loaded, facts, iri, block;
  Ids merged; // the places that the block's fragments will fill
  bool has_candidates;
} Merger;

static bool flush_merged(Merger *merger, Error *error) {
  Block block = {.has_candidates = merger->has_candidates};
  Text rest = buffer_text(&merger->block);
  if (!facts_add_block(merger->directory->facts, rest, &block, error))
    return false;
  Fragment fragment;
  EACH (at, merger->merged)
    merger->places.items[*at].value = take_placed_fragment(&rest, &block, &fragment);
  merger->block.count = merger->merged.count = merger->has_candidates = 0;
  return true;
}

// Repeated facts are left out, or a journal that each of its articles describes would be huge.
static bool merge(Merger *merger, const Pair *places, size_t count, Error *error) {
  Fragment whole = {0};
  NodeMap seen = {0};
  bool loaded = true;
  merger->facts.count = merger->iri.count = 0;
  for (size_t i = 0; i < count && merger->facts.count <= MAX_PLACE_SIZE; i++) {
    merger->loaded.count = 0;
    loaded = spill_load(&merger->directory->facts->log, places[i].value, &merger->loaded, error);
    if (!loaded)
      break;
    Text bytes = buffer_text(&merger->loaded);
    Fragment part = take_fragment(&bytes);
    Fragment first = i && whole.chunk.number < part.chunk.number ? whole : part;
    whole = (Fragment){part.id, first.chunk, first.stanza,
                       .is_candidate = whole.is_candidate || part.is_candidate};
    if (!merger->iri.count)
      buffer_add(&merger->iri, part.iri);
    while (part.facts.size) {
      const char *start = part.facts.data;
      take_fact(&part.facts);
      Text fact = text_between(start, part.facts.data);
      uint32_t fresh = (uint32_t)seen.count;
      if (node_map_intern(&seen, text_hash(fact, 0), fresh) == fresh)
        buffer_add(&merger->facts, fact);
    }
  }
  free(seen.slots);
  whole.iri = buffer_text(&merger->iri);
  whole.facts = buffer_text(&merger->facts);
  merger->has_candidates |= whole.is_candidate;
  return loaded && fragment_write(&whole, &merger->block, error);
}

static bool merge_scattered(Merger *merger, Error *error) {
  Pair *places = merger->places.items;
  uint32_t kept = 0;
  for (size_t start = 0, run; start < merger->places.count; start += run, kept++) {
    run = pairs_run(places, merger->places.count, start);
    // Marks sort last. Without the skipped stanza the node is not whole, so it keeps the mark.
    Pair last = places[start + run - 1];
    if (run > 1 && !is_skip_mark(last.value) && !merge(merger, places + start, run, error))
      return false;
    places[kept] = last;
    if (run == 1)
      continue;
    size_t bit = filter_bit(merger->directory, places[kept].key);
    merger->directory->scattered[bit / 64] |= UINT64_C(1) << (bit % 64);
    if (!is_skip_mark(last.value))
      PUSH(merger->merged, kept);
    if (merger->block.count >= MERGED_BLOCK_BYTES && !flush_merged(merger, error))
      return false;
  }
  merger->places.count = kept;
  return flush_merged(merger, error);
}

// A skipped stanza is in dispute if others say something of a node that its record draws on. So it
// is if a node of it is in several files, since that bears on their scopes.
static void dispute_shared_nodes(const Directory *directory, const Pairs *places) {
  for (size_t start = 0, run; start < places->count; start += run) {
    run = pairs_run(places->items, places->count, start);
    const Pair *first = places->items + start, *end = first + run;
    if (run == 1 || !is_skip_mark(end[-1].value))
      continue;
    bool spans_files = false;
    for (const Pair *pair = first; pair < end; pair++)
      spans_files |= file_at(directory, pair->value) != skip_mark_in(end[-1].value).file;
    for (const Pair *pair = first; pair < end; pair++)
      if (is_skip_mark(pair->value) && (spans_files || skip_mark_in(pair->value).is_drawn_on))
        recall_dispute(directory->recall, skip_mark_in(pair->value).doc);
  }
}

static void resolve_nodes(const Directory *directory, Pairs *places) {
  EACH (pair, *places)
    pair->key = scopes_resolve(&directory->scopes, pair->key, file_at(directory, pair->value));
  pairs_sort(places->items, places->count);
}

static bool build_shelf(Task *task) {
  Directory *directory = task->shared;
  Shelf *shelf = &directory->shelves[task->number];
  Merger merger = {.directory = directory};
  bool built =
      partitions_load(&directory->facts->places, task->number, &merger.places, task->error);
  if (built && directory->facts->has_skipped)
    dispute_shared_nodes(directory, &merger.places);
  if (built && directory->facts->file_count > 1)
    resolve_nodes(directory, &merger.places);
  built = built && merge_scattered(&merger, task->error) &&
          partitions_replace(&directory->facts->places, task->number, &merger.places, task->error);
  shelf->count = merger.places.count;
  for (size_t i = 0; i < merger.places.count; i += GROUP_PAIRS)
    PUSH(shelf->group_starts, merger.places.items[i]);
  free(merger.places.items);
  free(merger.merged.items);
  buffer_free(&merger.loaded);
  buffer_free(&merger.facts);
  buffer_free(&merger.iri);
  buffer_free(&merger.block);
  return built;
}

bool directory_build(Directory *directory, Facts *facts, const Mapping *mapping, Recall *recall,
                     unsigned workers, Error *error) {
  size_t bits = 1 << 16;
  while (bits < facts->places.spill.size / sizeof(Pair))
    bits *= 2;
  *directory = (Directory){.facts = facts,
                           .recall = recall,
                           .scattered = NEW(_Atomic uint64_t, bits / 64),
                           .scattered_mask = bits - 1};
  EACH (block, facts->blocks)
    PUSH(directory->first_blocks, *block);
  SORT(directory->first_blocks, by_offset);
  bool built = scopes_find(&directory->scopes, facts, mapping, workers, error) &&
               parallel_run(PARTITIONS, workers, build_shelf, directory, error);
  if (facts->has_skipped && directory->scopes.iris_have_voted)
    recall_dispute(recall, NO_ID);
  return built;
}

void directory_close(Directory *directory) {
  for (size_t i = 0; i < PARTITIONS; i++)
    free(directory->shelves[i].group_starts.items);
  free((void *)directory->scattered);
  free(directory->scopes.salts);
  free(directory->first_blocks.items);
}

static bool find(const Directory *directory, NodeId node, Place *place, Error *error) {
  const Shelf *shelf = &directory->shelves[partition_of(node)];
  size_t groups = shelf->group_starts.count,
         group = pairs_lower_bound(shelf->group_starts.items, groups, node);
  *place = group < groups && shelf->group_starts.items[group].key == node
               ? shelf->group_starts.items[group].value
               : 0;
  if (*place || !group)
    return true;
  Pair pairs[GROUP_PAIRS];
  size_t first = (group - 1) * GROUP_PAIRS, count = MIN(GROUP_PAIRS, shelf->count - first);
  if (!partitions_read(&directory->facts->places, partition_of(node), first, count, pairs, error))
    return false;
  size_t at = pairs_lower_bound(pairs, count, node);
  *place = at < count && pairs[at].key == node ? pairs[at].value : 0;
  return true;
}

bool directory_find(const Directory *directory, NodeId node, Place *place, Error *error) {
  bool found = find(directory, node, place, error);
  if (is_skip_mark(*place)) {
    recall_dispute(directory->recall, skip_mark_in(*place).doc);
    *place = 0;
  }
  return found;
}
