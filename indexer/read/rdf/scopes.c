// Each label that several files use votes on whether two of them are parts of one dump.
#include "indexer/read/rdf/scopes.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/claims.h"
#include "indexer/read/rdf/node_map.h"

// Of the files that use a label, only so near ones are compared: thousands may all have _:b0.
enum { REACH = 8 };

typedef struct {
  uint32_t first, second;
  int64_t sum;
} Tally;

typedef VECTOR(Claim) Claims;

typedef struct {
  const Facts *facts;
  Partitions claims;
  pthread_mutex_t lock;
  NodeMap numbers; // of the tallies
  VECTOR(Tally) tallies;
} Ballot;

static void vote(Ballot *ballot, const Claim *a, const Claim *b, int weight) {
  const uint32_t files[] = {MIN(a->file, b->file), MAX(a->file, b->file)};
  uint32_t number = node_map_intern(&ballot->numbers, text_hash(BYTES_OF(files), 0),
                                    (uint32_t)ballot->tallies.count);
  if (number == ballot->tallies.count)
    PUSH(ballot->tallies, (Tally){files[0], files[1], 0});
  ballot->tallies.items[number].sum += weight;
}

// Whether the later file starts with this node, right after the earlier one.
static bool meet_at(const Facts *facts, NodeId node, const Claim *a, const Claim *b) {
  uint32_t later = MAX(a->file, b->file);
  return later == MIN(a->file, b->file) + 1 && facts->files[later].first.node == node;
}

// Whether one file ends amid the node's statements, and the next goes on with others.
static bool is_cut_through(const Facts *facts, NodeId node, const Claim *claim, const Claim *next) {
  const FileEnd *before = &facts->files[claim->file].last, *after = &facts->files[next->file].first;
  bool is_cut = before->node == node && meet_at(facts, node, claim, next);
  for (size_t i = 0; is_cut && i < COUNT(before->said); i++)
    is_cut = !(before->said[i] & after->said[i]);
  return is_cut;
}

// The claim that best supplies what an open one lacks: the one across a cut, else one that is open
// too, else the nearest.
static const Claim *partner_of(const Facts *facts, NodeId node, const Claims *claims, size_t open) {
  const Claim *claim = &claims->items[open], *best = NULL;
  for (size_t step = 2; step < 2 * (size_t)(REACH + 1); step++) {
    size_t at = step % 2 ? open + step / 2 : open - step / 2;
    const Claim *other = at < claims->count ? &claims->items[at] : NULL;
    if (!other || claims_differ(claim, other) ||
        !(claim->is_described ? other->is_followed || other->is_anchored : other->is_described))
      continue;
    if (meet_at(facts, node, claim, other))
      return other;
    if (!best || (claim_is_open(other) && !claim_is_open(best)))
      best = other;
  }
  return best;
}

static void vote_on_node(Ballot *ballot, NodeId node, const Claims *claims) {
  bool is_contested = false, is_open = false, is_described = false;
  EACH (claim, *claims) {
    is_open |= claim_is_open(claim);
    is_described |= claim->is_described;
    for (const Claim *next = claim + 1; next <= &LAST(*claims) && next - claim <= REACH; next++) {
      bool differ = claims_differ(claim, next);
      is_contested |= differ;
      if (differ && !claim_is_open(claim) && !claim_is_open(next))
        vote(ballot, claim, next, -1);
      if (is_cut_through(ballot->facts, node, claim, next))
        vote(ballot, claim, next, 1);
    }
  }
  for (size_t i = 0; is_open && is_described && i < claims->count; i++) {
    const Claim *claim = &claims->items[i];
    const Claim *partner = !is_contested          ? (i ? claim - 1 : NULL)
                           : claim_is_open(claim) ? partner_of(ballot->facts, node, claims, i)
                                                  : NULL;
    if (partner)
      vote(ballot, claim, partner, meet_at(ballot->facts, node, claim, partner) ? 2 : 1);
  }
}

static bool vote_on_partition(Task *task) {
  Ballot *ballot = task->shared;
  Pairs pairs = {0};
  Claims claims = {0};
  bool loaded = partitions_load(&ballot->claims, task->number, &pairs, task->error);
  for (size_t start = 0, run; loaded && start < pairs.count; start += run) {
    run = pairs_run(pairs.items, pairs.count, start);
    claims.count = 0;
    for (const Pair *at = pairs.items + start, *end = at + run; at < end;)
      PUSH(claims, take_claim(&at, end));
    if (claims.count < 2)
      continue;
    pthread_mutex_lock(&ballot->lock);
    vote_on_node(ballot, pairs.items[start].key, &claims);
    pthread_mutex_unlock(&ballot->lock);
  }
  free(pairs.items);
  free(claims.items);
  return loaded;
}

// A scope is named by one of its files, to which the others lead.
static uint32_t scope_of(uint32_t *leads_to, uint32_t file) {
  while (leads_to[file] != file)
    file = leads_to[file] = leads_to[leads_to[file]];
  return file;
}

static int by_votes(const void *a, const void *b) {
  const Tally *one = a, *other = b;
  return one->sum != other->sum       ? COMPARE(other->sum, one->sum)
         : one->first != other->first ? COMPARE(one->first, other->first)
                                      : COMPARE(one->second, other->second);
}

// The surest pairs go first. Two scopes stay apart if their other files outvote the pair.
static void unite_by_votes(Ballot *ballot, uint32_t *leads_to) {
  SORT(ballot->tallies, by_votes);
  EACH (tally, ballot->tallies) {
    uint32_t one = scope_of(leads_to, tally->first), other = scope_of(leads_to, tally->second);
    int64_t sum = one == other ? 0 : tally->sum;
    for (const Tally *against = &LAST(ballot->tallies); sum > 0 && against->sum < 0; against--) {
      uint32_t first = scope_of(leads_to, against->first),
               second = scope_of(leads_to, against->second);
      sum += MIN(first, second) == MIN(one, other) && MAX(first, second) == MAX(one, other)
                 ? against->sum
                 : 0;
    }
    if (sum > 0)
      leads_to[other] = one;
  }
}

static bool unite_parts(Scopes *scopes, const Facts *facts, const Mapping *mapping,
                        unsigned workers, uint32_t *leads_to, Error *error) {
  size_t line_files = 0;
  bool with_iris = false;
  for (const FileFacts *file = facts->files; file < facts->files + facts->file_count; file++) {
    line_files += file->is_lines;
    with_iris |= file->is_lines && file->is_self_contained;
  }
  if (line_files < 2)
    return true;
  scopes->iris_have_voted = with_iris;
  Ballot *ballot = NEW(Ballot, 1);
  *ballot = (Ballot){facts, .lock = PTHREAD_MUTEX_INITIALIZER};
  bool counted = partitions_open(&ballot->claims, facts->log.directory, workers, error) &&
                 claims_list(&ballot->claims, facts, mapping, with_iris, error) &&
                 parallel_run(PARTITIONS, workers, vote_on_partition, ballot, error);
  unite_by_votes(ballot, leads_to);
  partitions_close(&ballot->claims);
  free(ballot->numbers.slots);
  free(ballot->tallies.items);
  free(ballot);
  return counted;
}

bool scopes_find(Scopes *scopes, const Facts *facts, const Mapping *mapping, unsigned workers,
                 Error *error) {
  uint32_t count = facts->file_count, *leads_to = NEW(uint32_t, count);
  for (uint32_t file = 0; file < count; file++)
    leads_to[file] = file;
  bool found = unite_parts(scopes, facts, mapping, workers, leads_to, error);
  bool *is_self_contained = NEW(bool, count);
  for (uint32_t file = 0; file < count; file++)
    is_self_contained[scope_of(leads_to, file)] |= facts->files[file].is_self_contained;
  scopes->salts = allocate(count, sizeof *scopes->salts);
  for (uint32_t file = 0; count > 1 && file < count; file++) {
    uint32_t scope = scope_of(leads_to, file);
    // It leaves the partition's byte and the lowest bit as they are.
    uint64_t salt = text_hash(BYTES_OF(scope), 0) >> 9 << 1;
    scopes->salts[file][false] = is_self_contained[scope] ? salt : 0;
    scopes->salts[file][true] = salt;
  }
  free(is_self_contained);
  free(leads_to);
  return found;
}
