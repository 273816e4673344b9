#include "indexer/write/changes.h"

#include "indexer/base/bitset.h"
#include "indexer/write/cut_off.h"
#include "indexer/write/duplicates.h"
#include "indexer/write/keys.h"
#include "indexer/write/prune.h"

typedef struct {
  Intake *intake;
  const ReadResult *read;
  const BuildOptions *options;
  OldIndex *old;
  BuildReport *report;
  uint64_t *kept;
  uint64_t *absent; // the stored docs that no arrival has claimed
  Pairs also_from;  // see duplicates_leave_out
  Succession succession;
  uint32_t cut_argument;
} Changes;

// The order in which arrivals claim their predecessors, since two may have the same.
typedef enum { CLAIM_IDENTICAL, CLAIM_SAME, CLAIM_LIKELY, CLAIM_POSSIBLE } Claim;

static Claim claim_of(const Predecessor *predecessor) {
  if (predecessor->is_unchanged || predecessor->differs_only_in_key)
    return CLAIM_IDENTICAL;
  return predecessor->likeness == LIKENESS_SAME     ? CLAIM_SAME
         : predecessor->likeness == LIKENESS_LIKELY ? CLAIM_LIKELY
                                                    : CLAIM_POSSIBLE;
}

// An arrival whose claim fails is a new record.
static void settle_claims(Changes *changes, Claim claim) {
  EACH (arrival, changes->intake->arrivals) {
    Predecessor *predecessor = &arrival->predecessor;
    if (arrival->is_left_out || predecessor->doc == NO_ID || claim_of(predecessor) != claim)
      continue;
    if (bitset_has(changes->absent, predecessor->doc) &&
        (claim != CLAIM_POSSIBLE ||
         succession_continues(&changes->succession, arrival->argument,
                              changes->old->origins.items[predecessor->doc])))
      bitset_remove(changes->absent, predecessor->doc);
    else if (predecessor->is_unchanged)
      arrival->is_left_out = true;
    else
      *predecessor = (Predecessor){NO_ID, .key_is_contested = true};
  }
}

// A bad line does not always show whose statement it was.
static bool may_have_lost_a_part(const Changes *changes, const Arrival *arrival) {
  return arrival->suspect || (arrival->predecessor.had_more &&
                              (changes->read->skipped_lines || changes->cut_argument != NO_ID));
}

static bool withhold(Changes *changes, const Arrival *arrival, Error *error) {
  if (changes->cut_argument != NO_ID && changes->options->prune)
    return refuse_cut_input(changes->options->inputs[changes->cut_argument], error);
  LoadedRecord loaded = {0};
  bool good = !mentions_have_room(&changes->report->withheld) ||
              intake_load(changes->intake, arrival, &loaded, error);
  if (good && !arrival->is_profile)
    mentions_add(&changes->report->withheld, &loaded.record);
  loaded_record_free(&loaded);
  return good;
}

// An arrival that may not replace its predecessor counts as unchanged from here on.
static bool replace_predecessors(Changes *changes, Error *error) {
  const Index *old = changes->old->index;
  EACH (arrival, changes->intake->arrivals) {
    Predecessor *predecessor = &arrival->predecessor;
    if (arrival->is_left_out || predecessor->doc == NO_ID || predecessor->is_unchanged)
      continue;
    Authority authority = index_volume(old, predecessor->doc)->authority;
    bool is_doubtful =
        arrival->authority == authority ? may_have_lost_a_part(changes, arrival) : arrival->suspect;
    if (arrival->authority >= authority && !is_doubtful) {
      bitset_remove(changes->kept, predecessor->doc);
      continue;
    }
    predecessor->is_unchanged = true;
    arrival->digest = old->digests[predecessor->doc];
    arrival->fingerprint = old_index_annotations(changes->old, predecessor->doc).fingerprint;
    if (arrival->authority == authority && !withhold(changes, arrival, error))
      return false;
  }
  return true;
}

// Arrival after arrival has the same origins, so the last answer is kept.
typedef struct {
  Ids arguments;
  uint32_t argument, old_set, set;
  bool is_known;
} LastOrigins;

static uint32_t origins_of(Changes *changes, uint32_t number, LastOrigins *last) {
  const Arrival *arrival = &changes->intake->arrivals.items[number];
  const Pairs *also_from = &changes->also_from;
  bool is_new = arrival->predecessor.doc == NO_ID;
  uint32_t old_set = is_new ? NO_ID : changes->old->origins.items[arrival->predecessor.doc];
  last->arguments.count = 0;
  PUSH(last->arguments, arrival->argument);
  for (size_t at = pairs_lower_bound(also_from->items, also_from->count, number);
       at < also_from->count && also_from->items[at].key == number; at++)
    PUSH(last->arguments, (uint32_t)also_from->items[at].value);
  if (last->is_known && last->arguments.count == 1 && last->argument == arrival->argument &&
      last->old_set == old_set)
    return last->set;
  uint32_t set = is_new                    ? 0
                 : changes->options->prune ? succession_uncovered(&changes->succession, old_set)
                                           : old_set;
  set = succession_extended(&changes->succession, set, &last->arguments, !set);
  *last =
      (LastOrigins){last->arguments, arrival->argument, old_set, set, last->arguments.count == 1};
  return set;
}

static void list_arrivals(Changes *changes) {
  Intake *intake = changes->intake;
  BuildReport *report = changes->report;
  LastOrigins last = {0};
  // In the order of arrival, which is the quickest to read; pending records are sorted later.
  uint64_t *orders = NEW(uint64_t, intake->arrivals.count);
  EACH (pair, intake->order)
    orders[pair->value] = pair->key;
  free(intake->order.items);
  intake->order = (Pairs){0};
  for (uint32_t number = 0; number < intake->arrivals.count; number++) {
    const Arrival *arrival = &intake->arrivals.items[number];
    if (arrival->is_left_out)
      continue;
    uint32_t doc = arrival->predecessor.doc, origins = origins_of(changes, number, &last);
    bool is_unchanged = arrival->predecessor.is_unchanged;
    *(is_unchanged   ? &report->unchanged
      : doc == NO_ID ? &report->added
                     : &report->updated) += !arrival->is_profile;
    if (is_unchanged) {
      // Only under a default source do origins decide what is pruned.
      report->changed |= changes->old->origins.items[doc] != origins && !changes->options->source;
      changes->old->origins.items[doc] = origins;
      fingerprint_set(&changes->old->fingerprints, doc, arrival->fingerprint);
      continue;
    }
    Annotations annotations =
        doc == NO_ID ? (Annotations){0} : old_index_annotations(changes->old, doc);
    annotations.origins = origins;
    annotations.fingerprint = arrival->fingerprint;
    pending_list(intake->pending, orders[number], (PendingRecord){arrival->place, annotations});
    report->changed = true;
  }
  free(orders);
  free(last.arguments.items);
}

static bool compare_with_old(Changes *changes, const Ending *endings, Error *error) {
  const BuildOptions *options = changes->options;
  settle_claims(changes, CLAIM_POSSIBLE);
  if (!options->force)
    changes->cut_argument = endings_find_cut(endings, &changes->succession, changes->read,
                                             options->input_count, changes->old, changes->absent);
  PruneEvidence evidence = {options, changes->read, &changes->intake->sources, changes->absent,
                            changes->cut_argument};
  return prune(&evidence, &changes->succession, changes->old, changes->kept, changes->report,
               error) &&
         replace_predecessors(changes, error);
}

static bool decide(Changes *changes, Origins *origins, Error *error) {
  Intake *intake = changes->intake;
  size_t arguments = changes->options->input_count;
  for (Claim claim = 0; intake->old && claim < CLAIM_POSSIBLE; claim++)
    settle_claims(changes, claim);
  succession_decide(&changes->succession, origins, intake, &changes->also_from, changes->old,
                    changes->options);
  Ending *endings = endings_find(intake, arguments);
  bool decided = (!intake->old || compare_with_old(changes, endings, error)) &&
                 keys_settle(intake, changes->kept, error);
  // What is cut off must not teach its origin a new end.
  if (decided && changes->cut_argument == NO_ID)
    endings_remember(endings, &changes->succession, arguments);
  free(endings);
  if (decided)
    list_arrivals(changes);
  return decided;
}

bool changes_decide(Intake *intake, const ReadResult *read, const BuildOptions *options,
                    OldIndex *old, Origins *origins, uint64_t *kept, BuildReport *report,
                    Error *error) {
  size_t blocks = old->index ? old->index->blocks : 0;
  Changes changes = {
      intake, read, options, old, report, kept, NEW(uint64_t, blocks), .cut_argument = NO_ID};
  bitset_unite(changes.absent, kept, blocks);
  bool decided = duplicates_leave_out(intake, &changes.also_from, &report->left_out, error) &&
                 decide(&changes, origins, error);
  free(changes.absent);
  free(changes.also_from.items);
  succession_free(&changes.succession);
  return decided;
}
