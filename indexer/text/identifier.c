#include "indexer/text/identifier.h"

void percent_encode(Text text, bool (*stays)(char), Buffer *out) {
  for (size_t i = 0; i < text.size; i++)
    if (stays(text.data[i]))
      buffer_add_byte(out, text.data[i]);
    else
      buffer_printf(out, "%%%02X", (unsigned char)text.data[i]);
}

static int hex_value(char c) {
  c = to_lower(c);
  return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

Text percent_decode(Text text, Arena *arena) {
  if (!text.size || !memchr(text.data, '%', text.size))
    return text;
  char *bytes = arena_allocate(arena, text.size);
  size_t size = 0;
  for (size_t i = 0; i < text.size; i++) {
    int high = hex_value(text_at(text, i + 1)), low = hex_value(text_at(text, i + 2));
    bool escape = text.data[i] == '%' && high >= 0 && low >= 0;
    bytes[size++] = (char)(escape ? high * 16 + low : text.data[i]);
    i += escape ? 2 : 0;
  }
  return text_is_utf8((Text){bytes, size}) ? (Text){bytes, size} : text;
}

static bool skip_scheme(Text *url) {
  return text_skip(url, TEXT("https://")) || text_skip(url, TEXT("http://"));
}

bool is_web_url(Text text) {
  return skip_scheme(&text) && text.size;
}

Text doi_parse(Text text, Arena *arena) {
  static const char *const leads[] = {"https://",  "http://", "doi.org/", "dx.",  "www.",
                                      "info:doi/", "urn:",    "doi:",     "doi ", " "};
  bool decoded = false;
  text = text_trim(text);
  while (!text_starts(text, TEXT("10."))) {
    size_t lead = 0;
    while (lead < COUNT(leads) && !text_skip(&text, text_of(leads[lead])))
      lead++;
    if (lead == COUNT(leads))
      return NO_TEXT;
    if (!decoded)
      text = percent_decode(text, arena);
    decoded = true;
  }
  size_t slash = 3;
  while (is_digit(text_at(text, slash)) || text_at(text, slash) == '.')
    slash++;
  if (text_at(text, slash) == '%')
    text = percent_decode(text, arena);
  Text doi = text_next_field(&text);
  return slash >= 7 && text_at(doi, slash) == '/' && doi.size > slash + 1 ? doi : NO_TEXT;
}

Text dblp_key_in_url(Text url, Arena *arena) {
  static const char *const homes[] = {"dblp.org/rec/", "dblp.l3s.de/d2r/resource/publications/",
                                      "dblp.l3s.de/d2r/page/publications/",
                                      "dblp.uni-trier.de/rec/", "dblp.dagstuhl.de/rec/"};
  skip_scheme(&url);
  for (size_t i = 0; i < COUNT(homes); i++)
    if (text_skip(&url, text_of(homes[i])))
      return percent_decode(url, arena);
  return NO_TEXT;
}

Text person_short_id(Text id) {
  Text rest = id;
  skip_scheme(&rest);
  if (!text_skip(&rest, TEXT("dblp.org/pid/")))
    return id;
  text_drop(&rest, TEXT(".html"));
  return rest;
}

static bool stays_in_doi_url(char c) {
  return !is_one_of(c, "%#?<>\"\\^`{|}");
}

Text doi_url(Text doi, Arena *arena) {
  Buffer url = {0};
  buffer_add(&url, TEXT(DOI_RESOLVER));
  percent_encode(doi, stays_in_doi_url, &url);
  Text copy = arena_copy(arena, buffer_text(&url));
  buffer_free(&url);
  return copy;
}

uint64_t doi_hash(Text doi) {
  char lower[256];
  doi = text_head(doi, sizeof lower);
  for (size_t i = 0; i < doi.size; i++)
    lower[i] = to_lower(doi.data[i]);
  return text_hash((Text){lower, doi.size}, 0);
}
