#include "search/match/volumes.h"

#include "indexer/base/pairs.h"
#include "indexer/text/identifier.h"
#include "search/match/venue_names.h"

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

// A stream's last part names it too, as "tcc" does "journals/tcc".
static bool stream_has_name(Text value, Text stream) {
  return text_equal_caseless(text_after_last(stream, '/'), value) ||
         text_equal_caseless(stream, value);
}

// Adds the volumes of whose label for the field one line is `named` by the value.
static void select_by_label(const Index *index, Field field, Text value, bool (*named)(Text, Text),
                            uint8_t *selected) {
  enum { UNTESTED, NAMED, OTHER };
  uint8_t *labels = NEW(uint8_t, index->labels.count);
  for (size_t i = 0; i < index->volumes.count && value.size; i++) {
    uint32_t label = volume_label_id(index, &index->volumes.items[i], field);
    if (selected[i] || label >= index->labels.count)
      continue;
    if (labels[label] == UNTESTED) {
      labels[label] = OTHER;
      for (Text lines = list_key(&index->labels, label); lines.size;)
        if (named(value, text_split(&lines, '\n')))
          labels[label] = NAMED;
    }
    selected[i] = labels[label] == NAMED;
  }
  free(labels);
}

static void select_by_stream(const Index *index, Text value, bool (*named)(Text, Text),
                             uint8_t *selected) {
  select_by_label(index, FIELD_STREAM, value, named, selected);
  select_by_label(index, FIELD_STREAMS, value, named, selected);
}

// The stream with most of the records of the venue that is named whole: NeurIPS covers NIPS.
static Text main_stream(const Index *index, const uint8_t *selected) {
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
  free(counts.items);
  return main.count ? list_key(&index->labels, main.id) : NO_TEXT;
}

static void select_by_venue_words(Plan *plan, const Item *item, const Atom *atom,
                                  uint8_t *selected) {
  const Index *index = plan->index;
  uint8_t *venues = venues_named(plan, item->value, atom);
  for (size_t i = 0; i < index->volumes.count; i++)
    selected[i] = index->volumes.items[i].venue < index->venues.count
                      ? venues[index->volumes.items[i].venue]
                      : 0;
  free(venues);
  if (!plan->matchers.items[atom->first + atom->count - 1].prefix.size)
    select_by_stream(index, main_stream(index, selected), text_equal, selected);
  select_by_stream(index, item->value, stream_has_name, selected);
}

static void select_by_type(const Index *index, Text value, uint8_t *selected) {
  bool types[TYPE_COUNT];
  for (RecordType type = 0; type < TYPE_COUNT; type++)
    types[type] = is_type(value, type);
  for (size_t i = 0; i < index->volumes.count; i++)
    selected[i] = types[volume_type(&index->volumes.items[i])];
}

// False if no record has such a venue.
static bool select_by_venue(const Index *index, const Item *item, uint8_t *selected) {
  bool any = false;
  for (size_t i = 0; i < index->volumes.count; i++) {
    const Volume *volume = &index->volumes.items[i];
    selected[i] = item_value_is(item, list_key(&index->venues, volume->venue)) ||
                  (!item->verbatim && text_last(item->value) == ')' &&
                   item_value_is(item, volume_label(index, volume, FIELD_VENUE)));
    any |= selected[i] && index->volume_counts[i];
  }
  return any;
}

static void select_by_value(const Index *index, Item item, uint8_t *selected) {
  if (item.kind == ITEM_SOURCE) {
    select_by_label(index, FIELD_SOURCE, item.value, query_value_is, selected);
    select_by_label(index, FIELD_SOURCES, item.value, query_value_is, selected);
  } else if (item.kind == ITEM_STREAM) {
    select_by_stream(index, label_in(item.value), query_value_is, selected);
  } else if (item.kind == ITEM_TOC) {
    select_by_label(index, FIELD_TOC, label_in(item.value), query_value_is, selected);
  } else if (item.kind == ITEM_TYPE) {
    select_by_type(index, item.value, selected);
  } else if (!select_by_venue(index, &item, selected) && item.verbatim) {
    // A record's "CAV (1)" is counted under "CAV".
    item.value = venue_without_part(item.value);
    select_by_venue(index, &item, selected);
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
  else
    select_by_value(index, *item, selected);
  *atom = (Atom){.kind = ATOM_VOLUMES, .volumes = selected};
  for (size_t i = 0; i < index->volumes.count; i++)
    atom->estimate += selected[i] ? index->volume_counts[i] : 0;
}
