#include "search/render/listing.h"

#include "search/render/bibtex.h"
#include "search/render/csl.h"
#include "search/render/csv.h"
#include "search/render/reference.h"
#include "search/render/reply_json.h"
#include "search/render/tex_defaults.h"

const char *const format_names[FORMAT_COUNT] = {"text",   "json",     "jsonl", "keys",
                                                "bibtex", "csl-json", "csv",   "html"};

static bool is_array(Format format) {
  return format == FORMAT_JSON || format == FORMAT_CSL_JSON;
}

Lister lister_new(const Listing *listing, Searcher *searcher) {
  return (Lister){listing, searcher, pubdex_info(searcher_pubdex(searcher)).has_citations};
}

void lister_free(Lister *lister) {
  volume_cache_free(&lister->volumes);
}

void lister_begin(const Lister *lister, Buffer *out) {
  Format format = lister->listing->format;
  if (is_array(format))
    buffer_add_byte(out, '[');
  else if (format == FORMAT_CSV)
    csv_write_header(lister->has_citations, out);
  else if (format == FORMAT_HTML)
    html_list_begin(&lister->listing->html, out);
}

static bool has_line(Text lines, Text line) {
  while (lines.size)
    if (text_equal(text_split(&lines, '\n'), line))
      return true;
  return false;
}

// A work that several sources have can be cited by the key of any of them. And where two works
// have one citation key, only the one that it finds keeps it, since BibTeX refuses a repeat.
static const Record *read_for_citing(Lister *lister, uint32_t doc, Text asked_as, Record *copy,
                                     Error *error) {
  const Record *record = searcher_read(lister->searcher, doc, error);
  if (!record)
    return NULL;
  Text key = record->fields[FIELD_KEY], own = record->fields[FIELD_CITATION_KEY], plain = asked_as;
  bool is_merged = record->fields[FIELD_TWIN_KEYS].size;
  bool keeps_own = !(text_skip(&plain, TEXT("DBLP:")) || is_merged) || !text_equal(plain, key);
  if (keeps_own && own.size && !text_equal(own, key) && !text_equal(own, asked_as)) {
    Buffer sought = {0};
    buffer_add(&sought, own);
    keeps_own = searcher_find(lister->searcher, buffer_text(&sought)) == doc;
    buffer_free(&sought);
    if (!(record = searcher_read(lister->searcher, doc, error)))
      return NULL;
  }
  *copy = *record;
  if (has_line(record->fields[FIELD_TWIN_KEYS], asked_as))
    copy->fields[FIELD_CITATION_KEY] = asked_as;
  else if (!keeps_own)
    copy->fields[FIELD_CITATION_KEY] = NO_TEXT;
  return copy;
}

static bool write_bibtex(Lister *lister, const Record *record, const Record *volume, Buffer *out) {
  size_t start = out->count;
  bool with_volume = volume && lister->listing->bibtex == BIBTEX_WITH_VOLUME;
  bibtex_write(record, volume,
               with_volume                               ? BIBTEX_CROSSREF
               : lister->listing->bibtex == BIBTEX_SHORT ? BIBTEX_CONDENSED
                                                         : BIBTEX_STANDARD,
               out);
  if (with_volume)
    bibtex_write(volume, NULL, BIBTEX_STANDARD, out);
  return tex_needs_defaults(text_from(buffer_text(out), start));
}

// Each entry on the page is copied alone, and so brings its own defaults.
static void write_html(Lister *lister, const Record *record, const Record *volume, Buffer *out) {
  Buffer bibtex = {0};
  if (write_bibtex(lister, record, volume, &bibtex))
    tex_write_defaults(&bibtex);
  html_list_add(&lister->listing->html, record, buffer_text(&bibtex),
                lister->position ? lister->previous_year : NO_ID, out);
  buffer_free(&bibtex);
}

static void write_record(Lister *lister, const Record *record, const Record *volume, Buffer *out) {
  Format format = lister->listing->format;
  if (is_array(format))
    buffer_add(out, lister->position ? TEXT(",\n") : TEXT("\n"));
  switch (format) {
  case FORMAT_TEXT:
    reference_write(&lister->listing->terminal, record, NULL, 0, out);
    break;
  case FORMAT_KEYS:
    buffer_add_printable(out, record->fields[FIELD_KEY]);
    break;
  case FORMAT_BIBTEX:
    lister->needs_tex_defaults |= write_bibtex(lister, record, volume, out);
    break;
  case FORMAT_CSL_JSON:
    csl_write(record, out);
    break;
  case FORMAT_CSV:
    csv_write(record, lister->has_citations, out);
    break;
  case FORMAT_HTML:
    write_html(lister, record, volume, out);
    break;
  default:
    record_write_json(&(Json){.out = out}, NULL, record);
  }
  if (format == FORMAT_JSONL || format == FORMAT_KEYS)
    buffer_add_byte(out, '\n');
}

bool lister_add(Lister *lister, uint32_t doc, Text asked_as, Buffer *out, Error *error) {
  Format format = lister->listing->format;
  bool has_bibtex = format == FORMAT_BIBTEX || format == FORMAT_HTML;
  Record copy;
  const Record *volume = NULL, *record = has_bibtex || format == FORMAT_CSL_JSON
                                             ? read_for_citing(lister, doc, asked_as, &copy, error)
                                             : searcher_read(lister->searcher, doc, error);
  if (record && has_bibtex && bibtex_draws_on_volume(record)) {
    Text part_of = record->fields[FIELD_PART_OF];
    // The searcher holds one record at a time, so after the volume the record is read again.
    if (!volume_cache_get(&lister->volumes, part_of, &volume))
      record = volume_cache_load(&lister->volumes, lister->searcher, part_of, &volume, error)
                   ? read_for_citing(lister, doc, asked_as, &copy, error)
                   : NULL;
  }
  if (!record)
    return false;
  write_record(lister, record, volume, out);
  lister->position++;
  lister->previous_year = record->year;
  return true;
}

bool lister_add_hits(Lister *lister, const Hits *hits, size_t first, size_t end, Buffer *out,
                     Error *error) {
  if (first && lister->listing->format == FORMAT_HTML) {
    const Record *previous = searcher_read(lister->searcher, hits->items[first - 1].doc, error);
    if (!previous)
      return false;
    lister->previous_year = previous->year;
  }
  lister->position = first;
  for (size_t i = first; i < end; i++) {
    if (i % PREFETCHED_HITS == 0)
      searcher_prefetch(lister->searcher, hits->items + i, end - i);
    if (!lister_add(lister, hits->items[i].doc, NO_TEXT, out, error))
      return false;
  }
  return true;
}

void lister_end(const Lister *lister, Buffer *out) {
  if (is_array(lister->listing->format))
    buffer_add(out, TEXT("\n]\n"));
  else if (lister->listing->format == FORMAT_HTML)
    html_list_end(!lister->position, out);
  else if (lister->needs_tex_defaults)
    tex_write_defaults(out);
}

bool listing_write_hits(const Listing *listing, Searcher *searcher, const Hits *hits, Buffer *out,
                        Error *error) {
  Lister lister = lister_new(listing, searcher);
  lister_begin(&lister, out);
  bool good = lister_add_hits(&lister, hits, 0, hits->count, out, error);
  lister_end(&lister, out);
  lister_free(&lister);
  return good;
}

bool listing_write_reply(const Listing *listing, Searcher *searcher, const SearchRequest *request,
                         const SearchReply *reply, Buffer *out, Error *error) {
  if (listing->format == FORMAT_TEXT)
    return reply_write_text(&listing->terminal, searcher, request, reply, out, error);
  if (listing->format == FORMAT_JSON) {
    bool written = reply_write_json(searcher, request, reply, false, out, error);
    buffer_add_byte(out, '\n');
    return written;
  }
  // Nothing would tell the cited record from the ones that are merely near.
  bool only_cited = reply->cited != NO_ID && reply->match != MATCH_EXACT;
  return listing_write_hits(
      listing, searcher, only_cited ? &(Hits){&(Hit){reply->cited}, 1} : &reply->hits, out, error);
}

void listing_prepare_search(Listing *listing, SearchRequest *request, const SearchReply *reply) {
  if (listing->format != FORMAT_HTML ||
      (request->sort != SORT_NEWEST && request->sort != SORT_OLDEST))
    return;
  request->facets |= 1U << FACET_YEAR;
  listing->html.years = &reply->facets[FACET_YEAR];
  listing->html.newest_first = request->sort == SORT_NEWEST;
}
