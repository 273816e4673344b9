// The part of identifier.h that finds DOIs.
#include "indexer/text/identifier.h"

#include "indexer/text/entities.h"

// "10.", a registrant of four digits or more, a slash, and anything.
static bool starts_doi(Text text) {
  if (!text_starts(text, TEXT("10.")))
    return false;
  size_t slash = 3;
  while (is_digit(text_at(text, slash)) || text_at(text, slash) == '.')
    slash++;
  return slash >= 7 && text_at(text, slash) == '/' && text.size > slash + 1 &&
         !is_space(text.data[slash + 1]);
}

// doi.org, dx.doi.org, doi.acm.org, and a library's proxy such as doi-org.proxy.example.
static bool is_resolver(Text host) {
  if (!text_skip(&host, TEXT("www.")) && !text_skip(&host, TEXT("dx.")))
    text_skip(&host, TEXT("dx-"));
  return text_skip(&host, TEXT("doi.")) || text_skip(&host, TEXT("doi-")) ||
         text_equal(host, TEXT("hdl.handle.net"));
}

static Text up_to(Text text, const char *stops) {
  size_t size = 0;
  while (size < text.size && !is_one_of(text.data[size], stops))
    size++;
  return text_head(text, size);
}

// The DOI in the path or query of a publisher's page, with what stands before it.
static Text doi_in_page(Text path, Text *before, Arena *arena) {
  static const char *const views[] = {"/",         ".pdf",  "/pdf",  "/epdf",          "/full",
                                      "/abstract", "/meta", "/html", "/fulltext.html", ".full",
                                      ".abstract"};
  path = percent_decode(up_to(path, "# "), arena);
  size_t start = 0;
  while (start < path.size && !((!start || is_one_of(path.data[start - 1], "/=:")) &&
                                starts_doi(text_from(path, start))))
    start++;
  *before = text_head(path, start);
  Text doi = up_to(text_from(path, start), "?&");
  for (size_t i = 0; i < COUNT(views); i++)
    text_drop(&doi, text_of(views[i]));
  return starts_doi(doi) ? doi : NO_TEXT;
}

static Text doi_in_address(Text address, bool must_be_sure, Arena *arena) {
  static const char *const folders[] = {"article", "chapter", "book", "referenceworkentry"};
  Text host = text_split(&address, '/'), before;
  if (is_resolver(host))
    return percent_decode(must_be_sure ? address : up_to(address, "?"), arena);
  if (!text_count(host, '.') || text_count(host, ' '))
    return NO_TEXT;
  Text doi = doi_in_page(address, &before, arena);
  text_drop(&before, TEXT("/"));
  bool is_sure =
      text_starts(before, TEXT("doi")) || text_choice(before, folders, COUNT(folders)) >= 0;
  // ACM numbers the papers that have no DOI so.
  is_sure &= !text_equal(host, TEXT("dl.acm.org")) || !text_starts(doi, TEXT("10.5555/"));
  return is_sure || !must_be_sure ? doi : NO_TEXT;
}

// Says whether the DOI stands in an address, where it may be escaped.
static bool skip_labels(Text *text) {
  static const char *const labels[] = {"info:doi/", "urn:",     "doi:",       "doi ",
                                       "doi=",      " ",        ":",          "https://",
                                       "http://",   "doi.org/", "dx.doi.org/"};
  enum { FIRST_OF_ADDRESSES = 7 };
  bool in_address = false;
  for (size_t i = 0; i < COUNT(labels) && !starts_doi(*text); i++)
    if (text_skip(text, text_of(labels[i]))) {
      in_address |= i >= FIRST_OF_ADDRESSES;
      i = SIZE_MAX; // Start over.
    }
  return in_address;
}

static Text find_doi(Text text, bool must_be_sure, Arena *arena) {
  text = text_trim(text);
  bool in_address = skip_labels(&text);
  if (!starts_doi(text) && !text_starts(text, TEXT("10.")) && !text_starts(text, TEXT("doi.org%")))
    text = doi_in_address(text, must_be_sure, arena);
  else if (in_address || !starts_doi(text))
    text = percent_decode(must_be_sure ? text : up_to(text, "?"), arena);
  skip_labels(&text);
  return starts_doi(text) ? text_next_field(&text) : NO_TEXT;
}

// TeX writes "_" as \_, {\_} or \textunderscore, and HTML writes "<" as &lt;.
static Text unescaped(Text text, Arena *arena) {
  if (up_to(text, "\\{&").size == text.size)
    return text;
  Buffer out = {0};
  while (text.size)
    if (text_skip(&text, TEXT("\\textunderscore ")) || text_skip(&text, TEXT("\\textunderscore")))
      buffer_add_byte(&out, '_');
    else if (is_one_of(*text.data, "\\{}"))
      take_bytes(&text, 1);
    else if (!entity_take(&text, &out))
      buffer_add(&out, take_bytes(&text, 1));
  text = arena_copy(arena, buffer_text(&out));
  buffer_free(&out);
  return text;
}

static bool may_have_doi(Text text) {
  while (text.size)
    if (text_ends(text_split(&text, '.'), TEXT("10")))
      return true;
  return false;
}

Text doi_stated(Text text, Arena *arena) {
  // The resolver's own address is tried first, since dblp states millions of DOIs that way.
  Text doi = text_from(text, TEXT(DOI_RESOLVER).size);
  if (text_starts(text, TEXT(DOI_RESOLVER)) && starts_doi(doi = percent_decode(doi, arena)))
    return text_next_field(&doi);
  return may_have_doi(text) ? find_doi(text, true, arena) : NO_TEXT;
}

Text doi_parse(Text text, Arena *arena) {
  if (!may_have_doi(text))
    return NO_TEXT;
  text = identifier_unwrap(text);
  if (!text_skip(&text, TEXT("\\url{")) && !text_skip(&text, TEXT("\\doi{")))
    text_skip(&text, TEXT("\\href{"));
  text = unescaped(text, arena);
  Text inner = text;
  if (text_skip(&inner, TEXT("doi")) && is_one_of(text_at(inner, 0), " :=")) {
    while (is_one_of(text_at(inner, 0), " :="))
      take_bytes(&inner, 1);
    text = identifier_unwrap(inner);
  }
  Text doi = identifier_unwrap(find_doi(text, false, arena));
  return starts_doi(doi) ? doi : NO_TEXT;
}
