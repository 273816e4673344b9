// The input is a BibTeX file, which is cut, parsed and made into records.
#include "fuzz/fuzz.h"
#include "indexer/read/bibtex/entry_record.h"
#include "indexer/text/tex_text.h"
#include "support/record_rules.h"

static bool is_within(Text part, Text whole) {
  return part.data >= whole.data && text_end(part) <= text_end(whole);
}

// A hash of where the well-formed entries are.
static uint64_t hash_entries(Text source, uint64_t hash) {
  BibParser parser = {.source = source};
  BibEntry entry = {0};
  while (bib_next(&parser, &entry))
    if (!entry.problem)
      hash = text_hash(BYTES_OF(entry.span), hash);
  free(entry.fields.items);
  return hash;
}

static void check_places(BibParser *parser, const BibEntry *entry) {
  require(entry->span.size && is_within(entry->span, parser->source), "an entry is in the source");
  require(!entry->problem ||
              bib_line(parser, entry->problem_at) >= bib_line(parser, entry->span.data),
          "a problem does not come before its entry");
  if (entry->problem)
    return;
  require(is_one_of(text_last(entry->span), "})"), "an entry ends with its delimiter");
  EACH (field, entry->fields)
    require(is_within(field->name, entry->span) && is_within(field->source, entry->span),
            "a field is in its entry");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text source = {(const char *)data, size};
  size_t cut = bib_whole_size(text_head(source, size / 2));
  require(hash_entries(source, 0) ==
              hash_entries(text_from(source, cut), hash_entries(text_head(source, cut), 0)),
          "cutting changes no entry");
  BibLibrary library = {0};
  bib_library_learn(&library, source, (BibPlace){0});
  bib_library_gather(&library, source, (BibPlace){0});
  bib_library_finish(&library);
  BibParser parser = {.source = source};
  BibEntry entry = {0};
  Record record = {0};
  while (bib_next(&parser, &entry)) {
    check_places(&parser, &entry);
    if (entry.kind != BIB_ENTRY)
      continue;
    bib_entry_record(&library, &entry, bib_place((BibPlace){0}, source, &entry), &record);
    require(record_is_well_formed(&record), "a record is well-formed");
  }
  if (text_is_utf8(source))
    require(text_is_utf8(tex_spans_to_text(source, &record.arena)), "text stays UTF-8");
  record_free(&record);
  free(entry.fields.items);
  bib_library_free(&library);
  return 0;
}
