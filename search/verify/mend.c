// New values are taken from the record as pubdex prints it in the same syntax, so they are escaped
// as everywhere else.
#include "search/verify/mend.h"

#include "indexer/text/doi_registrant.h"
#include "search/render/bibtex.h"
#include "search/render/csl.h"
#include "search/verify/entry_edit.h"

typedef struct {
  EntryEdit edit, model;
  const Record *record;
  const Claim *claim;
  Verdict *verdict;
  bool is_csl;
} Mending;

static Text name_in(const Mending *mending, const char *bibtex, const char *csl) {
  return text_of(mending->is_csl ? csl : bibtex);
}

static bool has(const Mending *mending, Text name) {
  return entry_edit_get(&mending->edit, name).size;
}

static void set(Mending *mending, Text name, Text value) {
  EACH (done, mending->verdict->fixed)
    if (text_equal(*done, name))
      return;
  if (name.size && entry_edit_set(&mending->edit, name, value))
    PUSH(mending->verdict->fixed, name);
}

// Sets a field as the record has it, or removes it if the record has none.
static void copy(Mending *mending, const char *bibtex, const char *csl) {
  Text name = name_in(mending, bibtex, csl);
  set(mending, name, entry_edit_get(&mending->model, name));
}

static void drop(Mending *mending, const char *bibtex, const char *csl) {
  set(mending, name_in(mending, bibtex, csl), NO_TEXT);
}

static void mend_year(Mending *mending) {
  if (!mending->is_csl && has(mending, TEXT("date")))
    set(mending, TEXT("date"), entry_edit_get(&mending->model, TEXT("year")));
  if (mending->is_csl || has(mending, TEXT("year")) || !has(mending, TEXT("date")))
    copy(mending, "year", "issued");
}

static void mend_title(Mending *mending) {
  copy(mending, "title", "title");
  drop(mending, "subtitle", "");
}

// An identifier may also stand in a web address, or in the name of arXiv as a journal.
static void drop_mentions(Mending *mending, Text identifier) {
  static const char *const holders[] = {"url", "ee", "howpublished", "note", "volume", "journal"};
  for (size_t i = 0; i < COUNT(holders) && identifier.size; i++)
    if (text_contains(entry_edit_get(&mending->edit, text_of(holders[i])), identifier))
      copy(mending, holders[i], i ? holders[i] : "URL");
}

// What tells the place within a venue goes with it.
static void mend_venue(Mending *mending) {
  Text journal = entry_edit_get(&mending->model, TEXT("journal"));
  Kind kind =
      record_kind(mending->record) == KIND_PREPRINT ? KIND_ARTICLE : record_kind(mending->record);
  bool changes_type = mending->claim->kind != kind;
  if (mending->is_csl && changes_type)
    copy(mending, "", "type");
  else if (changes_type && entry_edit_set_type(&mending->edit, mending->model.entry.type))
    PUSH(mending->verdict->fixed, TEXT("type"));
  if (has(mending, TEXT("journaltitle")))
    set(mending, TEXT("journaltitle"), journal);
  if (has(mending, TEXT("journal")) || !has(mending, TEXT("journaltitle")))
    copy(mending, "journal", "container-title");
  copy(mending, "booktitle", "container-title");
  drop(mending, "shortjournal", "container-title-short");
  if (has(mending, TEXT("crossref"))) {
    drop(mending, "crossref", "");
    mend_year(mending);
  }
  if (changes_type) {
    copy(mending, "volume", "volume");
    copy(mending, "number", "issue");
  }
  if (mending->record->fields[FIELD_PAGES].size)
    copy(mending, "pages", "page");
}

static void add_missing(Mending *mending) {
  const Claim *claim = mending->claim;
  Kind kind = record_kind(mending->record);
  if (!claim->doi.size && mending->record->fields[FIELD_DOI].size)
    copy(mending, "doi", "DOI");
  if (kind == KIND_PREPRINT)
    return;
  if (!claim->pages.size && is_alnum(text_at(mending->record->fields[FIELD_PAGES], 0)))
    copy(mending, "pages", "page");
  // BibTeX's styles refuse a volume beside a number, except in a journal.
  if (!claim->volume.size && mending->record->fields[FIELD_VOLUME].size &&
      (claim->kind == KIND_ARTICLE) == (kind == KIND_ARTICLE) &&
      (kind == KIND_ARTICLE || !has(mending, TEXT("number"))))
    copy(mending, "volume", "volume");
}

static void correct(Mending *mending) {
  const Verdict *verdict = mending->verdict;
  if (verdict_has_fault(verdict, PART_TITLE))
    mend_title(mending);
  if (verdict_has_fault(verdict, PART_AUTHOR) && mending->record->author_count)
    copy(mending, "author", "author");
  if (verdict_has_fault(verdict, PART_YEAR))
    mend_year(mending);
  if (verdict_has_fault(verdict, PART_VENUE))
    mend_venue(mending);
  bool has_arxiv_doi = doi_registrant(mending->claim->doi) == REGISTRANT_ARXIV;
  if (verdict_has_fault(verdict, PART_DOI) ||
      (verdict_has_fault(verdict, PART_ARXIV) && has_arxiv_doi)) {
    copy(mending, "doi", "DOI");
    drop_mentions(mending, mending->claim->doi);
  }
  if (verdict_has_fault(verdict, PART_ARXIV)) {
    copy(mending, "eprint", "archive_location");
    drop_mentions(mending, mending->claim->arxiv);
  }
  add_missing(mending);
}

// The arXiv id stays, as a way to the open copy.
static void publish(Mending *mending) {
  mend_title(mending);
  copy(mending, "author", "author");
  mend_year(mending);
  drop(mending, "month", "");
  mend_venue(mending);
  copy(mending, "volume", "volume");
  copy(mending, "number", "issue");
  copy(mending, "pages", "page");
  copy(mending, "doi", "DOI");
  copy(mending, "publisher", "publisher");
  drop(mending, "howpublished", "genre");
  if (text_contains(entry_edit_get(&mending->edit, name_in(mending, "url", "URL")),
                    TEXT("10.48550")))
    copy(mending, "url", "URL");
  if (!mending->is_csl && has(mending, TEXT("biburl")))
    copy(mending, "biburl", "");
}

static bool mend_entry(Verification *verification, Resources *resources, size_t number,
                       bool to_published) {
  const Reference *reference = &verification->bibliography.references.items[number];
  Verdict *verdict = &verification->verdicts[number];
  BibliographySyntax syntax = verification->bibliography.files.items[reference->file].syntax;
  to_published &= verdict->published != NO_ID;
  if (!to_published && !verdict->is_sure) {
    if (verdict->status == STATUS_DIFFERS)
      verdict_add_note(verdict, &verification->arena,
                       "It is left as it is, since it may mean another publication.");
    buffer_add(&verification->mended, reference->source);
    return true;
  }
  const Record *record = store_read(
      resources->store, to_published ? verdict->published : verdict->doc, resources->error);
  if (!record)
    return false;
  Buffer printed = {0};
  if (syntax == SYNTAX_CSL)
    csl_write(record, &printed);
  else
    bibtex_write(record, NULL, BIBTEX_STANDARD, &printed);
  Mending mending = {entry_edit_of(syntax, reference->source),
                     entry_edit_of(syntax, buffer_text(&printed)),
                     record,
                     &reference->claim,
                     verdict,
                     syntax == SYNTAX_CSL};
  (to_published ? publish : correct)(&mending);
  entry_edit_write(&mending.edit, &verification->mended);
  entry_edit_free(&mending.edit);
  entry_edit_free(&mending.model);
  buffer_free(&printed);
  resources->refused = verification->mended.count > verification->bibliography.room;
  return resources->refused
             ? FAIL(resources->error, "the mended file would be too large; mend it in parts")
             : has_time(resources);
}

bool mend(Verification *verification, Resources *resources, bool to_published) {
  const Bibliography *bibliography = &verification->bibliography;
  size_t number = 0;
  for (size_t file = 0; file < bibliography->files.count; file++) {
    Text text = bibliography->files.items[file].file.text;
    const char *at = text.data;
    if (file && verification->mended.count && LAST(verification->mended) != '\n')
      buffer_add_byte(&verification->mended, '\n');
    for (; number < bibliography->references.count &&
           bibliography->references.items[number].file == file;
         number++) {
      Text source = bibliography->references.items[number].source;
      buffer_add(&verification->mended, text_between(at, source.data));
      at = text_end(source);
      if (!mend_entry(verification, resources, number, to_published))
        return false;
    }
    buffer_add(&verification->mended, text_between(at, text_end(text)));
  }
  return true;
}
