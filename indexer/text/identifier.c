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

Text identifier_unwrap(Text text) {
  static const char *const openers[] = {"(", "[", "{", "<", "\"", "'", "“", "‘", "`", " "};
  static const char *const closers[] = {".", ",", ";", "\"", "'", "”", "’", "`", " "};
  static const char brackets[] = "()[]{}<>";
  text = text_trim(text);
  // The rounds are few, so that a long run of brackets costs no more than its length.
  for (size_t round = 0, before = 0; round < 8 && before != text.size; round++) {
    before = text.size;
    for (size_t i = 0; i < COUNT(openers); i++)
      text_skip(&text, text_of(openers[i]));
    for (size_t i = 0; i < COUNT(closers); i++)
      text_drop(&text, text_of(closers[i]));
    for (const char *pair = brackets; *pair; pair += 2)
      text.size -=
          text_last(text) == pair[1] && text_count(text, pair[1]) > text_count(text, *pair);
  }
  return text;
}

static bool take_digits(Text *text, size_t fewest, size_t most) {
  size_t size = 0;
  while (is_digit(text_at(*text, size)))
    size++;
  take_bytes(text, size);
  return size >= fewest && size <= most;
}

// "cs/0112017", or "math.GT/0309136", whose subject class is no part of the id.
static Text take_old_arxiv_id(Text *text, Arena *arena) {
  static const char *const archives[] = {
      "cs",       "math",     "physics",  "nlin",     "stat",     "astro-ph", "cond-mat",
      "gr-qc",    "hep-ex",   "hep-lat",  "hep-ph",   "hep-th",   "math-ph",  "nucl-ex",
      "nucl-th",  "q-bio",    "quant-ph", "cmp-lg",   "adap-org", "alg-geom", "chao-dyn",
      "comp-gas", "dg-ga",    "funct-an", "patt-sol", "q-alg",    "solv-int", "chem-ph",
      "mtrl-th",  "supr-con", "atom-ph",  "acc-phys", "ao-sci",   "bayes-an", "plasm-ph"};
  Text subject = text_split(text, '/'), number = text_head(*text, 7);
  int archive = take_digits(text, 7, 7)
                    ? text_choice(text_split(&subject, '.'), archives, COUNT(archives))
                    : -1;
  return archive < 0 ? NO_TEXT : arena_join_with(arena, text_of(archives[archive]), "/", number);
}

Text arxiv_parse(Text text, Arena *arena) {
  static const char *const labels[] = {
      "doi:", "https://", "http://",         "dx.",        "doi.org/", "10.48550/",
      "www.", "export.",  "arxiv preprint ", "arxiv.org/", "arxiv",    ".",
      ":",    " ",        "corr ",           "abs/",       "pdf/",     "html/"};
  text = identifier_unwrap(percent_decode(text, arena));
  for (size_t i = 0; i < COUNT(labels); i++)
    text_skip(&text, text_of(labels[i]));
  Text rest = text = identifier_unwrap(text);
  Text id = !is_digit(text_at(rest, 0)) ? take_old_arxiv_id(&rest, arena)
            : take_digits(&rest, 4, 4) && text_skip(&rest, TEXT(".")) && take_digits(&rest, 4, 5)
                ? text_between(text.data, rest.data)
                : NO_TEXT;
  if (text_skip(&rest, TEXT("v")) && !take_digits(&rest, 1, 3))
    return NO_TEXT;
  text_skip(&rest, TEXT(".pdf"));
  text_skip(&rest, TEXT("/"));
  rest = text_trim(rest);
  bool is_class = text_at(rest, 0) == '[' && text_last(rest) == ']'; // "[cs.CL]"
  return !rest.size || is_class || is_one_of(*rest.data, "?#") ? id : NO_TEXT;
}

Text orcid_parse(Text text, Arena *arena) {
  static const char *const labels[] = {"https://", "http://", "www.", "orcid.org/",
                                       "orcid",    ":",       " "};
  text = identifier_unwrap(text);
  for (size_t i = 0; i < COUNT(labels); i++)
    text_skip(&text, text_of(labels[i]));
  text_drop(&text, TEXT("/"));
  char orcid[] = "0000-0000-0000-0000";
  for (char *place = orcid; *place; place++) {
    char c = to_upper(text_at(text, 0));
    if (*place == '-' && c != '-')
      continue;
    if (*place != '-' && !is_digit(c) && (place[1] || c != 'X'))
      return NO_TEXT;
    *place = c;
    take_bytes(&text, 1);
  }
  return text.size ? NO_TEXT : arena_copy(arena, text_of(orcid));
}

Text isbn_parse(Text text) {
  bool named = text_skip(&text, TEXT("urn:isbn:")) || text_skip(&text, TEXT("isbn"));
  text_skip(&text, TEXT(":"));
  Text isbn = text_next_field(&text);
  unsigned digits = 0, sum10 = 0, sum13 = 0;
  for (size_t i = 0; i < isbn.size; i++) {
    char c = isbn.data[i];
    if (c == '-')
      continue;
    if (!is_digit(c) && to_lower(c) != 'x')
      return NO_TEXT;
    unsigned digit = is_digit(c) ? (unsigned)(c - '0') : 10;
    sum13 += digit * (digits % 2 ? 3 : 1);
    sum10 += digit * ++digits;
  }
  return (digits == 10 && (named || sum10 % 11 == 0)) ||
                 (digits == 13 && (named || sum13 % 10 == 0))
             ? isbn
             : NO_TEXT;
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
