#include "indexer/write/likeness.h"

#include "indexer/format/identifiers.h"
#include "indexer/text/fold.h"
#include "indexer/text/tokenizer.h"

enum { MAX_COMPARED_WORDS = 128, WORDS_PER_CHANGE = 6 };

typedef enum { UNKNOWN, EQUAL, UNEQUAL } Agreement;

static Agreement agreement_of(const Record *a, const Record *b, Field field) {
  Text first = a->fields[field], second = b->fields[field];
  if (!first.size || !second.size)
    return UNKNOWN;
  return (field == FIELD_DOI ? text_equal_caseless : text_equal)(first, second) ? EQUAL : UNEQUAL;
}

uint64_t title_hash(Text title) {
  Buffer folded = {0};
  fold_title(title, &folded);
  uint64_t hash = text_hash(buffer_text(&folded), 0);
  buffer_free(&folded);
  return hash;
}

typedef struct {
  uint64_t hashes[MAX_COMPARED_WORDS];
  bool is_numeral[MAX_COMPARED_WORDS];
  size_t count;
} Words;

static bool is_numeral(Text word) {
  for (size_t i = 0; i < word.size; i++)
    if (!is_digit(word.data[i]) && !is_one_of(word.data[i], "ivx"))
      return word.size == 1;
  return true;
}

static void add_words(Words *words, Text text, size_t least_bytes) {
  Tokenizer tokens;
  for (tokenizer_start(&tokens, text);
       words->count < MAX_COMPARED_WORDS && tokenizer_next(&tokens);)
    if (tokens.form.size >= least_bytes) {
      words->is_numeral[words->count] = is_numeral(tokens.form);
      words->hashes[words->count++] = title_hash(tokens.form);
    }
}

static bool has_word(const Words *words, uint64_t hash) {
  for (size_t i = 0; i < words->count; i++)
    if (words->hashes[i] == hash)
      return true;
  return false;
}

// A subtitle may be missing, and one word in several may differ, but not "Part I" from "Part II".
static Likeness likeness_of_titles(const Record *a, const Record *b) {
  if (title_hash(a->fields[FIELD_TITLE]) == title_hash(b->fields[FIELD_TITLE]))
    return LIKENESS_SAME;
  Words first = {.count = 0}, second = {.count = 0};
  add_words(&first, a->fields[FIELD_TITLE], 1);
  add_words(&second, b->fields[FIELD_TITLE], 1);
  size_t changes[2] = {0, 0};
  const Words *titles[] = {&first, &second};
  for (size_t side = 0; side < 2; side++)
    for (size_t i = 0; i < titles[side]->count; i++) {
      bool is_missing = !has_word(titles[!side], titles[side]->hashes[i]);
      if (is_missing && titles[side]->is_numeral[i] &&
          titles[side]->hashes[i] != title_hash(TEXT("a")))
        return LIKENESS_DIFFERENT;
      changes[side] += is_missing;
    }
  size_t shorter = second.count < first.count;
  return titles[shorter]->count > 1 && changes[shorter] <= titles[shorter]->count / WORDS_PER_CHANGE
             ? LIKENESS_LIKELY
             : LIKENESS_DIFFERENT;
}

static Text last_name(Person person) {
  return text_after_last(name_without_number(person.name), ' ');
}

// How many of the first record's last names the second has. False if either names nobody.
static bool count_shared_names(const Record *a, const Record *b, size_t *shared, size_t *all) {
  Words first = {.count = 0}, second = {.count = 0};
  EACH (person, a->people)
    add_words(&first, last_name(*person), 1);
  EACH (person, b->people)
    add_words(&second, last_name(*person), 1);
  *shared = 0;
  *all = MAX(first.count, second.count);
  for (size_t i = 0; i < first.count; i++)
    *shared += has_word(&second, first.hashes[i]);
  return first.count && second.count;
}

static bool people_conflict(const Record *a, const Record *b) {
  size_t shared, all;
  return count_shared_names(a, b, &shared, &all) && !shared;
}

static bool people_agree(const Record *a, const Record *b) {
  size_t shared, all;
  return count_shared_names(a, b, &shared, &all) && shared == all;
}

static bool pages_conflict(const Record *a, const Record *b) {
  Tokenizer first, second;
  tokenizer_start(&first, a->fields[FIELD_PAGES]);
  tokenizer_start(&second, b->fields[FIELD_PAGES]);
  return tokenizer_next(&first) && tokenizer_next(&second) && !text_equal(first.form, second.form);
}

static bool types_conflict(const Record *a, const Record *b) {
  return a->type != b->type && a->type != TYPE_OTHER && b->type != TYPE_OTHER;
}

static bool any_conflicts(const Record *a, const Record *b, const Field *fields, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (agreement_of(a, b, fields[i]) == UNEQUAL)
      return true;
  return false;
}

// Such as a dblp key: it names the record whatever its content.
static bool has_stated_key(const Record *record) {
  Arena arena = {0};
  bool is_made = false;
  for (MadeKey kind = 0; !record->authority && !is_made && kind < MADE_KEY_COUNT; kind++)
    is_made = text_equal(record_made_key(record, kind, &arena), record->fields[FIELD_KEY]);
  arena_free(&arena);
  return !is_made;
}

// Zotero names an item by its book's ISBN or by its web page, which others may share.
static bool has_own_iri(const Record *record) {
  Text iri = record->fields[FIELD_IRI];
  return !text_equal(iri, record->fields[FIELD_URL]) && !text_skip(&iri, TEXT("urn:is"));
}

static Likeness likeness_with_one_iri(const Record *a, const Record *b) {
  Likeness titles = likeness_of_titles(a, b);
  if (titles == LIKENESS_SAME && !people_conflict(a, b) && !pages_conflict(a, b))
    return LIKENESS_SAME;
  bool is_told_apart = !titles && agreement_of(a, b, FIELD_DOI) == UNEQUAL;
  return has_own_iri(a) && has_own_iri(b) && !is_told_apart ? LIKENESS_LIKELY : LIKENESS_POSSIBLE;
}

// They have one DOI, or one citation key.
static Likeness likeness_with_one_name(const Record *a, const Record *b) {
  Likeness titles = likeness_of_titles(a, b),
           likeness = people_conflict(a, b) ? LIKENESS_DIFFERENT : titles;
  // Another title with other authors or pages is another chapter of the book whose DOI it has.
  if (!titles && (people_conflict(a, b) || pages_conflict(a, b)) &&
      agreement_of(a, b, FIELD_CITATION_KEY) != EQUAL)
    return LIKENESS_DIFFERENT;
  if (pages_conflict(a, b) || agreement_of(a, b, FIELD_DOI) == UNEQUAL)
    likeness = MIN(likeness, LIKENESS_LIKELY);
  if (agreement_of(a, b, FIELD_IRI) == UNEQUAL)
    return likeness == LIKENESS_SAME ? likeness : LIKENESS_DIFFERENT;
  // Replacing it would lose the citation key.
  if (!a->fields[FIELD_CITATION_KEY].size != !b->fields[FIELD_CITATION_KEY].size)
    return LIKENESS_POSSIBLE;
  return MAX(likeness, LIKENESS_POSSIBLE);
}

static Likeness likeness_of_contents(const Record *a, const Record *b) {
  static const Field decisive[] = {FIELD_NUMBER, FIELD_SCHOOL, FIELD_ISBN,
                                   FIELD_ARXIV,  FIELD_DOI,    FIELD_IRI},
                     editable[] = {FIELD_MONTH, FIELD_PUBLISHER, FIELD_SERIES, FIELD_URL,
                                   FIELD_ABSTRACT},
                     naming[] = {FIELD_NUMBER, FIELD_DOI, FIELD_IRI, FIELD_CITATION_KEY};
  Arena arena = {0};
  bool same_reference = text_equal(record_made_key(a, MADE_KEY_HASH, &arena),
                                   record_made_key(b, MADE_KEY_HASH, &arena));
  arena_free(&arena);
  if (!same_reference || types_conflict(a, b) || any_conflicts(a, b, decisive, COUNT(decisive)))
    return LIKENESS_DIFFERENT;
  for (size_t i = 0; i < COUNT(naming); i++)
    if (a->fields[naming[i]].size || b->fields[naming[i]].size)
      if (agreement_of(a, b, naming[i]) != EQUAL)
        return LIKENESS_POSSIBLE;
  return any_conflicts(a, b, editable, COUNT(editable)) ? LIKENESS_POSSIBLE : LIKENESS_SAME;
}

Likeness likeness_of(const Record *a, const Record *b) {
  bool same_key = text_equal(a->fields[FIELD_KEY], b->fields[FIELD_KEY]);
  if (a->is_profile != b->is_profile)
    return LIKENESS_DIFFERENT;
  if (a->is_profile || has_stated_key(a) || has_stated_key(b))
    return same_key ? LIKENESS_SAME : LIKENESS_DIFFERENT;
  Agreement citation_keys = agreement_of(a, b, FIELD_CITATION_KEY);
  if (citation_keys == UNEQUAL)
    return LIKENESS_DIFFERENT;
  if (agreement_of(a, b, FIELD_IRI) == EQUAL)
    return likeness_with_one_iri(a, b);
  if (citation_keys == EQUAL || agreement_of(a, b, FIELD_DOI) == EQUAL)
    return likeness_with_one_name(a, b);
  return likeness_of_contents(a, b);
}

static bool has_doi(const Record *record, Text doi) {
  for (Text dois = record_dois(record); dois.size;)
    if (text_equal_caseless(text_split(&dois, '\n'), doi))
      return true;
  return false;
}

// With no identifier in common, all that both say must agree, or it could be another version.
static bool are_twins_by_content(const Record *a, const Record *b) {
  static const Field decisive[] = {FIELD_DOI, FIELD_ARXIV, FIELD_VOLUME, FIELD_NUMBER};
  return a->year && a->year == b->year && !types_conflict(a, b) &&
         !any_conflicts(a, b, decisive, COUNT(decisive)) && !pages_conflict(a, b) &&
         title_hash(a->fields[FIELD_TITLE]) == title_hash(b->fields[FIELD_TITLE]) &&
         text_count(a->fields[FIELD_TITLE], ' ') && text_count(b->fields[FIELD_TITLE], ' ') &&
         people_agree(a, b);
}

bool are_twins(const Record *a, const Record *b) {
  bool same_source = text_equal(a->fields[FIELD_SOURCE], b->fields[FIELD_SOURCE]);
  if (a->is_profile || b->is_profile)
    return false;
  if (a->authority && b->authority)
    return text_equal(a->fields[FIELD_KEY], b->fields[FIELD_KEY]);
  // Within a source, only what would lose a key by being replaced is left to be a twin.
  if (same_source && !a->authority && !b->authority &&
      text_equal(a->fields[FIELD_CITATION_KEY], b->fields[FIELD_CITATION_KEY]))
    return false;
  if ((has_doi(a, b->fields[FIELD_DOI]) || has_doi(b, a->fields[FIELD_DOI])) &&
      likeness_of_titles(a, b) && !people_conflict(a, b))
    return true;
  if (same_source && !a->authority && !b->authority)
    return false;
  return are_twins_by_content(a, b) ||
         (likeness_of(a, b) >= LIKENESS_LIKELY && likeness_of_titles(a, b) == LIKENESS_SAME) ||
         (agreement_of(a, b, FIELD_IRI) == EQUAL && likeness_with_one_iri(a, b) >= LIKENESS_LIKELY);
}
