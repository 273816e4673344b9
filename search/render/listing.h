// Lists of records in each output format.
#pragma once

#include "search/pubdex.h"
#include "search/render/terminal.h"

typedef enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_JSONL,
  FORMAT_KEYS,
  FORMAT_BIBTEX,
  FORMAT_CSL_JSON,
  FORMAT_CSV,
  FORMAT_COUNT
} Format;

extern const char *const format_names[FORMAT_COUNT];

typedef struct {
  Format format;
  Terminal terminal;
} Listing;

void listing_begin(const Listing *listing, Buffer *out);
// `position` counts the records before this one.
void listing_add(const Listing *listing, const Record *record, size_t position, Buffer *out);
void listing_end(const Listing *listing, Buffer *out);

bool listing_write_reply(const Listing *listing, Searcher *searcher, const SearchRequest *request,
                         const SearchReply *reply, Buffer *out, Error *error);

// Whether the format can say that a query was corrected, or matches only in part.
static inline bool format_tells_match(Format format) {
  return format == FORMAT_TEXT || format == FORMAT_JSON;
}
