#include "indexer/read/rdf/plain_line.h"

#include "indexer/base/wide.h"

static inline Bytes ends_iri(Bytes c) {
  return (c <= '"') | ((c | 2) == '>') | ((c | 2) == '^') | (c == '`') | (c >= '{');
}

static inline Bytes ends_label(Bytes c) {
  return ~((((c | 32) >= 'a') & ((c | 32) <= 'z')) | ((c >= '0') & (c <= '9')) | (c == '_') |
           (c == '-'));
}

static inline Bytes ends_literal(Bytes c) {
  return (c < ' ') | (c == '"') | (c == '\\');
}

static inline const char *find(const char *at, Bytes (*ends)(Bytes)) {
  unsigned index;
  while ((index = bytes_first_set(ends(bytes_load(at)))) == sizeof(Bytes))
    at += sizeof(Bytes);
  return at + index;
}

typedef const char *IriEnd(const char *at);

static inline const char *plain_iri_end(const char *at) {
  return find(at, ends_iri);
}

static inline bool has_scheme(const char *iri) {
  if (!memcmp(iri, "https://", 8))
    return true;
  const char *at = memcmp(iri, "http", 4) ? iri : iri + 4;
  while (is_letter(*at))
    at++;
  return at > iri && *at == ':';
}

// Each of these returns the end of its term, or NULL.
ALWAYS_INLINE const char *skip_iri(const char *at, IriEnd *iri_end) {
  if (*at != '<' || !has_scheme(at + 1))
    return NULL;
  at = iri_end(at + 1);
  return *at == '>' ? at + 1 : NULL;
}

ALWAYS_INLINE const char *skip_node(const char *at, IriEnd *iri_end) {
  if (*at != '_')
    return skip_iri(at, iri_end);
  return at[1] == ':' && is_alnum(at[2]) ? find(at + 3, ends_label) : NULL;
}

static const char *skip_language(const char *at) {
  if (!is_letter(*at))
    return NULL;
  while (is_letter(*at))
    at++;
  while (*at == '-' && is_alnum(at[1]))
    for (at++; is_alnum(*at);)
      at++;
  return at;
}

static inline const char *skip_literal(const char *at, bool *unusual) {
  for (at = find(at + 1, ends_literal); *at != '"'; at = find(at + 1, ends_literal)) {
    if (*at == '\\' && at[1] >= ' ')
      at++;
    else if (is_ascii(*at))
      return NULL;
    *unusual = true;
  }
  return at[1] == '@' ? skip_language(at + 2) : at + 1;
}

const char *plain_object_end(const char *start) {
  bool unusual = false;
  const char *end = *start == '"' ? skip_literal(start, &unusual) : skip_iri(start, plain_iri_end);
  return unusual ? NULL : end;
}

Text plain_label(const char *start) {
  const char *end = *start == '_' ? skip_node(start, plain_iri_end) : NULL;
  return end ? text_between(start + 2, end) : NO_TEXT;
}

ALWAYS_INLINE bool read_line(const char *start, const char *end, PlainLine *line, IriEnd *iri_end) {
  Text last = line->subject;
  const char *at =
      last.size && text_starts(text_between(start, end), last) && start[last.size] == ' '
          ? start + last.size
          : skip_node(start, iri_end);
  if (!at || *at != ' ')
    return false;
  line->subject = text_between(start, at);
  start = at + 1;
  at = skip_iri(start, iri_end);
  if (!at || *at != ' ')
    return false;
  line->predicate = text_between(start + 1, at - 1);
  start = at + 1;
  line->unusual_literal = false;
  at = *start == '"' ? skip_literal(start, &line->unusual_literal) : skip_node(start, iri_end);
  if (!at)
    return false;
  line->object = text_between(start, at);
  if (at[0] == '^' && at[1] == '^' && at[-1] == '"')
    at = skip_iri(at + 2, iri_end);
  if (at && at[0] == ' ' && at[1] == '<')
    at = skip_iri(at + 1, iri_end);
  if (!at || at[0] != ' ' || at[1] != '.')
    return false;
  at += at[2] == '\r' ? 3 : 2;
  return *at == '\n';
}

static bool plain_read(const char *start, const char *end, PlainLine *line) {
  return read_line(start, end, line, plain_iri_end);
}

#ifdef WIDE
WIDE static inline const char *wide_iri_end(const char *at) {
  for (;; at += sizeof(__m512i)) {
    __m512i c = _mm512_loadu_si512(at), paired = _mm512_or_si512(c, _mm512_set1_epi8(2));
    __mmask64 ends = _mm512_cmple_epi8_mask(c, _mm512_set1_epi8('"')) |
                     _mm512_cmpeq_epi8_mask(paired, _mm512_set1_epi8('>')) |
                     _mm512_cmpeq_epi8_mask(paired, _mm512_set1_epi8('^')) |
                     _mm512_cmpeq_epi8_mask(c, _mm512_set1_epi8('`')) |
                     _mm512_cmpge_epi8_mask(c, _mm512_set1_epi8('{'));
    if (ends)
      return at + __builtin_ctzll(ends);
  }
}

WIDE __attribute__((flatten)) static bool wide_read(const char *start, const char *end,
                                                    PlainLine *line) {
  return read_line(start, end, line, wide_iri_end);
}
#endif

bool plain_line_read(const char *start, const char *end, PlainLine *line) {
  return WIDE_OR_PLAIN(read)(start, end, line);
}
