#include "indexer/read/rdf/turtle_scan.h"

#include "indexer/base/cpu.h"
#include "indexer/read/rdf/passage.h"

typedef struct {
  Outline *outline;
  char *start, *end;
  bool in_graph;
  const char *refusal;
  char *guessed_end;
  char line_break; // its first byte
} Scan;

// The first of these bytes from `at` on, or the end. NULs in the text are passed.
static char *find(const Scan *scan, char *at, const char *bytes) {
  while (at < scan->end && !*(at += strcspn(at, bytes)))
    at++;
  return MIN(at, scan->end);
}

static char *skip_gap(const Scan *scan, char *at) {
  while (at < scan->end) {
    if (text_starts(text_between(at, scan->end), BYTE_ORDER_MARK))
      memset(at, ' ', BYTE_ORDER_MARK.size);
    if (*at == '#')
      at = find(scan, at, "\n\r");
    else if (is_space(*at))
      at++;
    else
      break;
  }
  return at;
}

// A short string ends with its line at the latest, so one lost quote spoils one statement.
static char *skip_string(const Scan *scan, char *at) {
  char quote = *at, stops[] = {quote, '\\', '\n', 0};
  bool is_long = at[1] == quote && at[2] == quote;
  for (at += is_long ? 3 : 1; (at = find(scan, at, stops)) < scan->end; at++) {
    if (*at == '\\')
      at++;
    else if (!is_long)
      return at + 1;
    else if (*at == quote && at[1] == quote && at[2] == quote)
      return at + 3;
  }
  return scan->end;
}

// A dot can also stand within a name or a number.
static bool ends_statement(const char *dot) {
  return is_space(dot[1]) || is_one_of(dot[1], "#<@[({}") ||
         text_starts((Text){dot + 1, 3}, BYTE_ORDER_MARK) ||
         (is_one_of(dot[-1], "\">])' \t\n") && dot[1] && !is_digit(dot[1]));
}

static bool starts_label(const char *at, const char *statement) {
  return at[1] == ':' && (at == statement ||
                          (is_ascii(at[-1]) && !is_alnum(at[-1]) && !is_one_of(at[-1], "_-:%.")));
}

static void add_opening(Scan *scan, const char *last_byte, const char *statement, bool is_nested) {
  PUSH(scan->outline->openings, (Opening){(uint32_t)(last_byte + 1 - scan->start),
                                          (uint32_t)(statement - scan->start), is_nested});
}

// The end of the statement, directive or graph opening that starts at `statement`, or NULL if the
// text ends first.
static char *skip_statement(Scan *scan, char *statement, bool ends_with_iri) {
  int depth = 0;
  for (char *at = statement; (at += strcspn(at, "<\"'#.[](){}_;\\")) < scan->end;) {
    switch (*at) {
    case '<': {
      bool is_subject = at == statement;
      char *iri = at;
      at = find(scan, at, ">\n\\");
      if (*at == '\\' && *(at = find(scan, at, ">\n")) == '>')
        iri_mend_escapes(iri, at);
      if (ends_with_iri && at < scan->end)
        return at + 1;
      if (is_subject)
        add_opening(scan, at, statement, false);
      break;
    }
    case '"':
    case '\'':
      at = skip_string(scan, at) - 1;
      break;
    case '#':
      at = find(scan, at, "\n\r");
      break;
    case '\\':
      at++;
      break;
    case '_':
      if (starts_label(at, statement))
        PUSH(scan->outline->labels, (uint32_t)(at + 2 - scan->start));
      break;
    case ';':
      add_opening(scan, at, statement, depth > 0);
      break;
    case '[':
    case '(':
      if (*at == '[')
        add_opening(scan, at, statement, true);
      if (++depth > MAX_NESTING) {
        scan->refusal = "brackets are nested more than 64 deep, which is the limit";
        return NULL;
      }
      break;
    case ']':
    case ')':
      depth -= depth > 0;
      break;
    case '{':
    case '}':
      scan->in_graph = *at == '{';
      return at + 1;
    case '.':
      if (at == statement || ends_statement(at))
        return at + 1;
      break;
    default:
      scan->refusal =
          "it has NUL bytes between its statements, so it is damaged; download or copy it again";
      return NULL;
    }
    at++;
  }
  return NULL;
}

// In a dump, a statement goes up to the first dot that ends a line. If that text is known, it needs
// no scan, which only one thread at a time could do.
static size_t known_statement_size(Scan *scan, char *statement) {
  Outline *outline = scan->outline;
  if (!outline->is_known || statement < scan->guessed_end)
    return 0;
  char *at = statement;
  uint64_t dots = 0;
  for (; at < scan->end && !dots; at += dots ? (size_t)__builtin_ctzll(dots) + 1 : MASK_BYTES)
    dots = places_of_byte(at, '.') & places_of_byte(at + 1, scan->line_break);
  scan->guessed_end = at;
  Text guess = text_between(statement, at);
  return at < scan->end && outline->is_known(outline->context, guess, &outline->prefixes)
             ? guess.size
             : 0;
}

static bool starts_sparql_directive(Text text) {
  return (text_skip(&text, TEXT("prefix")) || text_skip(&text, TEXT("base"))) &&
         (is_space(text_at(text, 0)) || text_at(text, 0) == '<');
}

bool turtle_scan(Chunk *chunk, Outline *outline, Texts *directives, Error *error) {
  Text head = {chunk->text.items, MIN(chunk->text.count, 256)}; // It shows how lines end.
  Scan scan = {outline,
               chunk->text.items,
               chunk->text.items + chunk->text.count,
               outline->starts_in_graph,
               .guessed_end = chunk->text.items,
               .line_break = text_count(head, '\r') ? '\r' : '\n'};
  outline->boundaries.count = outline->labels.count = outline->openings.count = 0;
  size_t whole_labels = 0, whole_openings = 0;
  for (char *at = scan.start; (at = skip_gap(&scan, at)) < scan.end;) {
    bool sparql = starts_sparql_directive(text_between(at, scan.end));
    size_t known = known_statement_size(&scan, at);
    char *end = known ? at + known : skip_statement(&scan, at, sparql);
    if (!end)
      break;
    if (sparql || *at == '@')
      PUSH(*directives, text_between(at, end));
    PUSH(outline->boundaries, (Boundary){(uint32_t)(end - scan.start), scan.in_graph});
    whole_labels = outline->labels.count;
    whole_openings = outline->openings.count;
    at = end;
  }
  outline->has_directives = directives->count;
  outline->openings.count = directives->count ? 0 : whole_openings;
  // The rest is parsed as if no graph were open, so that an open one is an error.
  if (chunk->last && !scan.refusal)
    PUSH(outline->boundaries, (Boundary){(uint32_t)chunk->text.count, false});
  else
    outline->labels.count = whole_labels;
  return !scan.refusal || FAIL(error, "%s", scan.refusal);
}
