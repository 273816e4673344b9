#include "indexer/write/duplicates.h"

// Arrivals with one key are sorted by title and content, so that those which may be one are
// neighbours. Each is compared with this many kept ones before it.
enum { MAX_COMPARISONS = 8 };

typedef struct {
  uint32_t number;
  const Arrival *arrival;
  uint64_t likeness_order[2];
  Buffer packed;
} Member;

typedef struct {
  Intake *intake;
  Pairs *also_from;
  Mentions *left_out;
  Ids successors; // by member: the one that it gave way to, or itself
  VECTOR(Member) members;
  Ids kept; // members
  Record records[2];
} Sifting;

bool arrival_is_better(const Arrival *a, const Arrival *b) {
  if (a->authority != b->authority)
    return a->authority > b->authority;
  if (a->suspect != b->suspect)
    return b->suspect;
  if (place_size(a->place) != place_size(b->place))
    return place_size(a->place) > place_size(b->place);
  return a->digest < b->digest;
}

static int by_likeness(const void *first, const void *second) {
  const Member *a = first, *b = second;
  for (size_t i = 0; i < COUNT(a->likeness_order); i++)
    if (a->likeness_order[i] != b->likeness_order[i])
      return COMPARE(a->likeness_order[i], b->likeness_order[i]);
  return COMPARE(a->arrival->digest, b->arrival->digest);
}

static bool load_members(Sifting *sifting, const Pair *group, size_t count, Error *error) {
  LoadedRecord loaded = {0};
  bool good = true;
  for (size_t i = 0; good && i < count; i++) {
    Arrival *arrival = &sifting->intake->arrivals.items[group[i].value];
    good = intake_load(sifting->intake, arrival, &loaded, error);
    if (!good)
      break;
    if (arrival->predecessor.is_unchanged) // Its size tells which is fuller.
      arrival->place = place_at(0, loaded.packed.count);
    Record *record = &loaded.record;
    uint64_t title = record->authority ? 0 : title_hash(record->fields[FIELD_TITLE]);
    PUSH(sifting->members,
         (Member){(uint32_t)group[i].value,
                  arrival,
                  {text_hash(record->fields[FIELD_SOURCE], title),
                   text_hash(record_made_key(record, MADE_KEY_FULL_HASH, &record->arena), 0)},
                  loaded.packed});
    loaded.packed = (Buffer){0};
  }
  loaded_record_free(&loaded);
  SORT(sifting->members, by_likeness);
  return good;
}

// The place in `kept` of a member that describes the same publication, or NULL.
static uint32_t *find_same(Sifting *sifting, const Member *member) {
  Record *record = &sifting->records[0], *other = &sifting->records[1];
  record_unpack(record, buffer_text(&member->packed));
  for (size_t back = 1; back <= MIN(sifting->kept.count, MAX_COMPARISONS); back++) {
    uint32_t *kept = &sifting->kept.items[sifting->kept.count - back];
    if (sifting->members.items[*kept].likeness_order[0] != member->likeness_order[0] &&
        !member->arrival->is_profile)
      break;
    record_unpack(other, buffer_text(&sifting->members.items[*kept].packed));
    if (text_equal(record->fields[FIELD_SOURCE], other->fields[FIELD_SOURCE]) &&
        likeness_of(record, other) == LIKENESS_SAME)
      return kept;
  }
  return NULL;
}

static void give_way(Sifting *sifting, uint32_t loser, uint32_t winner) {
  const Member *member = &sifting->members.items[loser];
  Arrival *arrivals = sifting->intake->arrivals.items, *lost = &arrivals[member->number];
  const Arrival *won = sifting->members.items[winner].arrival;
  lost->is_left_out = true;
  sifting->successors.items[loser] = winner;
  // That dblp's own record beats a copy of it is no news.
  if (lost->digest != won->digest && !lost->is_profile && lost->authority == won->authority) {
    record_unpack(&sifting->records[0], buffer_text(&member->packed));
    mentions_add(sifting->left_out, &sifting->records[0]);
  }
}

static void sift(Sifting *sifting) {
  const Member *members = sifting->members.items;
  uint32_t count = (uint32_t)sifting->members.count;
  sifting->kept.count = sifting->successors.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    PUSH(sifting->successors, i);
    uint32_t *same = find_same(sifting, &members[i]);
    if (!same) {
      PUSH(sifting->kept, i);
    } else if (arrival_is_better(members[i].arrival, members[*same].arrival)) {
      give_way(sifting, *same, i);
      *same = i;
    } else {
      give_way(sifting, i, *same);
    }
  }
  // One that was kept at first gives way only to a later one, so two passes lead each to the last.
  uint32_t *successors = sifting->successors.items;
  for (uint32_t i = count; i-- > 0;)
    successors[i] = successors[i] > i ? successors[successors[i]] : successors[i];
  for (uint32_t i = 0; i < count; i++)
    if (successors[i] != i)
      PUSH(*sifting->also_from,
           (Pair){members[successors[successors[i]]].number, members[i].arrival->argument});
}

bool duplicates_leave_out(Intake *intake, Pairs *also_from, Mentions *left_out, Error *error) {
  Sifting sifting = {intake, also_from, left_out};
  bool good = true;
  for (size_t start = 0, run; good && start < intake->order.count; start += run) {
    run = pairs_run(intake->order.items, intake->order.count, start);
    if (run == 1)
      continue;
    good = load_members(&sifting, intake->order.items + start, run, error);
    sift(&sifting);
    EACH (member, sifting.members)
      buffer_free(&member->packed);
    sifting.members.count = 0;
  }
  pairs_sort(also_from->items, also_from->count);
  free(sifting.successors.items);
  free(sifting.members.items);
  free(sifting.kept.items);
  record_free(&sifting.records[0]);
  record_free(&sifting.records[1]);
  return good;
}
