#include "search/http/dblp_api.h"

#include "search/http/access.h"
#include "search/http/dblp_info.h"
#include "search/http/dblp_venues.h"

#include <stdio.h>

enum {
  DEFAULT_HITS = 30,
  DEFAULT_COMPLETIONS = 10,
  MAX_CALLBACK_BYTES = 128,
  MAX_NAME_OFFSET = 10000
};

typedef enum { AS_XML, AS_JSON, AS_JSONP, AS_BIB0, AS_BIB1, AS_BIB2, AS_BIB } Shape;
static const char *const shape_names[] = {"xml", "json", "jsonp", "bib0", "bib1", "bib2", "bib"};

typedef struct {
  Exchange *exchange;
  int shape;
  size_t hits, first, completions;
  Text callback;
  SearchRequest request;
  CountedValues words; // that complete the query
  DblpWriter writer;
} Call;

static bool is_callback(Text name) {
  for (size_t i = 0; i < name.size; i++)
    if (!is_alnum(name.data[i]) && !is_one_of(name.data[i], "_$."))
      return false;
  return name.size <= MAX_CALLBACK_BYTES && !is_digit(text_at(name, 0));
}

// dblp caps h and c rather than refusing them.
static bool read_call(Call *call, Exchange *exchange, size_t shapes, size_t most_first) {
  *call = (Call){exchange,
                 AS_XML,
                 DEFAULT_HITS,
                 0,
                 DEFAULT_COMPLETIONS,
                 exchange_parameter(exchange, "callback"),
                 .request = {.query = exchange_parameter(exchange, "q"),
                             .all_are_prefixes = true,
                             .needs_query = true,
                             .literal = true}};
  if (!exchange_choice(exchange, "format", shape_names, shapes, &call->shape) ||
      !exchange_number(exchange, "h", SIZE_MAX, &call->hits) ||
      !exchange_number(exchange, "f", most_first, &call->first) ||
      !exchange_number(exchange, "c", SIZE_MAX, &call->completions))
    return false;
  call->hits = MIN(call->hits, MAX_HITS);
  call->completions = MIN(call->completions, MAX_HITS);
  exchange->is_jsonp = call->shape == AS_JSONP;
  exchange->content_type = call->shape == AS_XML     ? XML_TYPE
                           : call->shape == AS_JSON  ? JSON_TYPE
                           : call->shape == AS_JSONP ? "application/javascript; charset=utf-8"
                                                     : TEXT_TYPE;
  if (exchange->is_jsonp && !access_allows_jsonp(exchange))
    return REFUSE(exchange, MHD_HTTP_FORBIDDEN,
                  "JSONP is not allowed for this site; start the server with --allow-origin");
  return is_callback(call->callback) ||
         REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "callback must be the name of a function");
}

// open_result frees the completions.
static bool search_and_complete(Call *call) {
  if (!exchange_search(call->exchange, &call->request))
    return false;
  if (!call->completions || call->shape >= AS_BIB0 ||
      exchange_suggest(call->exchange, SUGGEST_WORDS, call->completions, true, &call->words))
    return true;
  counted_values_free(&call->words);
  return false;
}

static void write_counts(DblpWriter *writer, size_t total, size_t computed, size_t sent) {
  dblp_count(writer, "@total", total);
  dblp_count(writer, "@computed", computed);
  dblp_count(writer, "@sent", sent);
}

static void write_completions(Call *call) {
  DblpWriter *writer = &call->writer;
  CountedValues words = call->words;
  dblp_open(writer, "completions", false);
  write_counts(writer, words.total, words.total, words.values.count);
  dblp_open_list(writer, "c", words.values.count);
  EACH (word, words.values) {
    dblp_open(writer, "c", words.values.count > 1);
    dblp_count(writer, "@sc", word->count);
    dblp_count(writer, "@dc", word->count);
    dblp_count(writer, "@oc", word->count);
    dblp_count(writer, "@id", word->number);
    dblp_text(writer, word->value);
    dblp_close(writer);
  }
  dblp_close_list(writer, words.values.count);
  dblp_close(writer);
  counted_values_free(&call->words);
}

static void open_result(Call *call, size_t total, size_t sent) {
  DblpWriter *writer = &call->writer;
  Text query = exchange_parameter(call->exchange, "q");
  if (call->shape == AS_JSONP)
    buffer_printf(&call->exchange->body, "%.*s(",
                  TEXT_ARGS(call->callback.size ? call->callback : TEXT("callback")));
  dblp_writer_start(writer, call->shape == AS_XML, &call->exchange->body);
  dblp_open(writer, "result", false);
  if (writer->xml)
    dblp_labelled(writer, "query", "@id", TEXT("0"), query);
  else
    json_text(&writer->json, "query", query);
  dblp_labelled(writer, "status", "@code", TEXT("200"), TEXT("OK"));
  char milliseconds[32];
  snprintf(milliseconds, sizeof milliseconds, "%.2f", call->exchange->reply.seconds * 1000);
  dblp_labelled(writer, "time", "@unit", TEXT("msecs"), text_of(milliseconds));
  write_completions(call);
  dblp_open(writer, "hits", false);
  write_counts(writer, total, MIN(total, call->first + sent), sent);
  dblp_count(writer, "@first", call->first);
  dblp_open_list(writer, "hit", sent ? SIZE_MAX : 0); // Even a lone hit is in an array.
}

static void open_hit(DblpWriter *writer, uint64_t score, uint32_t id) {
  dblp_open(writer, "hit", true);
  dblp_count(writer, "@score", MAX(score, 1));
  dblp_count(writer, "@id", id);
  dblp_open(writer, "info", false);
}

static void close_hit(DblpWriter *writer, uint32_t id) {
  char url[32];
  snprintf(url, sizeof url, "URL#%u", id);
  dblp_close(writer);
  dblp_leaf(writer, "url", text_of(url));
  dblp_close(writer);
}

static void close_result(Call *call, size_t sent) {
  dblp_close_list(&call->writer, sent ? SIZE_MAX : 0);
  dblp_close(&call->writer);
  dblp_close(&call->writer);
  dblp_writer_finish(&call->writer);
  buffer_add(&call->exchange->body, call->shape == AS_JSONP ? TEXT(")") : NO_TEXT);
}

bool dblp_search_publications(Exchange *exchange) {
  Call call;
  if (!read_call(&call, exchange, COUNT(shape_names), MAX_OFFSET))
    return false;
  call.request.offset = call.first;
  call.request.limit = call.hits;
  if (!search_and_complete(&call))
    return false;
  const Hits *hits = &exchange->reply.hits;
  if (call.shape >= AS_BIB0)
    return exchange_list(
        exchange,
        &(Listing){FORMAT_BIBTEX, .bibtex = call.shape == AS_BIB0 ? BIBTEX_SHORT : BIBTEX_IN_FULL},
        hits);
  bool good = true;
  open_result(&call, exchange->reply.total, hits->count);
  EACH (hit, *hits) {
    const Record *record = exchange_read(exchange, hit->doc);
    good = good && record;
    if (record) {
      open_hit(&call.writer, (uint64_t)hit->score, hit->doc);
      dblp_write_publication(&call.writer, record, exchange->options->public_url);
      close_hit(&call.writer, hit->doc);
    }
  }
  close_result(&call, hits->count);
  return good;
}

static bool write_author(Exchange *exchange, DblpWriter *writer, const CountedValue *hit) {
  PersonSummary profile;
  bool good = person_read_profile(exchange->searcher, hit->id, &profile, &exchange->error);
  dblp_write_author(writer, hit, &profile);
  person_summary_free(&profile);
  return good;
}

// It frees `found`.
static bool write_names(Call *call, SuggestKind kind, CountedValues *found, bool good) {
  size_t sent = found->values.count - MIN(call->first, found->values.count);
  open_result(call, found->total, sent);
  for (size_t i = call->first; good && i < found->values.count; i++) {
    const CountedValue *hit = &found->values.items[i];
    open_hit(&call->writer, hit->count, hit->number);
    if (kind == SUGGEST_AUTHORS)
      good = write_author(call->exchange, &call->writer, hit);
    else
      dblp_write_venue(&call->writer, hit);
    close_hit(&call->writer, hit->number);
  }
  close_result(call, sent);
  counted_values_free(found);
  return good;
}

bool dblp_search_authors(Exchange *exchange) {
  Call call;
  if (!read_call(&call, exchange, AS_BIB0, MAX_NAME_OFFSET) || !search_and_complete(&call))
    return false;
  CountedValues found;
  bool good =
      exchange_suggest(exchange, SUGGEST_AUTHORS, call.first + call.hits, true, &found) &&
      (people_add_by_aliases(exchange->searcher, call.request.query, &found, &exchange->error) ||
       exchange_searcher_failed(exchange));
  found.values.count = MIN(found.values.count, call.first + call.hits);
  return write_names(&call, SUGGEST_AUTHORS, &found, good);
}

bool dblp_search_venues(Exchange *exchange) {
  Call call;
  if (!read_call(&call, exchange, AS_BIB0, MAX_NAME_OFFSET) || !search_and_complete(&call))
    return false;
  CountedValues found;
  bool good = dblp_find_venues(exchange, call.request.query, call.first + call.hits, &found);
  return write_names(&call, SUGGEST_VENUES, &found, good);
}

bool dblp_bibtex_listing(Exchange *exchange, size_t style, Listing *listing) {
  bool valid = exchange_number(exchange, "param", DBLP_CROSSREF, &style);
  *listing = (Listing){FORMAT_BIBTEX, .bibtex = style == DBLP_CONDENSED  ? BIBTEX_SHORT
                                                : style == DBLP_CROSSREF ? BIBTEX_WITH_VOLUME
                                                                         : BIBTEX_IN_FULL};
  return valid;
}

bool dblp_record(Exchange *exchange) {
  static const char *const folders[] = {"bib0/", "bib1/", "bib2/", "bib/"}; // dblp's older URLs
  Text key = text_from(exchange->path, TEXT("/rec/").size);
  size_t style = DBLP_STANDARD;
  bool as_bibtex = text_drop(&key, TEXT(".bib"));
  for (size_t i = 0; i < COUNT(folders); i++)
    if (text_skip(&key, text_of(folders[i]))) {
      style = i <= DBLP_CROSSREF ? i : DBLP_STANDARD;
      as_bibtex = true;
    }
  if (!as_bibtex)
    text_drop(&key, TEXT(".html"));
  Listing listing;
  if (!dblp_bibtex_listing(exchange, style, &listing))
    return false;
  listing.format = as_bibtex ? FORMAT_BIBTEX : FORMAT_TEXT;
  return exchange_show(exchange, &listing, key);
}
