#include "search/render/csv.h"

static const Field details[] = {FIELD_VOLUME, FIELD_NUMBER,    FIELD_PAGES, FIELD_DOI,
                                FIELD_URL,    FIELD_PUBLISHER, FIELD_SOURCE};

void csv_write_header(bool with_citations, Buffer *out) {
  buffer_add(out, TEXT("key,type,title,authors,editors,venue,year"));
  for (size_t i = 0; i < COUNT(details); i++)
    buffer_printf(out, ",%s", field_names[details[i]]);
  buffer_add(out, with_citations ? TEXT(",citations\r\n") : TEXT("\r\n"));
}

// A leading apostrophe keeps a spreadsheet from reading the cell as a formula.
static void add_cell(Text text, Buffer *scratch, Buffer *out) {
  scratch->count = 0;
  buffer_add_printable(scratch, text);
  Text cell = buffer_text(scratch);
  bool quoted = text_count(cell, ',') || text_count(cell, '"') || text_count(cell, ';');
  buffer_add(out, quoted ? TEXT("\"") : NO_TEXT);
  buffer_add(out, is_one_of(text_at(text_trim(cell), 0), "=+-@") ? TEXT("'") : NO_TEXT);
  for (size_t quote; (quote = text_find(cell, TEXT("\""))) < cell.size; buffer_add_byte(out, '"'))
    buffer_add(out, take_bytes(&cell, quote + 1));
  buffer_add(out, cell);
  buffer_add(out, quoted ? TEXT("\",") : TEXT(","));
}

static void add_names(const Record *record, size_t first, size_t end, Buffer *scratch,
                      Buffer *out) {
  Buffer names = {0};
  for (size_t i = first; i < end; i++) {
    buffer_add(&names, names.count && record->people.items[i].name.size ? TEXT("; ") : NO_TEXT);
    buffer_add(&names, record->people.items[i].name);
  }
  add_cell(buffer_text(&names), scratch, out);
  buffer_free(&names);
}

void csv_write(const Record *record, bool with_citations, Buffer *out) {
  Buffer scratch = {0};
  add_cell(record->fields[FIELD_KEY], &scratch, out);
  add_cell(text_of(type_names[record->type]), &scratch, out);
  add_cell(record->fields[FIELD_TITLE], &scratch, out);
  add_names(record, 0, record->author_count, &scratch, out);
  add_names(record, record->author_count, record->people.count, &scratch, out);
  add_cell(record->fields[FIELD_VENUE], &scratch, out);
  add_cell(record_year_text(record, &(Digits){0}), &scratch, out);
  for (size_t i = 0; i < COUNT(details); i++)
    add_cell(record->fields[details[i]], &scratch, out);
  if (with_citations)
    add_cell(record->fields[FIELD_CITATIONS], &scratch, out);
  out->count--;
  buffer_add(out, TEXT("\r\n"));
  buffer_free(&scratch);
}
