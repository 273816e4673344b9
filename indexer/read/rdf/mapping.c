#include "indexer/read/rdf/mapping.h"

#include "indexer/base/bitset.h"
#include "indexer/base/embedded.h"
#include "indexer/read/rdf/mapping_terms.h"
#include "indexer/read/rdf/triple.h"
#include "indexer/read/unpacker.h"
#include "indexer/text/encoding.h"

extern const EmbeddedFile vocabulary_files[];

enum { MAX_MAPPING_BYTES = 1 << 20 };

static const char *const role_names[ROLE_COUNT] = {
    [ROLE_TYPE] = "type",           [ROLE_TYPED_TITLE] = "typed-title",
    [ROLE_YEAR] = "year",           [ROLE_FIRST_PAGE] = "first-page",
    [ROLE_LAST_PAGE] = "last-page", [ROLE_SOLE_DOI] = "sole-doi",
    [ROLE_AUTHOR] = "author",       [ROLE_EDITOR] = "editor",
    [ROLE_NAME] = "name",           [ROLE_GIVEN] = "given",
    [ROLE_FAMILY] = "family",       [ROLE_LABEL] = "label",
    [ROLE_GENRE] = "genre",         [ROLE_SUFFIX] = "suffix",
    [ROLE_ORCID] = "orcid",         [ROLE_ALIAS] = "alias",
    [ROLE_HOMEPAGE] = "homepage",
};
static const char *const option_names[OPTION_COUNT] = {"person", "name",  "orcid", "rank",
                                                       "next",   "among", "if",    "unless"};

static bool read_rules(Loader *loader, int role, Text words) {
  Mapping *mapping = loader->mapping;
  size_t first = mapping->rules[role].count;
  for (Text word; (word = text_next_field(&words)).size;) {
    Text value = word;
    int option = text_choice(text_split(&value, '='), option_names, OPTION_COUNT);
    Rule rule = {.is_dblps = loader->in_dblp};
    int path_role = option < 0                                       ? role
                    : option == OPTION_NAME || option == OPTION_RANK ? ROLE_NAME
                                                                     : ROLE_COUNT;
    if (!loader_read_path(loader, option < 0 ? word : value, path_role, &rule.path))
      return false;
    if (option < 0) {
      const Step *step = rule.path.steps;
      memcpy(rule.needs, step->predicates, sizeof rule.needs);
      if (!rule.needs[0] && !step->is_negated)
        rule.needs[0] = step->test_predicate;
      for (size_t i = 0; i < MAX_ALTERNATIVES && rule.needs[i]; i++)
        bitset_add(mapping->needs[role], rule.needs[i] % 512);
      if (!rule.needs[0])
        memset(mapping->needs[role], 0xFF, sizeof *mapping->needs);
      PUSH(mapping->rules[role], rule);
      continue;
    }
    if (mapping->rules[role].count == first)
      return FAIL(loader->error, "%s= must follow a path", option_names[option]);
    if (role != ROLE_AUTHOR && role != ROLE_EDITOR && option < OPTION_IF)
      return FAIL(loader->error, "%s= may only follow the path of an author or editor",
                  option_names[option]);
    Path *path = arena_allocate(&mapping->arena, sizeof *path);
    *path = rule.path;
    LAST(mapping->rules[role]).options[option] = path;
  }
  return true;
}

static bool read_whole_symbol(Loader *loader, Text word, Symbol *symbol) {
  return loader_take_symbol(loader, &word, symbol) &&
         (!word.size || FAIL(loader->error, "unexpected \"%.*s\"", TEXT_ARGS(word)));
}

static bool take_type(Loader *loader, Text *words, int *type) {
  Text name = text_next_field(words);
  *type = text_choice(name, type_names, TYPE_COUNT);
  return *type != NOT_A_PUBLICATION || text_equal(name, TEXT("none")) ||
         FAIL(loader->error,
              "unknown type \"%.*s\"; expected article, inproceedings, book, ..., other or none",
              TEXT_ARGS(name));
}

static bool read_classes(Loader *loader, Text words, bool are_organizations) {
  int type = NOT_A_PUBLICATION;
  if (!are_organizations && !take_type(loader, &words, &type))
    return false;
  if (!words.size)
    return FAIL(loader->error, "a class must follow the type");
  for (Text word; (word = text_next_field(&words)).size;) {
    Symbol symbol;
    if (!read_whole_symbol(loader, word, &symbol))
      return false;
    loader_info(loader, symbol)->is_organization |= are_organizations;
    if (!loader_info(loader, symbol)->class_order) {
      loader_info(loader, symbol)->class_order = ++loader->classes;
      loader_info(loader, symbol)->type = type;
    }
  }
  return true;
}

static bool read_retype(Loader *loader, Text words) {
  int from = ANY_TYPE, to;
  if ((!text_skip(&words, TEXT("any ")) && !take_type(loader, &words, &from)) ||
      !take_type(loader, &words, &to))
    return false;
  size_t first = loader->mapping->rules[ROLE_RETYPE].count;
  if (!read_rules(loader, ROLE_RETYPE, words))
    return false;
  for (size_t i = first; i < loader->mapping->rules[ROLE_RETYPE].count; i++) {
    loader->mapping->rules[ROLE_RETYPE].items[i].from_type = from;
    loader->mapping->rules[ROLE_RETYPE].items[i].to_type = to;
  }
  return words.size || FAIL(loader->error, "a path must follow the two types");
}

static bool read_self_contained(Loader *loader, Text words) {
  for (Text word; (word = text_next_field(&words)).size;) {
    Symbol symbol;
    if (!read_whole_symbol(loader, word, &symbol))
      return false;
    loader_info(loader, symbol)->marks_item = loader_info(loader, symbol)->is_step = true;
  }
  return true;
}

static bool read_iri(Loader *loader, Text word, Text *iri) {
  if (!loader_take_enclosed(loader, &word, "<>", iri))
    return false;
  *iri = arena_copy(&loader->mapping->arena, *iri);
  return !word.size || FAIL(loader->error, "unexpected \"%.*s\"", TEXT_ARGS(word));
}

static bool read_prefix(Loader *loader, Text words) {
  Text name = text_next_field(&words), iri;
  if (!text_drop(&name, TEXT(":")) || !words.size)
    return FAIL(loader->error, "expected: prefix NAME: <IRI>");
  PUSH(loader->prefixes, (Prefix){arena_copy(&loader->mapping->arena, name),
                                  arena_copy(&loader->mapping->arena, words)});
  for (Text word; (word = text_next_field(&words)).size;)
    if (!read_iri(loader, word, &iri))
      return false;
  return true;
}

static bool read_ignored(Loader *loader, Text words) {
  Ignored ignored;
  if (!read_iri(loader, text_next_field(&words), &ignored.subjects))
    return false;
  for (Text word; (word = text_next_field(&words)).size;) {
    if (!read_whole_symbol(loader, word, &ignored.predicate))
      return false;
    loader_info(loader, ignored.predicate)->is_ignored = true;
    PUSH(loader->mapping->ignored, ignored);
  }
  return true;
}

static bool read_naming_iris(Loader *loader, Text words, bool is_acronym) {
  for (Text word, start; (word = text_next_field(&words)).size;) {
    if (!read_iri(loader, word, &start))
      return false;
    PUSH(loader->mapping->naming_iris, (NamingIri){start, is_acronym});
  }
  return true;
}

static int role_named(Text name) {
  int field = text_choice(name, field_names, FIELD_COUNT);
  bool derived = field == FIELD_KEY || field == FIELD_IRI ||
                 (field >= FIELD_SOURCE && field != FIELD_ARXIV && field != FIELD_CITATIONS &&
                  field != FIELD_AFFILIATIONS);
  return field >= 0 && !derived ? field : text_choice(name, role_names, ROLE_COUNT);
}

static bool read_line(Loader *loader, Text line) {
  for (size_t i = 0; i < line.size; i++)
    if (line.data[i] == '#' && (!i || is_space(line.data[i - 1])))
      line.size = i;
  Text keyword = text_next_field(&line);
  line = text_trim(line);
  int role = role_named(keyword);
  if (!keyword.size)
    return true;
  if (!line.size)
    return FAIL(loader->error, "nothing follows \"%.*s\"", TEXT_ARGS(keyword));
  if (role >= 0)
    return read_rules(loader, role, line);
  static const char *const keywords[] = {"prefix",       "class",          "ignore",
                                         "name-in-iri",  "acronym-in-iri", "authority",
                                         "organization", "retype",         "self-contained"};
  switch (text_choice(keyword, keywords, COUNT(keywords))) {
  case 0:
    return read_prefix(loader, line);
  case 1:
    return read_classes(loader, line, false);
  case 2:
    return read_ignored(loader, line);
  case 3:
    return read_naming_iris(loader, line, false);
  case 4:
    return read_naming_iris(loader, line, true);
  case 5:
    loader->in_dblp = text_equal(line, TEXT("dblp"));
    return loader->in_dblp || FAIL(loader->error, "the only authority is dblp");
  case 6:
    return read_classes(loader, line, true);
  case 7:
    return read_retype(loader, line);
  case 8:
    return read_self_contained(loader, line);
  default:
    return FAIL(loader->error,
                "unknown keyword \"%.*s\"; expected prefix, class, or a field such as title, "
                "author, year or venue",
                TEXT_ARGS(keyword));
  }
}

static bool read_mapping(Loader *loader, const char *name, Text text) {
  loader->in_dblp = false;
  loader->mapping->digest = text_hash(text, loader->mapping->digest);
  text_skip(&text, BYTE_ORDER_MARK);
  for (size_t line = 1; text.size; line++)
    if (!read_line(loader, text_split(&text, '\n')))
      return FAIL(loader->error, "%s:%zu: %s", name, line, loader->error->message);
  return true;
}

bool mapping_read_file(const char *path, Buffer *text, Error *error) {
  Progress unused = {0};
  Unpacker *unpacker = unpacker_open(path, &unused, error);
  bool read = unpacker && unpacker_fill(unpacker, text, MAX_MAPPING_BYTES, error) &&
              (unpacker_ended(unpacker) || FAIL(error, "a mapping is limited to 1 MiB"));
  unpacker_close(unpacker);
  const char *fault = read ? encoding_fault(buffer_text(text)) : error->message;
  return !fault || FAIL(error, "%s: %s", path, fault);
}

static bool read_users_mapping(Loader *loader, MappingText mapping) {
  size_t built_in_prefixes = loader->prefixes.count;
  bool read = read_mapping(loader, mapping.name, mapping.text);
  loader->prefixes.count = built_in_prefixes;
  return read;
}

Mapping *mapping_load(const MappingText *users, size_t count, Error *error) {
  Mapping *mapping = NEW(Mapping, 1);
  Loader loader = {.mapping = mapping, .error = error};
  static const char *const fixed[] = {"type", "first", "rest", "nil", "_", "(lost)", "(mentioned)"};
  PUSH(mapping->symbols, (SymbolInfo){0});
  for (size_t i = 0; i < COUNT(fixed); i++) {
    Symbol symbol = NO_SYMBOL;
    loader_spell(&loader, TEXT(RDF_NAMESPACE), text_of(fixed[i]), &symbol);
    loader_info(&loader, symbol)->is_step = symbol != SYMBOL_TYPE;
  }
  // The first built-in file has the prefixes, which users may use too.
  const EmbeddedFile *file = vocabulary_files;
  bool read = read_mapping(&loader, file->name, file->content);
  for (size_t i = 0; read && i < count; i++)
    read = read_users_mapping(&loader, users[i]);
  while (read && (++file)->name)
    read = read_mapping(&loader, file->name, file->content);
  free(loader.prefixes.items);
  buffer_free(&loader.spelling);
  if (read)
    return mapping;
  mapping_free(mapping);
  return NULL;
}

void mapping_free(Mapping *mapping) {
  if (!mapping)
    return;
  catalog_free(&mapping->spellings);
  free(mapping->symbols.items);
  for (size_t role = 0; role < ROLE_COUNT; role++)
    free(mapping->rules[role].items);
  free(mapping->ignored.items);
  free(mapping->naming_iris.items);
  arena_free(&mapping->arena);
  free(mapping);
}
