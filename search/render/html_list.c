#include "search/render/html_list.h"

#include "indexer/text/identifier.h"
#include "search/render/citing.h"
#include "search/render/snippet.h"

static const char style[] =
    ":root{color-scheme:light dark;--text:#1c1f24;--muted:#555c66;--link:#0b57b0;--line:#d8dce2;"
    "--page:#fff;--box:#f4f5f7}\n"
    "@media (prefers-color-scheme:dark){:root{--text:#e6e8eb;--muted:#a6adb7;--link:#8cb9ff;"
    "--line:#383e47;--page:#15181c;--box:#20242a}}\n"
    "body{max-width:48rem;margin:0 auto;padding:1.5rem 1rem 4rem;font:1rem/1.5 system-ui,"
    "sans-serif;color:var(--text);background:var(--page);overflow-wrap:anywhere}\n"
    "h1{font-size:1.9rem;line-height:1.2}\n"
    "h2{margin:2.2rem 0 0;padding-bottom:.2rem;font-size:1.3rem;"
    "border-bottom:1px solid var(--line)}\n"
    "a,summary{color:var(--link)}\n"
    "ul{margin:0;padding:0;list-style:none}\n"
    "nav ul,.more{display:flex;flex-wrap:wrap;gap:.1rem 1rem}\n"
    "main li{margin:1.1rem 0;break-inside:avoid}\n"
    "li p{margin:0}\n"
    "cite{font-style:normal;font-weight:600}\n"
    "cite a:not(:hover,:focus){text-decoration:none}\n"
    ".source{color:var(--muted)}\n"
    ".more{font-size:.9rem}\n"
    "summary{width:fit-content;cursor:pointer}\n"
    "details[open]{flex-basis:100%}\n"
    "pre{margin:.3rem 0;padding:.7rem;font-size:.8rem;white-space:pre-wrap;background:var(--box);"
    "border-radius:.3rem;-webkit-user-select:all;user-select:all}\n"
    "@media print{nav,.more{display:none}}\n";

static void add_text(Buffer *out, Text text) {
  Buffer printable = {0};
  buffer_add_printable(&printable, text);
  html_escape(out, buffer_text(&printable));
  buffer_free(&printable);
}

static void add_element(const char *open, Text text, const char *close, Buffer *out) {
  if (!text.size)
    return;
  buffer_add(out, text_of(open));
  add_text(out, text);
  buffer_add(out, text_of(close));
}

static void add_link(Text url, Text label, Buffer *out) {
  add_element("<a href=\"", url, "\">", out);
  add_element("", label, url.size ? "</a>" : "", out);
}

static void add_year_links(const HtmlList *list, Buffer *out) {
  size_t count = list->years->values.count;
  buffer_add(out, TEXT("<nav aria-label=\"Years\"><ul>\n"));
  for (size_t i = 0; i < count; i++) {
    Text year = list->years->values.items[list->newest_first ? count - 1 - i : i].value;
    buffer_printf(out, "<li><a href=\"#y%.*s\">%.*s</a></li>\n", TEXT_ARGS(year), TEXT_ARGS(year));
  }
  buffer_add(out, TEXT("</ul></nav>\n"));
}

void html_list_begin(const HtmlList *list, Buffer *out) {
  Text title = list->title.size ? list->title : TEXT("Publications");
  buffer_add(out,
             TEXT("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"));
  add_element("<title>", title, "</title>\n", out);
  buffer_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", style);
  add_element("<header>\n<h1 dir=\"auto\">", title, "</h1>\n", out);
  if (list->years && list->years->values.count > 1)
    add_year_links(list, out);
  buffer_add(out, TEXT("</header>\n<main>\n"));
}

static void add_heading(unsigned year, Buffer *out) {
  if (year)
    buffer_printf(out, "<h2 id=\"y%u\">%u</h2>\n", year, year);
  else
    buffer_add(out, TEXT("<h2 id=\"undated\">Undated</h2>\n"));
}

static void add_names(const Record *record, size_t first, size_t end, Buffer *out) {
  size_t start = out->count;
  for (size_t i = first; i < end; i++) {
    Text name = cited_name(&record->people.items[i]).whole;
    // A name in a right-to-left script must not pull its neighbours along.
    const char *lead = out->count > start ? ", " : "<p>";
    buffer_add(out, name.size ? text_of(lead) : NO_TEXT);
    add_element(text_is_ascii(name) ? "" : "<bdi>", name, text_is_ascii(name) ? "" : "</bdi>", out);
  }
  if (out->count > start && first == record->author_count)
    buffer_add(out, editors_mark(end - first));
  buffer_add(out, out->count > start ? TEXT("</p>\n") : NO_TEXT);
}

static void add_actions(const Record *record, Text bibtex, Arena *arena, Buffer *out) {
  const Text *fields = record->fields;
  buffer_add(out, TEXT("<div class=\"more\">"));
  if (fields[FIELD_DOI].size)
    add_link(doi_url(fields[FIELD_DOI], arena), TEXT("DOI"), out);
  if (fields[FIELD_ARXIV].size)
    add_link(arxiv_url(fields[FIELD_ARXIV], arena), TEXT("arXiv"), out);
  if (is_web_url(fields[FIELD_URL]) && !doi_parse(fields[FIELD_URL], arena).size &&
      !text_contains(fields[FIELD_URL], TEXT("arxiv.org/abs/")))
    add_link(fields[FIELD_URL],
             text_ends(fields[FIELD_URL], TEXT(".pdf")) ? TEXT("PDF") : TEXT("Web"), out);
  add_element("<details><summary>Abstract</summary><p dir=\"auto\">", fields[FIELD_ABSTRACT],
              "</p></details>", out);
  buffer_add(out, TEXT("<details><summary>BibTeX</summary><pre>"));
  html_escape(out, text_trim(bibtex));
  buffer_add(out, TEXT("</pre></details></div>"));
}

void html_list_add(const HtmlList *list, const Record *record, Text bibtex, uint32_t previous_year,
                   Buffer *out) {
  if (previous_year == NO_ID || (list->years && previous_year != record->year)) {
    buffer_add(out, previous_year == NO_ID ? NO_TEXT : TEXT("</ul>\n"));
    if (list->years)
      add_heading(record->year, out);
    buffer_add(out, TEXT("<ul>\n"));
  }
  Arena arena = {0};
  Buffer source = {0};
  buffer_add(out, TEXT("<li><p dir=\"auto\"><cite>"));
  add_link(record_link(record, &arena), title_without_stop(record->fields[FIELD_TITLE]), out);
  buffer_add(out, TEXT("</cite></p>\n"));
  add_names(record, 0, record->author_count, out);
  add_names(record, record->author_count, record->people.count, out);
  buffer_add(&source, record->fields[FIELD_VENUE]);
  line_add_publication(&source, record);
  add_element("<p class=\"source\">", buffer_text(&source), "</p>\n", out);
  add_actions(record, bibtex, &arena, out);
  buffer_add(out, TEXT("</li>\n"));
  buffer_free(&source);
  arena_free(&arena);
}

void html_list_end(bool is_empty, Buffer *out) {
  buffer_add(out, is_empty ? TEXT("<p>No publications.</p>\n") : TEXT("</ul>\n"));
  buffer_add(out, TEXT("</main>\n</body>\n</html>\n"));
}
