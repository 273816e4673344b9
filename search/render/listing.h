// Lists of records in each output format.
#pragma once

#include "search/pubdex.h"
#include "search/render/html_list.h"
#include "search/render/terminal.h"
#include "search/render/volume_cache.h"

typedef enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_JSONL,
  FORMAT_KEYS,
  FORMAT_BIBTEX,
  FORMAT_CSL_JSON,
  FORMAT_CSV,
  FORMAT_HTML,
  FORMAT_COUNT
} Format;

extern const char *const format_names[FORMAT_COUNT];

// How a list looks.
typedef struct {
  Format format;
  Terminal terminal;
  HtmlList html;
  enum { BIBTEX_IN_FULL, BIBTEX_SHORT, BIBTEX_WITH_VOLUME } bibtex;
} Listing;

// Writes one list, or on each of several threads some parts of it.
typedef struct {
  const Listing *listing;
  Searcher *searcher;
  bool has_citations;
  size_t position;        // the count of records before the next one
  unsigned previous_year; // that of the last of those
  bool needs_tex_defaults;
  VolumeCache volumes;
} Lister;

// It borrows both. The caller frees it.
Lister lister_new(const Listing *listing, Searcher *searcher);
void lister_free(Lister *lister);
void lister_begin(const Lister *lister, Buffer *out);
// If `asked_as` is a key that a document may cite the record by, the citation formats use it.
bool lister_add(Lister *lister, uint32_t doc, Text asked_as, Buffer *out, Error *error);
// Adds the part of the list from hit `first` up to `end`.
bool lister_add_hits(Lister *lister, const Hits *hits, size_t first, size_t end, Buffer *out,
                     Error *error);
void lister_end(const Lister *lister, Buffer *out);

// A whole list at once.
bool listing_write_hits(const Listing *listing, Searcher *searcher, const Hits *hits, Buffer *out,
                        Error *error);
// The same, with what the format can say of the search.
bool listing_write_reply(const Listing *listing, Searcher *searcher, const SearchRequest *request,
                         const SearchReply *reply, Buffer *out, Error *error);

// Has a search count what the list needs: a web page in order of date starts with its years.
// The listing then borrows from `reply`, into which the search must go.
void listing_prepare_search(Listing *listing, SearchRequest *request, const SearchReply *reply);

// Whether the format can say that a query was corrected, or matches only in part.
static inline bool format_tells_match(Format format) {
  return format == FORMAT_TEXT || format == FORMAT_JSON;
}
