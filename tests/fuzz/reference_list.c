// The input is a plain list of references or a .bbl file. Each reference is compared with a record.
#include "fuzz/fuzz.h"
#include "search/verify/bbl.h"
#include "search/verify/comparison.h"
#include "search/verify/plain_list.h"

static void compare_with_record(const Reference *reference, Arena *arena) {
  Person people[] = {{TEXT("Sanjay Ghemawat")}, {TEXT("Shun-Tak Leung 0001")}, {TEXT("J. Müller")}};
  Record record = {.year = 2003, .type = TYPE_INPROCEEDINGS};
  for (Field field = 0; field < FIELD_COUNT; field++)
    record.fields[field] = NO_TEXT;
  record.fields[FIELD_TITLE] = TEXT("The Google file system.");
  record.fields[FIELD_VENUE] = TEXT("SOSP");
  record.people.items = people;
  record.people.count = record.author_count = COUNT(people);
  Citation citation = citation_of(reference, arena);
  Comparison comparison = compare_citation(&citation, &record, arena);
  require(comparison.shared <= COUNT(people), "only the record's authors are shared");
  require(comparison.title.likeness >= 0 && comparison.title.likeness <= 1, "likeness is a share");
  require(!is_surely_meant(&comparison) || comparison.title.match != TITLE_OTHER,
          "a record of another title is never sure");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text text = {(const char *)data, size};
  if (!text_is_utf8(text)) // A file is refused before it gets here.
    return 0;
  Arena arena = {0};
  References references = {0};
  plain_list_read(text, &arena, &references);
  size_t listed = references.count, last_line = 0;
  bbl_read(text, &arena, &references);
  for (size_t i = 0; i < references.count; i++) {
    Reference *reference = &references.items[i];
    require(i == listed || reference->line >= last_line, "references keep their order");
    last_line = reference->line;
    require(last_line && last_line <= size + 1, "a line is one of the file's");
    require(i >= listed || text_is_utf8(reference->text), "no character is cut");
    if (i)
      reference->text = running_text_with_authors(reference->text, reference[-1].text, &arena);
    compare_with_record(reference, &arena);
  }
  free(references.items);
  arena_free(&arena);
  return 0;
}
