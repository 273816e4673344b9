#include "indexer/write/cut_off.h"

#include "indexer/base/bitset.h"

// From this size on, an input that merely stops short is not taken for an edit.
enum { LARGE_INPUT_RECORDS = 1000 };

// Later arrivals tend to come from later in the input, so going backwards moves few.
Ending *endings_find(const Intake *intake, size_t arguments) {
  Ending *endings = NEW(Ending, arguments);
  for (size_t i = intake->arrivals.count; i-- > 0;) {
    const Arrival *arrival = &intake->arrivals.items[i];
    Ending *ending = &endings[arrival->argument];
    size_t at = ending->count;
    for (; at && ending->arrivals[at - 1]->position < arrival->position; at--)
      if (at < REMEMBERED_TAIL)
        ending->arrivals[at] = ending->arrivals[at - 1];
    if (at < REMEMBERED_TAIL)
      ending->arrivals[at] = arrival;
    ending->count = MIN(ending->count + 1, REMEMBERED_TAIL);
  }
  return endings;
}

static bool is_cut(const Ending *ending, const InputOrigin *origin, const ArgumentOrigin *argument,
                   const OldIndex *old, const Pairs *absent_digests) {
  size_t lost = 0;
  while (lost < origin->tail_count && pairs_have_key(absent_digests, origin->tail[lost]))
    lost++;
  if (lost > FEW_RECORDS)
    return true;
  const Predecessor *last = ending->count ? &ending->arrivals[0]->predecessor : NULL;
  // A record without origins is from format 1, whose readers may have made another of these bytes.
  if (argument->is_new)
    return last && last->had_more && old->origins.items[last->doc] &&
           argument->records > REMEMBERED_TAIL;
  if (lost == origin->tail_count || !last || last->doc == NO_ID ||
      old->index->digests[last->doc] != origin->tail[lost])
    return false;
  // The input ends as it did, but for its last records or a part of the last one.
  return argument->old_size >= LARGE_INPUT_RECORDS ? lost || last->had_more
                                                   : lost && last->had_more;
}

uint32_t endings_find_cut(const Ending *endings, const Succession *succession,
                          const ReadResult *read, size_t arguments, const OldIndex *old,
                          const uint64_t *absent) {
  Pairs digests = {0};
  EACH_BIT (doc, absent, old->index->counts.docs)
    PUSH(digests, (Pair){old->index->digests[doc], 0});
  pairs_sort(digests.items, digests.count);
  uint32_t cut = NO_ID;
  for (uint32_t i = 0; i < arguments && cut == NO_ID; i++) {
    const ArgumentOrigin *argument = &succession->arguments[i];
    if (read->arguments[i].looks_cut_off ||
        (read->arguments[i].end_is_unchecked &&
         is_cut(&endings[i], &succession->origins->inputs.items[argument->origin], argument, old,
                &digests)))
      cut = i;
  }
  free(digests.items);
  return cut;
}

void endings_remember(const Ending *endings, Succession *succession, size_t arguments) {
  for (size_t i = 0; i < arguments; i++) {
    InputOrigin *origin = &succession->origins->inputs.items[succession->arguments[i].origin];
    origin->tail_count = endings[i].count;
    for (size_t back = 0; back < endings[i].count; back++)
      origin->tail[back] = endings[i].arrivals[back]->digest;
  }
}
