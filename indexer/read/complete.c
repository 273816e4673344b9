#include "indexer/read/complete.h"

#include "indexer/base/text_order.h"
#include "indexer/text/identifier.h"

// Real records have a handful of each. The limit keeps the work linear.
enum { MAX_VALUES = 64 };

// The different values of a field, the main one first.
typedef struct {
  Text items[MAX_VALUES];
  size_t count;
} Distinct;

static void add(Distinct *values, Text value) {
  for (size_t i = 0; i < values->count; i++)
    if (text_equal_caseless(values->items[i], value))
      return;
  if (value.size && values->count < MAX_VALUES)
    values->items[values->count++] = value;
}

static void start(Distinct *values, Text main, Text lines) {
  values->count = 0;
  for (add(values, main); lines.size;)
    add(values, text_trim(text_split(&lines, '\n')));
}

// Sorts the texts, and joins the different ones to lines.
static Text sorted_lines(Text first, Text *texts, size_t count, Arena *arena) {
  if (!count)
    return first;
  qsort(texts, count, sizeof *texts, texts_in_order);
  Buffer lines = {0};
  buffer_add(&lines, first);
  for (size_t i = 0; i < count; i++)
    if (texts[i].size && (!i || !text_equal(texts[i], texts[i - 1])))
      buffer_printf(&lines, "%s%.*s", lines.count ? "\n" : "", TEXT_ARGS(texts[i]));
  Text joined = arena_copy(arena, buffer_text(&lines));
  buffer_free(&lines);
  return joined;
}

static void store(Record *record, Distinct *values, Field main, Field list) {
  record->fields[main] = values->count ? values->items[0] : NO_TEXT;
  // The list of addresses leaves out the main one; the other lists have it.
  record->fields[list] = values->count < 2
                             ? NO_TEXT
                             : sorted_lines(list == FIELD_URLS ? NO_TEXT : values->items[0],
                                            values->items + 1, values->count - 1, &record->arena);
}

static void complete_links(Record *record) {
  Text *fields = record->fields;
  Distinct dois, stated, urls;
  start(&dois, fields[FIELD_DOI], fields[FIELD_DOIS]);
  start(&stated, fields[FIELD_URL], fields[FIELD_URLS]);
  urls.count = 0;
  // The links of a record that states its DOI may be those of its book or its data.
  bool trusts_links = record->authority || !dois.count;
  for (size_t i = 0; i < stated.count; i++) {
    Text url = stated.items[i], doi = doi_stated(url, &record->arena);
    if (trusts_links)
      add(&dois, doi);
    // L3S has a resolver's address that leads nowhere beside the right one.
    bool is_broken =
             doi.size && memchr(url.data, '%', url.size) && text_contains(url, TEXT("doi.org%2F")),
         repeats_doi = i && trusts_links && doi.size && text_contains(url, TEXT("doi.org/"));
    if (!is_broken && !repeats_doi)
      add(&urls, url);
  }
  if (!dois.count && !record->authority)
    add(&dois, doi_stated(fields[FIELD_IRI], &record->arena));
  if (dois.count && !urls.count)
    add(&urls, doi_url(dois.items[0], &record->arena));
  store(record, &dois, FIELD_DOI, FIELD_DOIS);
  store(record, &urls, FIELD_URL, FIELD_URLS);
}

// A bare number such as 1504.0397 could be anything.
static bool names_arxiv(Text text) {
  if (text_at(text, 0) == 'h')
    text = text_from(text, text_at(text, 4) == 's' ? TEXT("https://").size : TEXT("http://").size);
  if (is_one_of(text_at(text, 0), "we") && !text_skip(&text, TEXT("www.")))
    text_skip(&text, TEXT("export."));
  return text_starts(text, TEXT("10.48550/")) || text_starts(text, TEXT("abs/")) ||
         (to_lower(text_at(text, 0)) == 'a' && text_skip(&text, TEXT("arxiv")));
}

static Text arxiv_in(Text lines, Arena *arena) {
  Text id = NO_TEXT;
  while (lines.size && !id.size) {
    Text line = text_split(&lines, '\n');
    if (names_arxiv(line))
      id = arxiv_parse(line, arena);
  }
  return id;
}

// dblp's keys start with their stream, which older dumps and L3S do not state.
static Text stream_in_key(Text key) {
  size_t last = text_after_last(key, '/').size;
  bool has_stream = (text_starts(key, TEXT("conf/")) || text_starts(key, TEXT("journals/"))) &&
                    text_count(key, '/') == 2;
  return has_stream ? text_head(key, key.size - last - 1) : NO_TEXT;
}

static void sort_keywords(Record *record) {
  Texts keywords = {0};
  for (Text lines = record->fields[FIELD_KEYWORDS]; lines.size;)
    PUSH(keywords, text_trim(text_split(&lines, '\n')));
  record->fields[FIELD_KEYWORDS] =
      sorted_lines(NO_TEXT, keywords.items, keywords.count, &record->arena);
  free(keywords.items);
}

void record_complete(Record *record) {
  static const Field with_arxiv[] = {FIELD_VOLUME, FIELD_URL, FIELD_DOI,   FIELD_URLS,
                                     FIELD_DOIS,   FIELD_IRI, FIELD_VENUE, FIELD_NUMBER};
  Text *fields = record->fields;
  complete_links(record);
  if (!fields[FIELD_ARXIV].size && text_equal(fields[FIELD_VENUE], TEXT("CoRR")))
    fields[FIELD_ARXIV] = arxiv_parse(fields[FIELD_VOLUME], &record->arena); // "cs.AI/0112017"
  for (size_t i = 0; i < COUNT(with_arxiv) && !fields[FIELD_ARXIV].size; i++)
    fields[FIELD_ARXIV] = arxiv_in(fields[with_arxiv[i]], &record->arena);
  Distinct streams;
  start(&streams, fields[FIELD_STREAM], fields[FIELD_STREAMS]);
  if (!streams.count)
    add(&streams, stream_in_key(fields[FIELD_KEY]));
  store(record, &streams, FIELD_STREAM, FIELD_STREAMS);
  sort_keywords(record);
}

static int by_name(const void *a, const void *b) {
  return text_compare(((const Person *)a)->name, ((const Person *)b)->name);
}

bool profile_complete(Record *profile) {
  if (!profile->people.count)
    return false;
  Person *names = profile->people.items;
  qsort(names + 1, profile->people.count - 1, sizeof *names, by_name);
  size_t kept = 1;
  for (size_t i = 1; i < profile->people.count; i++)
    if (by_name(&names[i], names) && by_name(&names[i], &names[kept - 1]))
      names[kept++] = names[i];
  profile->people.count = profile->author_count = kept;
  Distinct affiliations;
  start(&affiliations, NO_TEXT, profile->fields[FIELD_AFFILIATIONS]);
  if (affiliations.count)
    profile->fields[FIELD_AFFILIATIONS] = sorted_lines(
        affiliations.items[0], affiliations.items + 1, affiliations.count - 1, &profile->arena);
  return kept > 1 || profile->fields[FIELD_URL].size || profile->fields[FIELD_AFFILIATIONS].size ||
         person_detail(names, DETAIL_ORCID).size;
}
