#include "search/verify/bibliography.h"

#include "indexer/base/arena_format.h"
#include "indexer/base/figure.h"
#include "indexer/read/bibtex/entry_record.h"
#include "indexer/read/complete.h"
#include "indexer/read/json/item_record.h"
#include "indexer/read/json/items.h"
#include "indexer/text/encoding.h"
#include "search/verify/bbl.h"
#include "search/verify/entry_claim.h"
#include "search/verify/plain_list.h"
#include "search/verify/running_text.h"

enum { MAX_RUNNING_BYTES = 64 << 10, MAX_LIST_LINES = 1000000, MAX_GROWTH = 16 };

static Text content_of(const BibliographyFile *file) {
  Text text = file->file.text;
  text_skip(&text, BYTE_ORDER_MARK);
  return text;
}

static BibliographySyntax syntax_of(Text text) {
  return json_has_items(text)  ? SYNTAX_CSL
         : bib_has_entry(text) ? SYNTAX_BIBTEX
         : is_bbl(text)        ? SYNTAX_BBL
                               : SYNTAX_LIST;
}

// The name of a macro that nothing defines stands for its value, and is no claim.
static void heed_remarks(BibRemarks remarks, Arena *arena, Reference *reference) {
  Claim *claim = &reference->claim;
  Text macro = remarks.undefined_macro;
  claim->et_al |= remarks.more_authors;
  if (remarks.too_long)
    reference->problem = TEXT("It cannot be read: its macros expand past the limit.");
  if (remarks.missing_parent.size)
    reference->remark =
        arena_format(arena, "No entry has the key %.*s; name the file that has it too.",
                     TEXT_ARGS(remarks.missing_parent));
  if (!macro.size)
    return;
  reference->remark = arena_format(
      arena, "The macro %.*s is not defined; name the file that defines it too.", TEXT_ARGS(macro));
  if (text_contains(claim->venue, macro))
    claim->venue = NO_TEXT;
  EACH (name, claim->names)
    if (text_contains(*name, macro))
      claim->names.count = 0;
}

static size_t size_of(const Record *record) {
  size_t size = 0;
  for (Field field = 0; field < FIELD_COUNT; field++)
    size += record->fields[field].size;
  EACH (person, record->people)
    size += person->name.size + sizeof *person;
  return size;
}

static bool read_bibtex(Bibliography *bibliography, const BibLibrary *library, size_t file,
                        Error *error) {
  size_t expanded = 0;
  Arena *arena = &bibliography->arena;
  BibParser parser = {.source = content_of(&bibliography->files.items[file])};
  BibEntry entry = {0};
  Record record = {0};
  while (expanded <= bibliography->room && bibliography->references.count <= MAX_REFERENCES &&
         bib_next(&parser, &entry)) {
    if (entry.kind == BIB_STRING || (entry.kind == BIB_ENTRY && !bib_is_work(&entry)))
      continue;
    Reference reference = {entry.key, bib_line(&parser, entry.span.data), .source = entry.span};
    if (entry.kind == BIB_ENTRY) {
      BibPlace place = bib_place((BibPlace){(uint32_t)file}, parser.source, &entry);
      BibRemarks remarks = bib_entry_record(library, &entry, place, &record);
      record_complete(&record);
      reference.claim = entry_claim(&record, entry.type, arena);
      heed_remarks(remarks, arena, &reference);
      expanded += remarks.too_long ? MAX_ENTRY_BYTES : size_of(&record);
    } else {
      reference.problem = arena_format(arena, "It cannot be read: %s.", entry.problem);
    }
    PUSH(bibliography->references, reference);
  }
  free(entry.fields.items);
  record_free(&record);
  return expanded <= bibliography->room ||
         FAIL(error, "macros and crossref make %.*s more than %d times as large as the input",
              TEXT_ARGS(bibliography->files.items[file].file.name), MAX_GROWTH);
}

// BibTeX's name for a type of CSL that a record's type does not tell.
static Text unpublished_type(Text type) {
  static const char *const types[] = {
      "webpage",  "post",      "post-weblog",       "software",
      "standard", "patent",    "interview",         "legislation",
      "speech",   "broadcast", "article-newspaper", "personal_communication"};
  return text_choice(type, types, COUNT(types)) >= 0 ? TEXT("online") : NO_TEXT;
}

static bool read_csl(Bibliography *bibliography, const BibliographyFile *file, Error *error) {
  JsonItems items = {.source = content_of(file)};
  JsonReader reader = {0};
  Record record = {0};
  const char *counted = items.source.data;
  size_t line = 1, count = 0;
  bool good = true;
  for (JsonItem item;
       good && bibliography->references.count <= MAX_REFERENCES && json_items_next(&items, &item);
       counted = item.span.data) {
    line += text_count(text_between(counted, item.span.data), '\n');
    Error fault;
    good = item.problem ? FAIL(&fault, "%s", item.problem)
                        : json_item_record(&reader, item.span, &record, &fault);
    if (!good) {
      line += item.problem ? 0 : text_count(text_head(item.span, reader.fault_at), '\n');
      error_set(error, "%.*s:%zu: %s", TEXT_ARGS(file->file.name), line, fault.message);
      break;
    }
    Text id =
        record.fields[record.fields[FIELD_CITATION_KEY].size ? FIELD_CITATION_KEY : FIELD_KEY];
    count++;
    record_complete(&record);
    id = arena_copy(&bibliography->arena, id.size ? id : text_of_number(count, &(Digits){0}));
    PUSH(bibliography->references,
         (Reference){
             id, line, .source = item.span,
             .claim = entry_claim(&record, unpublished_type(reader.type), &bibliography->arena)});
    // pandoc keeps BibTeX's "and others" as a name, which a record leaves out.
    LAST(bibliography->references).claim.et_al |= text_contains(item.span, TEXT("\"others\""));
    good = !reader.is_own ||
           FAIL(error, "%.*s is pubdex's own JSON; export it as csl-json or bibtex to verify it",
                TEXT_ARGS(file->file.name));
  }
  json_reader_free(&reader);
  record_free(&record);
  return good;
}

static bool read_file(Bibliography *bibliography, const BibLibrary *library, size_t number,
                      Error *error) {
  const BibliographyFile *file = &bibliography->files.items[number];
  References *references = &bibliography->references;
  size_t first = references->count;
  if (file->syntax == SYNTAX_BBL)
    bbl_read(content_of(file), &bibliography->arena, references);
  else if (file->syntax == SYNTAX_LIST)
    plain_list_read(content_of(file), &bibliography->arena, references);
  else if (!(file->syntax == SYNTAX_CSL ? read_csl(bibliography, file, error)
                                        : read_bibtex(bibliography, library, number, error)))
    return false;
  for (size_t i = first; i < references->count; i++) {
    Reference *reference = &references->items[i];
    reference->file = number;
    if (reference->text.size > MAX_RUNNING_BYTES) {
      reference->problem = TEXT("It cannot be read: a reference may have 64 KiB.");
      reference->text = NO_TEXT;
    }
    if (i > first)
      reference->text =
          running_text_with_authors(reference->text, reference[-1].text, &bibliography->arena);
  }
  return true;
}

// Any text would pass for a plain list, with a useless report.
static const char *other_format(Text text) {
  if (text_starts(text, TEXT("%PDF-")))
    return "it is a PDF; pipe it through `pdftotext -raw FILE -`";
  if (text_contains(text, TEXT("\"title\":")))
    return "it looks like CSL-JSON, but something else stands before its list of items";
  if (text_starts(text_trim(text), TEXT("TY  - ")) || text_starts(text, TEXT("<?xml")))
    return "it is RIS or XML; export it as BibTeX or CSL-JSON";
  return NULL;
}

static bool add_file(Bibliography *bibliography, VerifyFile file, Error *error) {
  BibliographyFile added = {file};
  added.syntax = syntax_of(content_of(&added));
  const char *fault = added.syntax == SYNTAX_LIST ? other_format(content_of(&added)) : NULL;
  fault = fault ? fault : encoding_fault(file.text);
  if (fault)
    return FAIL(error, "cannot read %.*s: %s", TEXT_ARGS(file.name), fault);
  if (added.syntax == SYNTAX_LIST && text_count(file.text, '\n') > MAX_LIST_LINES)
    return FAIL(error, "%.*s has more than the %s lines that a plain list may have",
                TEXT_ARGS(file.name), grouped(MAX_LIST_LINES).string);
  bibliography->room += MAX_GROWTH * file.text.size;
  PUSH(bibliography->files, added);
  return true;
}

static void fill_library(const Bibliography *bibliography, BibLibrary *library) {
  void (*const passes[])(BibLibrary *, Text, BibPlace) = {bib_library_learn, bib_library_gather};
  for (size_t pass = 0; pass < COUNT(passes); pass++)
    for (uint32_t file = 0; file < bibliography->files.count; file++)
      if (bibliography->files.items[file].syntax == SYNTAX_BIBTEX)
        passes[pass](library, content_of(&bibliography->files.items[file]), (BibPlace){file});
  bib_library_finish(library);
}

bool bibliography_read(Bibliography *bibliography, const VerifyRequest *request, Error *error) {
  bibliography->room = MAX_GROWTH << 20; // So that a small file may have a long entry.
  EACH (file, request->files)
    if (!add_file(bibliography, *file, error))
      return false;
  BibLibrary library = {0};
  fill_library(bibliography, &library);
  bool good = true;
  for (size_t file = 0; good && file < bibliography->files.count; file++)
    good = read_file(bibliography, &library, file, error);
  bib_library_free(&library);
  size_t most = request->most_entries ? request->most_entries : MAX_REFERENCES;
  if (good && bibliography->references.count > most)
    return FAIL(error, "there are more than %s entries; check them in parts", grouped(most).string);
  return good && (bibliography->references.count ||
                  FAIL(error, "there is no reference in the input; give BibTeX, CSL-JSON, a .bbl "
                              "file or a plain list"));
}

void bibliography_free(Bibliography *bibliography) {
  free(bibliography->files.items);
  free(bibliography->references.items);
  arena_free(&bibliography->arena);
}
