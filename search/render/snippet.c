#include "search/render/snippet.h"

#include "indexer/base/cpu.h"

enum { PASSAGE_BYTES = 200, LEAD_BYTES = 50 };

const Markup html_markup = {"<mark>", "</mark>", html_escape};

// A byte at or before the first that needs an entity.
static const char *first_markup(Text text) {
  for (size_t at = 0; text.size >= sizeof(Bytes) && at < text.size; at += sizeof(Bytes)) {
    const char *start = text.data + MIN(at, text.size - sizeof(Bytes));
    Bytes c = bytes_load(start);
    if (bytes_first_set((c == '&') | (c == '<') | (c == '>') | (c == '"') | (c == '\'')) < sizeof c)
      return start;
  }
  return text.size < sizeof(Bytes) ? text.data : text_end(text);
}

void html_escape(Buffer *out, Text text) {
  static const char *const entities[64] = {
      ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&apos;"};
  const char *run = text.data;
  for (const char *at = first_markup(text); at < text_end(text); at++)
    if ((unsigned char)*at < COUNT(entities) && entities[(int)*at]) {
      buffer_add(out, text_between(run, at));
      buffer_add(out, text_of(entities[(int)*at]));
      run = at + 1;
    }
  buffer_add(out, text_between(run, text_end(text)));
}

static void add_marked(Text text, const Texts *spans, const Markup *markup, Buffer *out) {
  const char *done = text.data;
  EACH (span, *spans) {
    if (span->data < text.data || text_end(*span) > text_end(text))
      continue;
    markup->add(out, text_between(done, span->data));
    buffer_add(out, text_of(markup->open));
    markup->add(out, *span);
    buffer_add(out, text_of(markup->close));
    done = text_end(*span);
  }
  markup->add(out, text_between(done, text_end(text)));
}

size_t snippet_mark(Matches *matches, Text text, Scope scope, const Markup *markup, Buffer *out) {
  Texts spans = {0};
  if (matches)
    matches_highlight(matches, scope == SCOPE_NAME ? name_without_number(text) : text, scope,
                      &spans);
  add_marked(text, &spans, markup, out);
  free(spans.items);
  return spans.count;
}

// Different words count for more than repeats, and long ones for more than "of".
static size_t worth_from(const Texts *spans, size_t first) {
  size_t worth = 0;
  for (size_t i = first; i < spans->count && text_end(spans->items[i]) - spans->items[first].data <=
                                                 PASSAGE_BYTES - LEAD_BYTES;
       i++) {
    size_t earlier = first;
    while (!text_equal_caseless(spans->items[earlier], spans->items[i]))
      earlier++;
    worth += earlier == i ? spans->items[i].size * 10 : 1;
  }
  return worth;
}

static Text passage_around(Text text, Text span) {
  size_t position = (size_t)(span.data - text.data),
         start = position > LEAD_BYTES ? position - LEAD_BYTES : 0;
  while (start && start < position && text.data[start - 1] != ' ')
    start++;
  Text passage =
      text_clip(text_from(text, start), MAX(PASSAGE_BYTES, position - start + span.size));
  size_t cut_word = text_after_last(passage, ' ').size;
  if (text_end(passage) < text_end(text) && text_end(passage) - cut_word > text_end(span))
    passage.size -= cut_word + 1;
  return passage;
}

bool snippet_passage(Matches *matches, const Record *record, const Markup *markup, Buffer *out) {
  if (!matches || (!record->fields[FIELD_ABSTRACT].size && !record->fields[FIELD_KEYWORDS].size))
    return false;
  Buffer joined = {0};
  buffer_add(&joined, record->fields[FIELD_ABSTRACT]);
  for (Text keywords = record->fields[FIELD_KEYWORDS]; keywords.size;) {
    buffer_add(&joined, joined.count ? TEXT(" · ") : NO_TEXT);
    buffer_add(&joined, text_split(&keywords, '\n'));
  }
  Text text = buffer_text(&joined);
  Texts spans = {0};
  matches_highlight(matches, text, SCOPE_TEXT, &spans);
  size_t best = 0, most = 0;
  for (size_t i = 0, worth; i < spans.count; i++)
    if ((worth = worth_from(&spans, i)) > most) {
      most = worth;
      best = i;
    }
  if (spans.count) {
    Text passage = passage_around(text, spans.items[best]);
    buffer_add(out, passage.data > text.data ? TEXT("… ") : NO_TEXT);
    add_marked(passage, &spans, markup, out);
    buffer_add(out, text_end(passage) < text_end(text) ? TEXT(" …") : NO_TEXT);
  }
  free(spans.items);
  buffer_free(&joined);
  return spans.count;
}
