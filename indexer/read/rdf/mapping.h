// Vocabularies as data: which classes are publications, and which paths lead to each part of a
// record. docs/vocabularies.md describes the format.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/base/error.h"
#include "indexer/format/record.h"

// The number of an IRI or a literal that a mapping mentions.
typedef uint16_t Symbol;

enum {
  NO_SYMBOL,
  SYMBOL_TYPE,
  SYMBOL_FIRST,
  SYMBOL_REST,
  SYMBOL_NIL,
  SYMBOL_MEMBER,    // rdf:_1, rdf:_2...
  SYMBOL_LOST,      // marks a node that lost a statement
  SYMBOL_MENTIONED, // marks a label that a dropped statement refers to
};

typedef struct {
  bool is_step;                   // Paths follow it, so all its values are kept.
  bool is_test;                   // Its values are compared with symbols.
  bool is_title;                  // A node that has it may be a publication.
  bool is_name;                   // It tells nodes apart, as a title, a name or a rank does.
  bool is_alias, is_about_person; // A node that has it may be a profile.
  bool is_inverse;
  bool marks_item;      // It is `self-contained`.
  bool is_organization; // a class of such
  bool is_ignored;      // for some subjects
  Symbol inverse;       // the symbol of ^it, if a path has that
  int class_order;      // Of a node's classes, the lowest decides; 0 if it is no class.
  int type;             // a RecordType, or NOT_A_PUBLICATION
} SymbolInfo;

enum { NOT_A_PUBLICATION = -1, ANY_TYPE = -2, MAX_ALTERNATIVES = 6, MAX_STEPS = 6 };

typedef struct {
  Symbol predicates[MAX_ALTERNATIVES]; // ended by NO_SYMBOL unless all are used; none for "."
  bool repeats, is_negated;
  Symbol test_predicate, test_value;
} Step;

typedef struct {
  Step steps[MAX_STEPS];
  size_t count;
} Path;

// What a rule finds: a Field, or one of these.
typedef enum {
  ROLE_TYPE = FIELD_COUNT,
  ROLE_TYPED_TITLE, // a title only for a node of a known class
  ROLE_RETYPE,
  ROLE_GENRE, // what kind of thesis it is, in words
  ROLE_YEAR,
  ROLE_FIRST_PAGE,
  ROLE_LAST_PAGE,
  ROLE_SOLE_DOI,
  ROLE_AUTHOR,
  ROLE_EDITOR,
  // These start at a person, a venue, a publisher or a keyword.
  ROLE_NAME,
  ROLE_GIVEN,
  ROLE_FAMILY,
  ROLE_SUFFIX,
  ROLE_ORCID,
  ROLE_ALIAS,
  ROLE_HOMEPAGE,
  ROLE_LABEL,
  ROLE_COUNT,
} Role;

// Paths that complete a rule. The first five start where the rule's path ends, the others where it
// starts. The first six are for people only.
typedef enum {
  OPTION_PERSON,
  OPTION_NAME,
  OPTION_ORCID,
  OPTION_RANK,
  OPTION_NEXT,
  OPTION_AMONG,
  OPTION_IF,
  OPTION_UNLESS,
  OPTION_COUNT
} RuleOption;

typedef struct {
  Symbol needs[MAX_ALTERNATIVES]; // It finds nothing at a node that has none of these, if any.
  int from_type, to_type;         // for ROLE_RETYPE
  Path path;
  Path *options[OPTION_COUNT]; // NULL where absent
  bool is_dblps;               // It belongs to dblp's own vocabulary.
} Rule;

typedef struct {
  Text subjects; // the start of their IRIs
  Symbol predicate;
} Ignored;

// IRIs that end in a name, for nodes without statements.
typedef struct {
  Text start;
  bool is_acronym;
} NamingIri;

typedef struct {
  Catalog spellings; // an IRI, or a quote and a literal -> its symbol
  VECTOR(SymbolInfo) symbols;
  VECTOR(Rule) rules[ROLE_COUNT]; // The first that finds a value wins.
  // By role, a filter with bit (symbol % 512) of what its rules need; all bits if one needs
  // nothing.
  uint64_t needs[ROLE_COUNT][8];
  VECTOR(Ignored) ignored;
  VECTOR(NamingIri) naming_iris;
  uint64_t digest; // of all that it was loaded from
  Arena arena;
} Mapping;

typedef struct {
  const char *name; // for messages
  Text text;
} MappingText;

// Fills the empty `text` with a file that is fit to be a mapping.
bool mapping_read_file(const char *path, Buffer *text, Error *error);
// Loads the users' mappings, whose rules come first, and the built-in vocabularies. It keeps no
// pointer to the texts.
Mapping *mapping_load(const MappingText *users, size_t count, Error *error);
void mapping_free(Mapping *mapping);

static inline Symbol mapping_symbol(const Mapping *mapping, Text spelling) {
  List list = catalog_list(&mapping->spellings);
  Text payload = list_payload(&list, catalog_find(&mapping->spellings, spelling));
  Symbol symbol;
  take_into(&payload, &symbol, sizeof symbol);
  return symbol;
}

// An IRI that no mapping mentions may still match a term such as *:name.
Symbol mapping_iri_symbol(const Mapping *mapping, Text iri);
