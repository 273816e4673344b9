#include "search/match/volumes.h"

#include "indexer/base/pairs.h"
#include "indexer/text/identifier.h"

enum { BUSY_YEARS = 20 }; // over which most records spread

static bool is_type(Text value, RecordType type) {
  return query_value_is(value, text_of(type_names[type])) ||
         query_value_is(value, text_of(dblp_type_names[type])) ||
         (type == TYPE_INFORMAL && query_value_is(value, TEXT("Informal Publications")));
}

// dblp writes stream:streams/conf/icml: and toc:db/conf/icml/icml2020.bht:.
static Text label_in(Text value) {
  if (is_web_url(value) && text_skip(&value, text_head(value, text_find(value, TEXT("//")) + 2)))
    text_split(&value, '/');
  text_skip(&value, TEXT("streams/"));
  text_skip(&value, TEXT("db/"));
  text_drop(&value, TEXT(".bht"));
  text_drop(&value, TEXT(".html"));
  return value;
}

static void select_by_label(const Index *index, Field field, Text value, uint8_t *selected) {
  uint32_t last = NO_ID;
  bool matches = false;
  for (size_t i = 0; i < index->volumes.count; i++) {
    uint32_t label = volume_label_id(index, &index->volumes.items[i], field);
    if (label != last)
      matches = value.size && query_value_is(value, list_key(&index->labels, label));
    last = label;
    selected[i] = matches;
  }
}

// The stream with most of the records of each venue that is named whole: NeurIPS covers NIPS.
static void find_main_streams(const Index *index, const uint8_t *selected, uint8_t *streams) {
  Pairs counts = {0};
  for (size_t i = 0; i < index->volumes.count; i++)
    if (selected[i] == VOLUME_IS_WHOLE_VENUE && index->volume_counts[i])
      PUSH(counts, (Pair){volume_label_id(index, &index->volumes.items[i], FIELD_STREAM),
                          index->volume_counts[i]});
  pairs_sort(counts.items, counts.count);
  Counted main = {0, 0};
  for (size_t start = 0, run; start < counts.count; start += run) {
    Counted stream = {(uint32_t)counts.items[start].key, 0};
    run = pairs_run(counts.items, counts.count, start);
    for (size_t i = 0; i < run; i++)
      stream.count += (uint32_t)counts.items[start + i].value;
    commonest_offer(&main, 1, stream, &index->labels);
  }
  if (main.count)
    streams[main.id] = VOLUME_MATCHES;
  free(counts.items);
}

static void select_by_venue_words(Plan *plan, const Item *item, const Atom *atom,
                                  uint8_t *selected) {
  enum { UNKNOWN, DIFFERS = 4 };
  const Index *index = plan->index;
  uint8_t *venues = NEW(uint8_t, index->venues.count), *streams = NEW(uint8_t, index->labels.count);
  for (uint32_t venue = 0; venue < index->venues.count; venue++) {
    Text words = list_payload(&index->venues, venue), rest = words;
    if (!(phrases_find(&plan->phrases, &plan->marks, &rest, SCOPE_VENUE) & atom_bit(atom)))
      continue;
    for (size_t i = 0; i < atom->count; i++)
      take_word(&words);
    venues[venue] = words.size ? VOLUME_MATCHES : VOLUME_IS_WHOLE_VENUE;
  }
  for (size_t i = 0; i < index->volumes.count; i++)
    selected[i] = index->volumes.items[i].venue < index->venues.count
                      ? venues[index->volumes.items[i].venue]
                      : 0;
  if (!plan->matchers.items[atom->first + atom->count - 1].prefix.size)
    find_main_streams(index, selected, streams);
  for (size_t i = 0; i < index->volumes.count; i++) {
    uint32_t stream = volume_label_id(index, &index->volumes.items[i], FIELD_STREAM);
    if (selected[i] || stream >= index->labels.count)
      continue;
    Text name = list_key(&index->labels, stream);
    if (streams[stream] == UNKNOWN)
      streams[stream] = text_equal_caseless(text_after_last(name, '/'), item->value) ||
                                text_equal_caseless(name, item->value)
                            ? VOLUME_MATCHES
                            : DIFFERS;
    selected[i] = streams[stream] == VOLUME_MATCHES;
  }

  free(venues);
  free(streams);
}

static void select_by_value(const Index *index, const Item *item, uint8_t *selected) {
  bool types[TYPE_COUNT];
  for (RecordType type = 0; type < TYPE_COUNT; type++)
    types[type] = is_type(item->value, type);
  for (size_t i = 0; i < index->volumes.count; i++) {
    const Volume *volume = &index->volumes.items[i];
    if (item->kind == ITEM_TYPE)
      selected[i] = types[volume_type(volume)];
    else
      selected[i] = query_value_is(item->value, list_key(&index->venues, volume->venue)) ||
                    (text_last(item->value) == ')' &&
                     query_value_is(item->value, volume_label(index, volume, FIELD_VENUE)));
  }
}

void volumes_select(Plan *plan, const Item *item, Atom *atom) {
  const Index *index = plan->index;
  if (item->kind == ITEM_YEARS) {
    unsigned years = item->last_year < item->first_year
                         ? 0
                         : MIN(item->last_year - item->first_year + 1, BUSY_YEARS);
    *atom = (Atom){ATOM_YEARS, .first_year = item->first_year, .last_year = item->last_year,
                   .estimate = (uint64_t)years * (index->counts.records / BUSY_YEARS + 1)};
    return;
  }
  uint8_t *selected = NEW(uint8_t, index->volumes.count);
  if (item->kind == ITEM_WORDS)
    select_by_venue_words(plan, item, atom, selected);
  else if (item->kind == ITEM_SOURCE)
    select_by_label(index, FIELD_SOURCE, item->value, selected);
  else if (item->kind == ITEM_STREAM || item->kind == ITEM_TOC)
    select_by_label(index, item->kind == ITEM_STREAM ? FIELD_STREAM : FIELD_TOC,
                    label_in(item->value), selected);
  else
    select_by_value(index, item, selected);
  *atom = (Atom){.kind = ATOM_VOLUMES, .volumes = selected};
  for (size_t i = 0; i < index->volumes.count; i++)
    atom->estimate += selected[i] ? index->volume_counts[i] : 0;
}
