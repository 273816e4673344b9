#include "search/render/reference.h"

#include "indexer/base/figure.h"
#include "indexer/text/identifier.h"
#include "search/render/snippet.h"

#include <stdio.h>

enum { NAMES_IN_A_HIT = 10 };

static const Markup markup = {MATCH_ON, MATCH_OFF, buffer_add_printable};

static void separate(Buffer *line, const char *separator) {
  buffer_add(line, line->count ? text_of(separator) : NO_TEXT);
}

static void add_part(Buffer *line, const char *separator, const char *label, Text text) {
  if (!text.size)
    return;
  separate(line, separator);
  buffer_add(line, text_of(label));
  buffer_add_printable(line, text);
}

// A long list is cut short in a hit, but keeps the names that match.
static void add_names(const Record *record, size_t first, size_t end, Matches *matches,
                      Buffer *line) {
  size_t left_out = 0, start = line->count;
  for (size_t i = first; i < end; i++) {
    size_t before = line->count;
    if (!record->people.items[i].name.size)
      continue;
    separate(line, before > start ? ", " : "; ");
    if (!snippet_mark(matches, record->people.items[i].name, SCOPE_NAME, &markup, line) &&
        matches && i - first >= NAMES_IN_A_HIT) {
      line->count = before;
      left_out++;
    }
  }
  if (left_out)
    buffer_printf(line, " and %zu more", left_out);
  if (first == record->author_count && line->count > start)
    buffer_add(line, end - first > 1 ? TEXT(" (eds.)") : TEXT(" (ed.)"));
}

static void add_publication(const Record *record, Matches *matches, Buffer *line) {
  const Text *fields = record->fields;
  snippet_mark(matches, fields[FIELD_VENUE], SCOPE_VENUE, &markup, line);
  add_part(line, ", ", "", fields[FIELD_SERIES]);
  add_part(line, " ", "", fields[FIELD_VOLUME]);
  if (fields[FIELD_NUMBER].size) {
    add_part(line, fields[FIELD_VOLUME].size ? "" : " ", "(", fields[FIELD_NUMBER]);
    buffer_add_byte(line, ')');
  }
  add_part(line, ", ", text_count(fields[FIELD_PAGES], '-') ? "pp. " : "p. ", fields[FIELD_PAGES]);
  add_part(line, ", ", "", fields[FIELD_PUBLISHER]);
  add_part(line, ", ", "", fields[FIELD_SCHOOL]);
  add_part(line, ", ", "", record->year ? text_of_number(record->year, &(Digits){0}) : NO_TEXT);
  if (record->type != TYPE_ARTICLE && record->type != TYPE_INPROCEEDINGS &&
      record->type != TYPE_OTHER)
    buffer_printf(line, "%s[%s]", line->count ? " " : "", type_names[record->type]);
}

static void add_identifiers(const Record *record, Buffer *line) {
  Arena arena = {0};
  Text key = record->fields[FIELD_KEY], url = record->fields[FIELD_DOI].size
                                                  ? doi_url(record->fields[FIELD_DOI], &arena)
                                                  : record->fields[FIELD_URL];
  add_part(line, "", "", text_equal(key, url) ? NO_TEXT : key);
  if (is_web_url(url)) {
    separate(line, " ");
    buffer_add(line, TEXT(LINK_ON));
    percent_encode(url, is_graphic, line);
    buffer_add(line, TEXT(LINK_TEXT));
    buffer_add_printable(line, url);
    buffer_add(line, TEXT(LINK_OFF));
  }
  arena_free(&arena);
}

static void end_paragraph(const Terminal *terminal, Text lead, Buffer *line, Style style,
                          Buffer *out) {
  terminal_paragraph(terminal, lead, buffer_text(line), style, out);
  line->count = 0;
}

void reference_write(const Terminal *terminal, const Record *record, Matches *matches,
                     size_t number, Buffer *out) {
  char label[32] = "";
  if (number)
    snprintf(label, sizeof label, "%2zu. ", number);
  Text indent = text_head(TEXT("                        "), strlen(label));
  Buffer line = {0};
  snippet_mark(matches, record->fields[FIELD_TITLE], SCOPE_TITLE, &markup, &line);
  end_paragraph(terminal, text_of(label), &line, STYLE_BOLD, out);
  add_names(record, 0, record->author_count, matches, &line);
  add_names(record, record->author_count, record->people.count, matches, &line);
  end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  add_publication(record, matches, &line);
  end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  if (!matches) {
    add_part(&line, "", "", record->fields[FIELD_ABSTRACT]);
    end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
    for (Text keywords = record->fields[FIELD_KEYWORDS]; keywords.size;)
      add_part(&line, "; ", line.count ? "" : "Keywords: ", text_split(&keywords, '\n'));
    add_part(&line, ". ", "ISBN ", record->fields[FIELD_ISBN]);
  }
  snippet_passage(matches, record, &markup, &line);
  end_paragraph(terminal, indent, &line, STYLE_PLAIN, out);
  add_identifiers(record, &line);
  end_paragraph(terminal, indent, &line, STYLE_FAINT, out);
  buffer_add_byte(out, '\n');
  buffer_free(&line);
}

void reference_write_notice(const Terminal *terminal, const SearchReply *reply, Buffer *out) {
  Buffer line = {0};
  if (reply->match == MATCH_CORRECTED)
    add_part(&line, "", "Nothing matches as typed. Corrected to: ", reply->corrected);
  if (reply->match == MATCH_PARTIAL)
    buffer_add(&line, TEXT("No record has every word. These partial matches are the nearest:"));
  if (line.count) {
    end_paragraph(terminal, NO_TEXT, &line, STYLE_PLAIN, out);
    buffer_add_byte(out, '\n');
  }
  buffer_free(&line);
}

void reference_write_summary(const Terminal *terminal, const SearchRequest *request,
                             const SearchReply *reply, Buffer *out) {
  Buffer line = {0};
  for (Facet facet = 0; facet < FACET_COUNT; facet++) {
    const CountedValues *list = &reply->facets[facet];
    for (size_t i = 0; i < list->values.count; i++) {
      buffer_printf(&line, "%s%s", i ? "," : facet_names[facet], i ? " " : ": ");
      buffer_add_printable(&line, list->values.items[i].value);
      buffer_printf(&line, " (%s)", grouped(list->values.items[i].count).string);
    }
    end_paragraph(terminal, NO_TEXT, &line, STYLE_PLAIN, out);
  }
  if (reply->hits.count && reply->hits.count < reply->total)
    buffer_printf(&line, "%s-%s of ", grouped(request->offset + 1).string,
                  grouped(request->offset + reply->hits.count).string);
  if (reply->total)
    buffer_printf(&line, "%s %s%s", grouped(reply->total).string,
                  reply->match == MATCH_PARTIAL ? "partial " : "",
                  reply->total == 1 ? "match" : "matches");
  end_paragraph(terminal, NO_TEXT, &line, STYLE_FAINT, out);
  buffer_free(&line);
}
