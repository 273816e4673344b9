#include "search/render/reference.h"

#include "indexer/base/figure.h"
#include "indexer/text/identifier.h"
#include "search/render/citing.h"
#include "search/render/snippet.h"

#include <stdio.h>

enum { NAMES_IN_A_HIT = 10 };

static const Markup markup = {MATCH_ON, MATCH_OFF, buffer_add_printable};

// A long list is cut short in a hit, but keeps the names that match.
static void add_names(const Record *record, size_t first, size_t end, Matches *matches,
                      Buffer *line) {
  size_t left_out = 0, start = line->count;
  for (size_t i = first; i < end; i++) {
    size_t before = line->count;
    if (!record->people.items[i].name.size)
      continue;
    buffer_add(line, before > start ? TEXT(", ") : before ? TEXT("; ") : NO_TEXT);
    if (!snippet_mark(matches, record->people.items[i].name, SCOPE_NAME, &markup, line) &&
        matches && i - first >= NAMES_IN_A_HIT) {
      line->count = before;
      left_out++;
    }
  }
  if (left_out)
    buffer_printf(line, " and %zu more", left_out);
  if (first == record->author_count && line->count > start)
    buffer_add(line, editors_mark(end - first));
}

static void add_identifiers(const Record *record, Buffer *line) {
  Arena arena = {0};
  Text key = record->fields[FIELD_KEY], own_key = record->fields[FIELD_CITATION_KEY],
       url = record_link(record, &arena);
  line_add_part(line, "", "", text_equal(key, url) ? NO_TEXT : key);
  line_add_part(line, " ", "", text_equal(own_key, key) ? NO_TEXT : own_key);
  // A dblp record's own address only repeats its key.
  if (url.size && !dblp_key_in_url(url, &arena).size) {
    buffer_add(line, line->count ? TEXT(" ") : NO_TEXT);
    terminal_add_link(line, url);
  }
  arena_free(&arena);
}

void reference_write(const Terminal *terminal, const Record *record, Matches *matches,
                     size_t number, Buffer *out) {
  char label[32] = "";
  if (number)
    snprintf(label, sizeof label, "%2zu. ", number);
  Text indent = text_head(TEXT("                        "), strlen(label));
  Buffer line = {0};
  snippet_mark(matches, record->fields[FIELD_TITLE], SCOPE_TITLE, &markup, &line);
  terminal_end_paragraph(terminal, text_of(label), &line, STYLE_BOLD, out);
  add_names(record, 0, record->author_count, matches, &line);
  add_names(record, record->author_count, record->people.count, matches, &line);
  terminal_end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  snippet_mark(matches, record->fields[FIELD_VENUE], SCOPE_VENUE, &markup, &line);
  line_add_publication(&line, record);
  terminal_end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  if (!matches) {
    line_add_part(&line, "", "", record->fields[FIELD_ABSTRACT]);
    terminal_end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
    for (Text keywords = record->fields[FIELD_KEYWORDS]; keywords.size;)
      line_add_part(&line, "; ", line.count ? "" : "Keywords: ", text_split(&keywords, '\n'));
    line_add_part(&line, ". ", "ISBN ", record->fields[FIELD_ISBN]);
    line_add_part(&line, ". ", "arXiv:", record->fields[FIELD_ARXIV]);
  }
  snippet_passage(matches, record, &markup, &line);
  terminal_end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  add_identifiers(record, &line);
  terminal_end_paragraph(terminal, indent, &line, STYLE_FAINT, out);
  buffer_add_byte(out, '\n');
  buffer_free(&line);
}

static void write_notices(const Terminal *terminal, const SearchRequest *request,
                          const SearchReply *reply, Buffer *out) {
  Buffer lines = {0};
  if (reply->match == MATCH_CORRECTED)
    line_add_part(&lines, "", "Nothing matches as typed. Corrected to: ", reply->corrected);
  for (size_t i = 0; i < reply->expanded.count; i++)
    line_add_part(&lines, i ? "; " : "\n",
                  i ? "" : "Also searched for: ", reply->expanded.items[i]);
  EACH (hint, reply->hints)
    line_add_part(&lines, "\n", "", *hint);
  bool is_first = reply->hits.count && reply->hits.items->doc == reply->cited && !request->offset;
  if (reply->match == MATCH_PARTIAL && !reply->full_matches)
    line_add_part(&lines, "\n", "",
                  is_first
                      ? TEXT("This is a reference to the first record:")
                      : TEXT("No record has every word. These partial matches are the nearest:"));
  for (Text rest = buffer_text(&lines); rest.size;)
    terminal_paragraph(terminal, NO_TEXT, text_split(&rest, '\n'), STYLE_PLAIN, out);
  buffer_add(out, lines.count && reply->hits.count ? TEXT("\n") : NO_TEXT);
  buffer_free(&lines);
}

void line_add_counted(Buffer *line, const CountedValues *counted, size_t most) {
  size_t count = counted->values.count;
  for (size_t i = 0; i < MIN(count, most); i++) {
    buffer_add(line, i ? TEXT(", ") : NO_TEXT);
    buffer_add_printable(line, counted->values.items[i].value);
    buffer_printf(line, TIED_SPACE "(%s)", grouped(counted->values.items[i].count).string);
  }
  if (count > most)
    buffer_printf(line, " and %s more", grouped(count - most).string);
}

static void write_summary(const Terminal *terminal, const SearchRequest *request,
                          const SearchReply *reply, Buffer *out) {
  Buffer line = {0};
  for (Facet facet = 0; facet < FACET_COUNT; facet++) {
    const CountedValues *list = &reply->facets[facet];
    if (list->values.count)
      buffer_printf(&line, "%s: ", facet_names[facet]);
    line_add_counted(&line, list, SIZE_MAX);
    terminal_end_paragraph(terminal, NO_TEXT, &line, STYLE_PLAIN, out);
  }
  if (reply->hits.count && reply->hits.count < reply->total)
    buffer_printf(&line, "%s-%s of ", grouped(request->offset + 1).string,
                  grouped(request->offset + reply->hits.count).string);
  if (reply->total)
    buffer_printf(&line, "%s %s%s", grouped(reply->total).string,
                  reply->match == MATCH_PARTIAL ? "partial " : "",
                  reply->total == 1 ? "match" : "matches");
  terminal_end_paragraph(terminal, NO_TEXT, &line, STYLE_FAINT, out);
  buffer_free(&line);
}

bool reply_write_text(const Terminal *terminal, Searcher *searcher, const SearchRequest *request,
                      const SearchReply *reply, Buffer *out, Error *error) {
  write_notices(terminal, request, reply, out);
  for (size_t i = 0; i < reply->hits.count; i++) {
    const Record *record = searcher_read(searcher, reply->hits.items[i].doc, error);
    if (!record)
      return false;
    reference_write(terminal, record, reply->matches, request->offset + i + 1, out);
  }
  write_summary(terminal, request, reply, out);
  return true;
}
