#include "indexer/format/identifiers.h"

#include "indexer/text/identifier.h"

static uint64_t reference_hash(const Record *record) {
  uint64_t hash = text_hash(record->fields[FIELD_TITLE], text_hash(BYTES_OF(record->year), 0));
  hash = text_hash(record->fields[FIELD_VENUE], hash);
  EACH (person, record->people)
    hash = text_hash(person->name, hash);
  return text_hash(record->fields[FIELD_PAGES], text_hash(record->fields[FIELD_VOLUME], hash));
}

static uint64_t full_hash(const Record *record) {
  static const Field telling[] = {FIELD_NUMBER, FIELD_MONTH, FIELD_PUBLISHER,    FIELD_SCHOOL,
                                  FIELD_SERIES, FIELD_ISBN,  FIELD_DOI,          FIELD_ARXIV,
                                  FIELD_URL,    FIELD_IRI,   FIELD_CITATION_KEY, FIELD_ABSTRACT};
  uint64_t hash = text_hash(text_of(type_names[record->type]), reference_hash(record));
  for (size_t i = 0; i < COUNT(telling); i++)
    hash = text_hash(record->fields[telling[i]], hash);
  return hash;
}

static Text hash_key(uint64_t hash, Arena *arena) {
  char digits[16];
  for (size_t i = sizeof digits; i-- > 0; hash /= 16)
    digits[i] = "0123456789abcdef"[hash % 16];
  return arena_join(arena, TEXT("hash:"), BYTES_OF(digits));
}

static Text doi_key(Text doi, Arena *arena) {
  Text key = arena_join(arena, TEXT("doi:"), doi);
  for (char *c = (char *)key.data; c < text_end(key); c++)
    *c = to_lower(*c);
  return key;
}

Text record_made_key(const Record *record, MadeKey kind, Arena *arena) {
  switch (kind) {
  case MADE_KEY_CITATION:
    return record->fields[FIELD_CITATION_KEY];
  case MADE_KEY_DOI:
    return record->fields[FIELD_DOI].size ? doi_key(record->fields[FIELD_DOI], arena) : NO_TEXT;
  case MADE_KEY_IRI:
    return record->fields[FIELD_IRI];
  default:
    return hash_key(kind == MADE_KEY_HASH ? reference_hash(record) : full_hash(record), arena);
  }
}

static void add_lines(Field kind, Text lines, Text listed, Identifiers *out) {
  while (lines.size) {
    Identifier identifier = {kind, text_split(&lines, '\n')};
    if (!text_equal(identifier.value, listed) &&
        !(kind == FIELD_URL && text_contains(identifier.value, TEXT("doi.org/"))))
      PUSH(*out, identifier);
  }
}

void record_identifiers(const Record *record, Arena *arena, Identifiers *out) {
  const Text *fields = record->fields, key = fields[FIELD_KEY];
  out->count = 0;
  PUSH(*out, (Identifier){FIELD_KEY, key});
  add_lines(FIELD_KEY, fields[FIELD_CITATION_KEY], key, out);
  add_lines(FIELD_KEY, fields[FIELD_TWIN_KEYS], key, out);
  // The key of a DOI is found as that DOI.
  for (MadeKey kind = MADE_KEY_IRI; !record->authority && kind < MADE_KEY_COUNT; kind++)
    add_lines(FIELD_KEY, record_made_key(record, kind, arena), key, out);
  add_lines(FIELD_DOI, fields[FIELD_DOI], NO_TEXT, out);
  add_lines(FIELD_DOI, fields[FIELD_DOIS], fields[FIELD_DOI], out);
  add_lines(FIELD_ARXIV, fields[FIELD_ARXIV], NO_TEXT, out);
  add_lines(FIELD_URL, fields[FIELD_URL], NO_TEXT, out);
  add_lines(FIELD_URL, fields[FIELD_URLS], fields[FIELD_URL], out);
}

static Text significant_part(Identifier identifier) {
  Text value = identifier.value;
  if (identifier.kind == FIELD_URL) {
    if (!text_skip(&value, TEXT("https://")))
      text_skip(&value, TEXT("http://"));
    text_skip(&value, TEXT("www."));
    text_drop(&value, TEXT("/"));
  }
  return value;
}

uint64_t identifier_hash(Identifier identifier) {
  return identifier.kind == FIELD_KEY ? text_hash(identifier.value, 0)
                                      : doi_hash(significant_part(identifier));
}

bool identifier_equal(Identifier a, Identifier b) {
  return a.kind == b.kind && (a.kind == FIELD_KEY ? text_equal : text_equal_caseless)(
                                 significant_part(a), significant_part(b));
}
