#include "indexer/write/succession.h"

#include "indexer/base/bitset.h"

// Counts of things that are named by two numbers.
typedef struct {
  Catalog names;
  Ids counts;
  uint32_t last[2], last_number;
} PairCounts;

static void count_pair(PairCounts *counts, uint32_t first, uint32_t second, uint32_t added) {
  uint32_t name[2] = {first, second};
  if (!counts->counts.count || first != counts->last[0] || second != counts->last[1])
    counts->last_number = catalog_intern(&counts->names, BYTES_OF(name));
  memcpy(counts->last, name, sizeof name);
  while (counts->last_number >= counts->counts.count)
    PUSH(counts->counts, 0);
  counts->counts.items[counts->last_number] += added;
}

static void pair_at(const PairCounts *counts, uint32_t number, uint32_t name[2]) {
  memcpy(name, catalog_key(&counts->names, number).data, 2 * sizeof *name);
}

static void pair_counts_free(PairCounts *counts) {
  catalog_free(&counts->names);
  free(counts->counts.items);
}

static void count_arrival(Succession *succession, const OldIndex *old, const Arrival *arrival,
                          uint32_t argument, PairCounts *by_set) {
  succession->arguments[argument].records++;
  if (arrival->predecessor.doc != NO_ID && arrival->predecessor.likeness >= LIKENESS_LIKELY)
    count_pair(by_set, argument, old->origins.items[arrival->predecessor.doc], 1);
}

// The records that each argument shares with each origin.
static PairCounts count_overlaps(Succession *succession, const Intake *intake,
                                 const Pairs *also_from, const OldIndex *old) {
  PairCounts by_set = {0}, by_origin = {0};
  EACH (arrival, intake->arrivals)
    if (!arrival->is_left_out)
      count_arrival(succession, old, arrival, arrival->argument, &by_set);
  EACH (pair, *also_from)
    if (pair->value != intake->arrivals.items[pair->key].argument &&
        (pair == also_from->items || pair[-1].key != pair->key || pair[-1].value != pair->value))
      count_arrival(succession, old, &intake->arrivals.items[pair->key], (uint32_t)pair->value,
                    &by_set);
  for (uint32_t i = 0, name[2]; i < by_set.counts.count; i++) {
    pair_at(&by_set, i, name);
    origins_list_set(succession->origins, name[1], &succession->members);
    EACH (origin, succession->members)
      count_pair(&by_origin, name[0], *origin, by_set.counts.items[i]);
  }
  pair_counts_free(&by_set);
  return by_origin;
}

// The caller frees them.
static uint64_t *count_sizes(Succession *succession, const OldIndex *old) {
  const Origins *origins = succession->origins;
  uint64_t *sizes = NEW(uint64_t, origins->inputs.count),
           *by_set = NEW(uint64_t, origins->sets.ends.count);
  for (uint32_t doc = 0; doc < old->origins.count; doc++)
    if (bitset_has(old->index->stored, doc) && old->origins.items[doc] < origins->sets.ends.count)
      by_set[old->origins.items[doc]]++;
  for (uint32_t set = 0; set < origins->sets.ends.count; set++) {
    origins_list_set(origins, set, &succession->members);
    EACH (origin, succession->members)
      sizes[*origin] += by_set[set];
  }
  free(by_set);
  return sizes;
}

typedef struct {
  uint64_t shared, in_argument, in_origin;
  bool argument_is_known, origin_was_piped;
} Overlap;

// Without --prune, only a near copy is taken for a later edition. With it, the user says that the
// argument replaces something.
static bool succeeds(Overlap overlap, const BuildOptions *options) {
  if (options->prune && overlap.origin_was_piped && overlap.shared * 2 > overlap.in_origin)
    return true;
  if (overlap.argument_is_known)
    return false;
  if (options->prune)
    return options->force || overlap.shared * 2 >= overlap.in_argument;
  return overlap.shared * 10 >= MAX(overlap.in_argument, overlap.in_origin) * 9;
}

static void follow_overlaps(Succession *succession, const PairCounts *overlaps,
                            const uint64_t *sizes, const BuildOptions *options) {
  const Origins *origins = succession->origins;
  bool *is_taken = NEW(bool, origins->inputs.count); // by its path, or by an earlier argument
  memcpy(is_taken, succession->is_covered, origins->inputs.count);
  uint64_t *most_shared = NEW(uint64_t, options->input_count);
  for (uint32_t i = 0, name[2]; i < overlaps->counts.count; i++) {
    pair_at(overlaps, i, name);
    ArgumentOrigin *argument = &succession->arguments[name[0]];
    bool is_known = argument->origin != NO_ID && !most_shared[name[0]];
    Overlap overlap = {overlaps->counts.items[i], argument->records, sizes[name[1]], is_known,
                       !origins->inputs.items[name[1]].path};
    if (!succeeds(overlap, options))
      continue;
    succession->is_covered[name[1]] = true;
    if (is_known || is_taken[name[1]] || overlap.shared <= most_shared[name[0]])
      continue;
    if (argument->origin != NO_ID)
      is_taken[argument->origin] = false;
    is_taken[argument->origin = name[1]] = true;
    most_shared[name[0]] = overlap.shared;
  }
  // An input that is wholly new replaces everything, if the user insists.
  if (options->prune && options->force && !overlaps->counts.count &&
      !memchr(is_taken, true, origins->inputs.count))
    memset(succession->is_covered, true, origins->inputs.count);
  free(most_shared);
  free(is_taken);
}

void succession_decide(Succession *succession, Origins *origins, const Intake *intake,
                       const Pairs *also_from, const OldIndex *old, const BuildOptions *options) {
  size_t count = options->input_count;
  *succession =
      (Succession){origins, NEW(ArgumentOrigin, count), NEW(bool, origins->inputs.count + count)};
  uint64_t *paths = NEW(uint64_t, count);
  for (size_t i = 0; i < count; i++) {
    paths[i] = path_of_argument(options->inputs[i]);
    uint32_t origin = succession->arguments[i].origin = origins_find(origins, paths[i]);
    if (origin != NO_ID)
      succession->is_covered[origin] = true;
  }
  PairCounts overlaps = count_overlaps(succession, intake, also_from, old);
  uint64_t *sizes = count_sizes(succession, old);
  follow_overlaps(succession, &overlaps, sizes, options);
  for (size_t i = 0; i < count; i++) {
    ArgumentOrigin *argument = &succession->arguments[i];
    argument->is_new = argument->origin == NO_ID;
    argument->old_size = argument->is_new ? 0 : sizes[argument->origin];
    argument->origin = origins_rename(origins, argument->origin, paths[i]);
  }
  pair_counts_free(&overlaps);
  free(sizes);
  free(paths);
}

void succession_free(Succession *succession) {
  free(succession->arguments);
  free(succession->is_covered);
  free(succession->members.items);
}

bool succession_continues(Succession *succession, uint32_t argument, uint32_t set) {
  origins_list_set(succession->origins, set, &succession->members);
  return ids_contain(&succession->members, succession->arguments[argument].origin);
}

uint32_t succession_uncovered(Succession *succession, uint32_t set) {
  Ids *members = &succession->members;
  origins_list_set(succession->origins, set, members);
  size_t left = 0;
  EACH (origin, *members)
    if (!succession->is_covered[*origin])
      members->items[left++] = *origin;
  members->count = left;
  return origins_number_set(succession->origins, members);
}

uint32_t succession_extended(Succession *succession, uint32_t set, const Ids *arguments,
                             bool is_new_record) {
  origins_list_set(succession->origins, set, &succession->members);
  EACH (number, *arguments) {
    const ArgumentOrigin *argument = &succession->arguments[*number];
    if (is_new_record || !argument->is_new ||
        succession->origins->inputs.items[argument->origin].path)
      PUSH(succession->members, argument->origin);
  }
  return origins_number_set(succession->origins, &succession->members);
}
