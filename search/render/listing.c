#include "search/render/listing.h"

#include "search/render/bibtex.h"
#include "search/render/csl.h"
#include "search/render/csv.h"
#include "search/render/record_json.h"
#include "search/render/reference.h"

const char *const format_names[FORMAT_COUNT] = {"text",   "json",     "jsonl", "keys",
                                                "bibtex", "csl-json", "csv"};

static bool is_array(Format format) {
  return format == FORMAT_JSON || format == FORMAT_CSL_JSON;
}

void listing_begin(const Listing *listing, Buffer *out) {
  if (is_array(listing->format))
    buffer_add_byte(out, '[');
  if (listing->format == FORMAT_CSV)
    csv_write_header(out);
}

void listing_add(const Listing *listing, const Record *record, size_t position, Buffer *out) {
  if (is_array(listing->format))
    buffer_add(out, position ? TEXT(",\n") : TEXT("\n"));
  switch (listing->format) {
  case FORMAT_TEXT:
    reference_write(&listing->terminal, record, NULL, 0, out);
    break;
  case FORMAT_KEYS:
    buffer_add_printable(out, record->fields[FIELD_KEY]);
    break;
  case FORMAT_BIBTEX:
    bibtex_write(record, BIBTEX_STANDARD, out);
    break;
  case FORMAT_CSL_JSON:
    csl_write(record, out);
    break;
  case FORMAT_CSV:
    csv_write(record, out);
    break;
  default:
    record_write_json(record, out);
  }
  if (listing->format == FORMAT_JSONL || listing->format == FORMAT_KEYS)
    buffer_add_byte(out, '\n');
}

void listing_end(const Listing *listing, Buffer *out) {
  if (is_array(listing->format))
    buffer_add(out, TEXT("\n]\n"));
}

bool listing_write_reply(const Listing *listing, Searcher *searcher, const SearchRequest *request,
                         const SearchReply *reply, Buffer *out, Error *error) {
  if (listing->format == FORMAT_JSON) {
    bool written = reply_write_json(searcher, request, reply, false, out, error);
    buffer_add_byte(out, '\n');
    return written;
  }
  if (listing->format == FORMAT_TEXT)
    reference_write_notice(&listing->terminal, reply, out);
  listing_begin(listing, out);
  for (size_t i = 0; i < reply->hits.count; i++) {
    const Record *record = searcher_read(searcher, reply->hits.items[i].doc, error);
    if (!record)
      return false;
    if (listing->format == FORMAT_TEXT)
      reference_write(&listing->terminal, record, reply->matches, request->offset + i + 1, out);
    else
      listing_add(listing, record, i, out);
  }
  listing_end(listing, out);
  if (listing->format == FORMAT_TEXT)
    reference_write_summary(&listing->terminal, request, reply, out);
  return true;
}
