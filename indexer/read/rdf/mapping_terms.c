#include "indexer/read/rdf/mapping_terms.h"

#include "indexer/read/rdf/triple.h"

#define ANY_NAMESPACE TEXT("*")

enum { MAX_SYMBOLS = 30000 };

// Gives the spelling in the loader to *symbol, or to a new symbol, unless it has one.
static void intern(Loader *loader, Symbol *symbol) {
  Mapping *mapping = loader->mapping;
  Symbol known = mapping_symbol(mapping, buffer_text(&loader->spelling));
  if (!*symbol && !known)
    PUSH(mapping->symbols, (SymbolInfo){0});
  if (!*symbol)
    *symbol = known ? known : (Symbol)(mapping->symbols.count - 1);
  if (!known)
    catalog_add(&mapping->spellings, buffer_text(&loader->spelling), BYTES_OF(*symbol));
}

void loader_spell(Loader *loader, Text start, Text rest, Symbol *symbol) {
  loader->spelling.count = 0;
  buffer_add(&loader->spelling, start);
  buffer_add(&loader->spelling, rest);
  intern(loader, symbol);
}

bool loader_take_enclosed(Loader *loader, Text *text, const char marks[2], Text *inside) {
  Text rest = text_from(*text, 1);
  if (text_at(*text, 0) != marks[0] || !text_contains(rest, (Text){marks + 1, 1}))
    return FAIL(loader->error, "expected %c...%c, not \"%.*s\"", marks[0], marks[1],
                TEXT_ARGS(*text));
  *inside = text_split(&rest, marks[1]);
  *text = rest;
  return true;
}

bool loader_take_symbol(Loader *loader, Text *text, Symbol *symbol) {
  *symbol = NO_SYMBOL;
  if (loader->mapping->symbols.count > MAX_SYMBOLS)
    return FAIL(loader->error, "more than %d IRIs, which is the limit", MAX_SYMBOLS);
  Text inside;
  if (is_one_of(text_at(*text, 0), "<\"")) {
    bool literal = *text->data == '"';
    if (!loader_take_enclosed(loader, text, literal ? "\"\"" : "<>", &inside))
      return false;
    loader_spell(loader, literal ? TEXT("\"") : NO_TEXT, inside, symbol);
    return true;
  }
  size_t size = 0;
  while (size < text->size && !is_one_of(text->data[size], "/|[]=+") &&
         !text_starts(text_from(*text, size), TEXT("!=")))
    size++;
  Text name = take_bytes(text, size), local = name, prefix = text_split(&local, ':');
  if (prefix.size == name.size)
    return FAIL(loader->error, "expected prefix:name or <IRI>, not \"%.*s\"", TEXT_ARGS(name));
  if (text_equal(prefix, TEXT("*"))) {
    loader_spell(loader, ANY_NAMESPACE, local, symbol);
    return true;
  }
  for (size_t i = loader->prefixes.count; i-- > 0;) {
    if (!text_equal(loader->prefixes.items[i].name, prefix))
      continue;
    for (Text iris = loader->prefixes.items[i].iris, iri; (iri = text_next_field(&iris)).size;)
      loader_spell(loader, (Text){iri.data + 1, iri.size - 2}, local, symbol);
    return true;
  }
  return FAIL(loader->error, "unknown prefix \"%.*s\"; declare it with: prefix %.*s: <IRI>",
              TEXT_ARGS(prefix), TEXT_ARGS(prefix));
}

static bool take_predicate(Loader *loader, Text *text, Symbol *predicate) {
  bool inverse = text_skip(text, TEXT("^"));
  if (!loader_take_symbol(loader, text, predicate))
    return false;
  Text spelling = buffer_text(&loader->spelling);
  if (text_skip(&spelling, TEXT(RDF_NAMESPACE "_")) && spelling.size)
    return FAIL(loader->error,
                "a path cannot pick one member; rdf:_ leads to all of them, in order");
  if (inverse) {
    if (!loader_info(loader, *predicate)->inverse) {
      PUSH(loader->mapping->symbols, (SymbolInfo){.is_inverse = true});
      loader_info(loader, *predicate)->inverse = (Symbol)(loader->mapping->symbols.count - 1);
    }
    *predicate = loader_info(loader, *predicate)->inverse;
  }
  return true;
}

static bool take_test(Loader *loader, Text *text, Step *step) {
  step->test_predicate = SYMBOL_TYPE;
  if (!loader_take_symbol(loader, text, &step->test_value))
    return false;
  step->is_negated = text_skip(text, TEXT("!="));
  if (step->is_negated || text_skip(text, TEXT("="))) {
    step->test_predicate = step->test_value;
    if (!loader_take_symbol(loader, text, &step->test_value))
      return false;
  }
  loader_info(loader, step->test_predicate)->is_test = true;
  return text_skip(text, TEXT("]")) || FAIL(loader->error, "a [ lacks its ]");
}

static bool take_step(Loader *loader, Text *text, Step *step) {
  if (text_skip(text, TEXT(".[")))
    return take_test(loader, text, step);
  size_t count = 0;
  do {
    if (count == MAX_ALTERNATIVES)
      return FAIL(loader->error, "more than %d alternatives in a step", MAX_ALTERNATIVES);
    if (!take_predicate(loader, text, &step->predicates[count++]))
      return false;
  } while (text_skip(text, TEXT("|")));
  step->repeats = text_skip(text, TEXT("+"));
  return !text_skip(text, TEXT("[")) || take_test(loader, text, step);
}

static void note_first_step(SymbolInfo *predicate, int role, bool in_dblp) {
  predicate->is_title |= role == FIELD_TITLE;
  predicate->is_name |= role == FIELD_TITLE || role == ROLE_NAME || role == ROLE_GIVEN ||
                        role == ROLE_FAMILY || role == ROLE_LABEL;
  predicate->is_alias |= role == ROLE_ALIAS;
  // Other vocabularies find an ORCID through properties that any node may have.
  predicate->is_about_person |=
      role == FIELD_AFFILIATIONS || role == ROLE_HOMEPAGE || (role == ROLE_ORCID && in_dblp);
}

// "." is the path that stays where it is.
bool loader_read_path(Loader *loader, Text text, int role, Path *path) {
  *path = (Path){0};
  if (text_equal(text, TEXT(".")))
    return true;
  do {
    if (path->count == MAX_STEPS)
      return FAIL(loader->error, "more than %d steps in a path", MAX_STEPS);
    if (!take_step(loader, &text, &path->steps[path->count++]))
      return false;
  } while (text_skip(&text, TEXT("/")));
  for (size_t step = 0; step < path->count; step++)
    for (size_t i = 0; i < MAX_ALTERNATIVES && path->steps[step].predicates[i]; i++) {
      SymbolInfo *predicate = loader_info(loader, path->steps[step].predicates[i]);
      *(role == ROLE_TYPE && step + 1 == path->count ? &predicate->is_test : &predicate->is_step) =
          true;
      if (!step)
        note_first_step(predicate, role, loader->in_dblp);
    }
  return !text.size || FAIL(loader->error, "unexpected \"%.*s\" in a path", TEXT_ARGS(text));
}

Symbol mapping_iri_symbol(const Mapping *mapping, Text iri) {
  Symbol symbol = mapping_symbol(mapping, iri);
  Text local = text_after_last(text_after_last(iri, '/'), '#');
  char spelling[64];
  if (symbol || local.size >= sizeof spelling || !local.size)
    return symbol;
  *spelling = *ANY_NAMESPACE.data;
  memcpy(spelling + 1, local.data, local.size);
  return mapping_symbol(mapping, (Text){spelling, local.size + 1});
}
