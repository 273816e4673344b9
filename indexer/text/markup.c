#include "indexer/text/markup.h"

#include "indexer/base/catalog.h"
#include "indexer/base/cpu.h"
#include "indexer/text/entities.h"
#include "indexer/text/letter_forms.h"
#include "indexer/text/tex_text.h"

enum { MAX_TAG_BYTES = 2000, MAX_SCRIPT_BYTES = 64 };

static Text single_spaced(Text text, Arena *arena) {
  char *joined = arena_allocate(arena, text.size), *end = joined;
  for (Text word; (word = text_next_field(&text)).size;) {
    if (end > joined)
      *end++ = ' ';
    end = mempcpy(end, word.data, word.size);
  }
  return text_between(joined, end);
}

// Whether it lacks line breaks, tabs and the two signs. Nearly all texts do, and every field of
// every record is asked.
static inline bool lacks_breaks_and(Text text, signed char sign, signed char other) {
  Bytes found = {0};
  char padded[sizeof(Bytes)] = {0};
  if (text.size < sizeof padded)
    text = (Text){text.size ? memcpy(padded, text.data, text.size) : padded, sizeof padded};
  for (size_t i = 0; i < text.size; i += sizeof(Bytes)) {
    Bytes c = bytes_load(text.data + MIN(i, text.size - sizeof(Bytes)));
    found |= (c == sign) | (c == other) | ((c >= '\t') & (c <= '\r'));
  }
  return bytes_first_set(found) == sizeof(Bytes);
}

static bool is_plain(Text text) {
  return lacks_breaks_and(text, '<', '&');
}

Text join_lines(Text text, Arena *arena) {
  text = text_trim(text);
  return lacks_breaks_and(text, '\n', '\n') ? text : single_spaced(text, arena);
}

typedef struct {
  Text name; // without its prefix
  bool is_end, is_empty, has_prefix, has_attributes;
} Tag;

static bool take_tag(Text *text, Tag *tag) {
  Text rest = text_head(text_from(*text, 1), MAX_TAG_BYTES);
  *tag = (Tag){.is_end = text_skip(&rest, TEXT("/"))};
  size_t size = 0;
  while (is_alnum(text_at(rest, size)) || is_one_of(text_at(rest, size), ":-"))
    size++;
  if (!is_letter(text_at(rest, 0)) || !is_one_of(text_at(rest, size), "/> \t\n\r"))
    return false;
  tag->name = text_after_last(take_bytes(&rest, size), ':');
  tag->has_prefix = tag->name.size < size;
  for (size = 0; size < rest.size && !is_one_of(rest.data[size], "<>");)
    size++;
  Text attributes = text_head(rest, size);
  tag->is_empty = text_drop(&attributes, TEXT("/"));
  tag->has_attributes = text_trim(attributes).size;
  if (text_at(rest, size) != '>' || (tag->has_attributes && !text_count(attributes, '=')))
    return false;
  *text = text_between(rest.data + size + 1, text_end(*text));
  return true;
}

static bool is_block(Text name) {
  static const char *const blocks[] = {"p",         "br",    "div", "li", "ul",       "ol",
                                       "h1",        "h2",    "h3",  "h4", "title",    "sec",
                                       "list-item", "break", "td",  "tr", "abstract", "label"};
  return text_choice(name, blocks, COUNT(blocks)) >= 0;
}

static bool is_inline(Text name) {
  static const char *const names[] = {"i",   "b",    "u",    "em",     "strong", "tt",
                                      "sub", "sup",  "inf",  "italic", "bold",   "sc",
                                      "scp", "span", "code", "a",      "small",  "font"};
  return text_choice(name, names, COUNT(names)) >= 0;
}

static void list_end_tags(Text text, Catalog *names) {
  while ((text = text_from(text, text_find(text, TEXT("</")))).size) {
    Tag tag;
    if (take_tag(&text, &tag))
      catalog_intern(names, tag.name);
    else
      text = text_from(text, 2);
  }
}

// Titles also name tags, as in "The <bigwig> project", and have such things as "List<T>".
static bool is_markup(const Tag *tag, const Catalog *ended, bool has_markup) {
  bool is_known = is_block(tag->name) || is_inline(tag->name);
  if (tag->is_empty)
    return is_known || tag->has_prefix || has_markup;
  return catalog_find(ended, tag->name) != NO_ID || text_equal_caseless(tag->name, TEXT("br")) ||
         (is_known && (tag->has_prefix || tag->has_attributes || text_equal(tag->name, TEXT("p"))));
}

// Raises or lowers what was written from `start` on, if Unicode has all of it.
static void shift_script(Buffer *out, size_t start, LetterForm form) {
  char plain[MAX_SCRIPT_BYTES];
  size_t size = out->count - start;
  if (!size || size > sizeof plain)
    return;
  memcpy(plain, out->items + start, size);
  out->count = start;
  if (!letter_forms_add(out, (Text){plain, size}, form))
    buffer_add(out, (Text){plain, size});
}

static void apply_tag(const Tag *tag, size_t *content_start, Buffer *out) {
  static const char *const scripts[] = {"sup", "sub", "inf"};
  int script = text_choice(tag->name, scripts, COUNT(scripts));
  size_t start = MIN(*content_start, out->count);
  // MathML repeats a formula in TeX, and Crossref heads an abstract with that word.
  if (tag->is_end && (text_equal(tag->name, TEXT("annotation")) ||
                      (text_equal(tag->name, TEXT("title")) && out->count < 16 &&
                       text_equal_caseless(text_trim(buffer_text(out)), TEXT("abstract")))))
    out->count = start;
  if (tag->is_end && script >= 0)
    shift_script(out, start, script ? FORM_SUBSCRIPT : FORM_SUPERSCRIPT);
  if (is_block(tag->name))
    buffer_add_byte(out, ' ');
  if (!tag->is_end)
    *content_start = out->count;
}

static bool strip_tags(Text text, Buffer *out) {
  Catalog ended = {0};
  list_end_tags(text, &ended);
  bool has_markup = false;
  for (size_t content_start = 0; text.size;) {
    Text rest = text;
    Tag tag;
    if (*text.data == '<' && take_tag(&rest, &tag) && is_markup(&tag, &ended, has_markup)) {
      apply_tag(&tag, &content_start, out);
      has_markup = true;
    } else {
      rest = text;
      buffer_add(out, take_bytes(&rest, 1));
    }
    text = rest;
  }
  catalog_free(&ended);
  return has_markup;
}

// Exports often escape twice, as in "&amp;lt;i&amp;gt;".
static Text resolve_entities(Text text, Arena *arena) {
  Buffer out = {0};
  for (int round = 0; round < 2 && text_contains(text, TEXT("&")); round++) {
    for (out.count = 0; text.size;)
      if (*text.data != '&' || !entity_take(&text, &out))
        buffer_add(&out, take_bytes(&text, 1));
    text = arena_copy(arena, buffer_text(&out));
  }
  buffer_free(&out);
  return text;
}

static Text without_tags(Text text, Arena *arena) {
  Buffer out = {0};
  if (text_contains(text, TEXT("<")) && strip_tags(text, &out))
    text = single_spaced(buffer_text(&out), arena);
  buffer_free(&out);
  return text;
}

Text markup_to_text(Text text, Arena *arena) {
  if (is_plain(text))
    return text_trim(text);
  // Within real tags, an escaped one is text. Without them, it is markup that was escaped.
  Text stripped = without_tags(text, arena), resolved = resolve_entities(stripped, arena);
  return join_lines(stripped.data == text.data ? without_tags(resolved, arena) : resolved, arena);
}

Text title_clean(Text text, Arena *arena) {
  return tex_spans_to_text(markup_to_text(text, arena), arena);
}
