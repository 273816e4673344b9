#include "search/verify/bbl.h"

#include "indexer/read/complete.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"
#include "indexer/text/tex_syntax.h"
#include "indexer/text/tex_text.h"
#include "search/verify/entry_claim.h"
#include "search/verify/words.h"

#define ITEM TEXT("\\bibitem")
#define ENTRY TEXT("\\entry{")

bool is_bbl(Text text) {
  return text_contains(text, ITEM) || text_contains(text, TEXT("\\endentry")) ||
         text_contains(text, TEXT("\\begin{thebibliography}"));
}

// Blanks the comments, which keeps the lines. A percent sign in a web address starts none.
static Text without_comments(Text text, Arena *arena) {
  char *copy = (char *)arena_copy(arena, text).data;
  bool in_comment = false, in_address = false;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    in_address = c == '/' || (in_address && !is_space(c) && c != '}');
    in_comment =
        c != '\n' && (in_comment || (c == '%' && !in_address && text_at(text, i - 1) != '\\'));
    copy[i] = (char)(in_comment ? ' ' : c);
  }
  return (Text){copy, text.size};
}

static void skip_option(Text *tex) {
  *tex = text_trim(*tex);
  if (!text_skip(tex, TEXT("[")))
    return;
  while (tex->size && !text_skip(tex, TEXT("]")))
    if (*tex->data == '{')
      tex_take_group(tex, &(bool){false});
    else
      *tex = text_from(*tex, 1);
}

// Styles mark the parts of a reference with commands of their own, such as \bibinfo{year}{2003}.
static Text without_style(Text tex, Buffer *out) {
  out->count = 0;
  while (tex.size) {
    buffer_add(out, take_bytes(&tex, text_find(tex, TEXT("\\"))));
    Text start = tex, name = tex.size ? tex_take_command(&tex).name : NO_TEXT;
    if (key_is_among(name, " bibinfo bibfield natexlab BibitemShut showISBN showISSN ")) {
      tex_take_argument(&tex);
    } else if (key_is_among(name, " penalty ")) { // \penalty0 29--43
      while (is_digit(text_at(tex, 0)))
        tex = text_from(tex, 1);
    } else if (key_is_among(name, " doi showDOI ")) {
      buffer_add(out, text_starts(text_trim(tex), TEXT("{\\")) ? TEXT(" ") : TEXT(" \\url"));
    } else if (key_is_among(name, " showeprint ")) {
      skip_option(&tex);
      buffer_add(out, TEXT(" arXiv:"));
    } else if (key_is_among(name, " bysame ")) {
      buffer_add(out, TEXT("——"));
    } else if (text_starts(name, TEXT("BIBentry")) ||
               key_is_among(name, " urlprefix urldef tempurl BibitemOpen ")) {
      buffer_add_byte(out, ' ');
    } else {
      buffer_add(out, text_between(start.data, tex.data));
    }
  }
  return buffer_text(out);
}

static Reference read_item(Text item, Arena *arena) {
  Buffer plain = {0};
  skip_option(&item);
  Reference reference = {.id = text_trim(tex_take_argument(&item))};
  item.size = text_find(item, TEXT("\\end{thebibliography}"));
  reference.text = arena_copy(arena, tex_to_text(without_style(item, &plain), arena));
  buffer_free(&plain);
  return reference;
}

// The group after `start`, as text.
static Text value_after(Text tex, Text start, Arena *arena) {
  tex = text_from(tex, text_find(tex, start) + start.size);
  Text value = tex_take_argument(&tex), delimiter = TEXT("\\bibnamedelim"); // and one more letter
  Buffer spaced = {0};
  while (value.size) {
    buffer_add(&spaced, take_bytes(&value, text_find(value, delimiter)));
    buffer_add_byte(&spaced, ' ');
    value = text_from(value, delimiter.size + 1);
  }
  value =
      arena_copy(arena, markup_to_text(tex_to_text(text_trim(buffer_text(&spaced)), arena), arena));
  buffer_free(&spaced);
  return value;
}

static Text field_of(Text entry, const char *name, Arena *arena) {
  Text start = arena_join(arena, arena_join(arena, TEXT("\\field{"), text_of(name)), TEXT("}"));
  return value_after(entry, start, arena);
}

// \verb{doi}, and then a line or more of \verb and the value.
static Text verbatim_of(Text entry, Text start) {
  entry = text_trim(text_from(entry, text_find(entry, start) + start.size));
  return text_skip(&entry, TEXT("\\verb ")) ? text_next_field(&entry) : NO_TEXT;
}

static void read_authors(Text entry, Record *record, Arena *arena) {
  Text start = TEXT("\\name{author}"),
       rest = text_from(entry, text_find(entry, start) + start.size);
  tex_take_argument(&rest); // their count
  tex_take_argument(&rest); // options
  for (Text names = tex_take_argument(&rest); text_at(text_trim(names), 0) == '{';) {
    Text parts = tex_take_argument(&names);
    Text family = arena_join_with(arena, value_after(parts, TEXT("prefix="), arena), " ",
                                  value_after(parts, TEXT("family="), arena));
    if (family.size)
      PUSH(record->people, (Person){arena_join_with(
                               arena, value_after(parts, TEXT("given="), arena), " ", family)});
  }
  record->author_count = record->people.count;
}

// biber writes fields, and leaves their layout to LaTeX.
static Reference read_entry(Text entry, Arena *arena) {
  Reference reference = {.id = tex_take_argument(&entry)};
  Text type = tex_take_argument(&entry), journal = field_of(entry, "journaltitle", arena);
  Record record = {0};
  record_clear(&record);
  record.fields[FIELD_TITLE] = arena_join_with(arena, field_of(entry, "title", arena), ": ",
                                               field_of(entry, "subtitle", arena));
  record.fields[FIELD_VENUE] = journal.size ? journal : field_of(entry, "booktitle", arena);
  record.fields[FIELD_VOLUME] = field_of(entry, "volume", arena);
  record.fields[FIELD_DOI] = doi_parse(verbatim_of(entry, TEXT("\\verb{doi}")), arena);
  record.fields[FIELD_URL] = verbatim_of(entry, TEXT("\\verb{url}"));
  record.fields[FIELD_ARXIV] = arxiv_parse(verbatim_of(entry, TEXT("\\verb{eprint}")), arena);
  Text pages = field_of(entry, "pages", arena);
  record.fields[FIELD_PAGES] = text_head(pages, text_find(pages, TEXT("bibrangedash")));
  uint64_t year = 0;
  text_to_number(field_of(entry, "year", arena), &year);
  record.year = year <= LAST_YEAR ? (unsigned)year : 0;
  read_authors(entry, &record, arena);
  record_complete(&record);
  reference.claim = entry_claim(&record, type, arena);
  reference.claim.et_al = text_contains(entry, TEXT("\\true{moreauthor}"));
  record_free(&record);
  return reference;
}

void bbl_read(Text text, Arena *arena, References *references) {
  text = without_comments(text, arena);
  bool has_items = text_contains(text, ITEM);
  Text start = has_items ? ITEM : ENTRY;
  size_t line = 1 + text_count(take_bytes(&text, text_find(text, start)), '\n');
  while (text.size && references->count <= MAX_REFERENCES) {
    text = text_from(text, start.size - !has_items);
    Text item = take_bytes(&text, text_find(text, start));
    // A style may define commands such as \bibitemStop.
    if (!is_letter(text_at(item, 0))) {
      Reference reference = has_items ? read_item(item, arena) : read_entry(item, arena);
      reference.line = line;
      PUSH(*references, reference);
    }
    line += text_count(item, '\n');
  }
}
