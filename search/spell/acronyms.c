#include "search/spell/acronyms.h"

#include "indexer/base/bitset.h"
#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/sorted_map.h"
#include "indexer/format/store.h"
#include "indexer/text/acronym.h"
#include "indexer/text/stop_words.h"
#include "indexer/text/tokenizer.h"

enum {
  DEFINITION_WEIGHT = 3,   // Initials that only happen to fit weigh 1.
  MIN_MEANING_SHARE = 5,   // A meaning has at least a fifth of the weight of all.
  MAX_USES_A_WEIGHT = 600, // Beyond that, most titles mean something that none spells out.
  FEW_USES = 10,
  MAX_USES_A_TITLE = 50, // with the words of a meaning that only one title gives
  MAX_WEIGHED_WORDINGS = 8,
  MAX_DEFINITIONS = 512,
  DOCS_BETWEEN_RELEASES = 1 << 18, // or all the frames would count as the process's memory
};

typedef struct {
  AcronymCounts *counts;
  int step;
} Learning;

static void add_count(AcronymCounts *counts, Text key, uint32_t count) {
  uint32_t number = catalog_intern(&counts->keys, key);
  if (number == counts->counts.count)
    PUSH(counts->counts, 0);
  counts->counts.items[number] += count;
}

static void learn(void *context, AcronymUse use) {
  Learning *learning = context;
  Buffer *key = &learning->counts->key;
  key->count = 0;
  buffer_add_lowercase(key, use.acronym);
  buffer_add_byte(key, '\t');
  add_count(learning->counts, buffer_text(key), (uint32_t)learning->step);
  Tokenizer words;
  for (tokenizer_start(&words, use.expansion); tokenizer_next(&words); buffer_add(key, words.form))
    if (key->count > use.acronym.size + 1)
      buffer_add_byte(key, ' ');
  if (key->count > use.acronym.size + 1)
    add_count(learning->counts, buffer_text(key),
              (uint32_t)learning->step * (use.is_defined ? DEFINITION_WEIGHT : 1));
}

void acronym_counts_add(AcronymCounts *counts, Text title, int step) {
  acronyms_find(title, learn, &(Learning){counts, step});
}

void acronym_counts_merge(AcronymCounts *counts, const AcronymCounts *more) {
  for (uint32_t i = 0; i < more->counts.count; i++)
    add_count(counts, catalog_key(&more->keys, i), more->counts.items[i]);
}

void acronym_counts_free(AcronymCounts *counts) {
  catalog_free(&counts->keys);
  free(counts->counts.items);
  buffer_free(&counts->key);
  *counts = (AcronymCounts){0};
}

bool acronym_counts_read(AcronymCounts *counts, const Index *index, const uint64_t *docs, int step,
                         Error *error) {
  Store *store = store_new(index);
  bool good = true;
  size_t released = 0, between_releases = threshold(DOCS_BETWEEN_RELEASES);
  EACH_BIT (doc, docs, good ? index->counts.docs : 0) {
    Text title;
    if ((good = store_read_title(store, doc, &title, error)))
      acronym_counts_add(counts, title, step);
    if (doc - released >= between_releases) {
      index_release_frames(index);
      released = doc;
    }
  }
  store_free(store);
  return good;
}

typedef struct {
  Text key;
  uint32_t count;
} Line;

static Line take_line(Text *lines) {
  Text line = text_split(lines, '\n');
  size_t end = line.size;
  while (end && line.data[end - 1] != '\t')
    end--;
  uint64_t count = 0;
  text_to_number(text_from(line, end), &count);
  return (Line){text_head(line, end ? end - 1 : 0), (uint32_t)count};
}

static int compare_lines(const void *a, const void *b) {
  return text_compare(((const Line *)a)->key, ((const Line *)b)->key);
}

static void add_line(Line line, Buffer *out) {
  if (!line.count)
    return;
  buffer_add(out, line.key);
  buffer_add_byte(out, '\t');
  buffer_add(out, text_of_number(line.count, &(Digits){0}));
  buffer_add_byte(out, '\n');
}

// The lines from the first whose key is not below this one.
static Text lines_from(Text lines, Text key) {
  size_t start = 0;
  for (size_t end = lines.size; start < end;) {
    size_t middle = (start + end) / 2;
    while (middle > start && lines.data[middle - 1] != '\n')
      middle--;
    Text rest = text_from(lines, middle);
    if (text_compare(take_line(&rest).key, key) < 0)
      start = lines.size - rest.size;
    else
      end = middle;
  }
  return text_from(lines, start);
}

void acronyms_write(Text old, const AcronymCounts *counts, Buffer *out) {
  VECTOR(Line) changes = {0};
  for (uint32_t i = 0; i < counts->counts.count; i++)
    if (counts->counts.items[i])
      PUSH(changes, (Line){catalog_key(&counts->keys, i), counts->counts.items[i]});
  SORT(changes, compare_lines);
  out->count = 0;
  EACH (change, changes) {
    buffer_add(out, take_bytes(&old, old.size - lines_from(old, change->key).size));
    Text rest = old;
    Line line = take_line(&rest);
    if (text_equal(line.key, change->key)) {
      change->count += line.count;
      old = rest;
    }
    add_line(*change, out);
  }
  buffer_add(out, old);
  free(changes.items);
}

void acronyms_write_lines(Text acronyms, Buffer *out) {
  Pairs lines = {0};
  for (Text rest = acronyms; rest.size;) {
    size_t offset = acronyms.size - rest.size;
    Text key = take_line(&rest).key;
    if (text_last(key) == '\t')
      PUSH(lines, (Pair){(uint32_t)text_hash(key, 0), narrow_offset(offset)});
  }
  sorted_map_write((SortedMap){0}, &lines, out);
  free(lines.items);
}

// The lines from that of an acronym's uses on; empty if there is none. `key` ends in a tab.
static Text find_lines(const Index *index, Text key) {
  SortedMap found = sorted_map_find(sorted_map_view(index->sections[SECTION_ACRONYM_LINES]),
                                    (uint32_t)text_hash(key, 0));
  EACH (entry, found) {
    Text lines = text_from(index->sections[SECTION_ACRONYMS], entry->value);
    if (text_starts(lines, key))
      return lines;
  }
  return NO_TEXT;
}

// The next letter that tells wordings apart: not a space, nor the "s" at a word's end.
static char take_telling(Text *wording, bool with_spaces) {
  while (wording->size) {
    char letter = *take_bytes(wording, 1).data;
    if (letter == ' ' ? with_spaces : letter != 's' || (wording->size && *wording->data != ' '))
      return letter;
  }
  return 0;
}

// Whether two differ only in plurals or, unless `with_spaces`, in how their words are split.
static bool are_alike(Text a, Text b, bool with_spaces) {
  for (char letter; (letter = take_telling(&a, with_spaces)) == take_telling(&b, with_spaces);)
    if (!letter)
      return true;
  return false;
}

typedef VECTOR(Line) Lines;

static uint32_t count_alike(const Lines *definitions, Text wording, bool with_spaces) {
  uint32_t count = 0;
  EACH (line, *definitions)
    count += are_alike(line->key, wording, with_spaces) ? line->count : 0;
  return count;
}

static int commonest_first(const void *a, const void *b) {
  const Line *first = a, *second = b;
  return first->count != second->count ? COMPARE(second->count, first->count) : compare_lines(a, b);
}

// A search finds the plural by the singular, which reads better unless it is "internet of thing".
static Text singular_of(const Lines *definitions, Line plural) {
  EACH (line, *definitions)
    if (line->key.size + 1 == plural.key.size && text_starts(plural.key, line->key) &&
        (uint64_t)line->count * 10 >= plural.count)
      return line->key;
  return plural.key;
}

static bool has_linking_word(Text wording) {
  for (Text word; (word = text_next_field(&wording)).size;)
    if (is_linking_word(word))
      return true;
  return false;
}

// NO_ID if no number of titles would do.
static uint32_t titles_needed(const Lines *definitions, Text wording, uint32_t uses,
                              size_t letters) {
  uint64_t all = 0, weight = count_alike(definitions, wording, false);
  EACH (line, *definitions)
    all += line->count;
  if ((letters == 2 && weight < DEFINITION_WEIGHT) || weight * MAX_USES_A_WEIGHT < uses ||
      (uint64_t)count_alike(definitions, wording, true) * 10 < weight)
    return NO_ID;
  // One title's meaning may be the name of its own system: "SAT: Semantics-Assisted Training".
  if (weight * MIN_MEANING_SHARE >= all)
    return weight <= DEFINITION_WEIGHT && (uses > FEW_USES || weight < all)
               ? MAX(uses / MAX_USES_A_TITLE, 2)
               : 0;
  // A meaning that is seldom spelled out beside the acronym may still be a large topic.
  return letters > 2 && definitions->count <= MAX_WEIGHED_WORDINGS && !has_linking_word(wording)
             ? MAX(uses / MIN_MEANING_SHARE, 3)
             : NO_ID;
}

static void choose_meanings(Lines *definitions, uint32_t uses, size_t letters, Meanings *meanings) {
  SORT(*definitions, commonest_first);
  for (size_t i = 0; i < MIN(definitions->count, MAX_WEIGHED_WORDINGS); i++) {
    Line line = definitions->items[i];
    bool is_new = true;
    EACH (meaning, *meanings)
      is_new &= !are_alike(meaning->wording, line.key, true);
    uint32_t needed = is_new ? titles_needed(definitions, line.key, uses, letters) : NO_ID;
    if (needed != NO_ID)
      PUSH(*meanings, (Meaning){singular_of(definitions, line), needed});
  }
}

static bool is_mostly_in_capitals(const Index *index, Text key, uint32_t uses) {
  WordCount count = lexicon_count(index, lexicon_find(index, key));
  // A name, such as Gan beside GAN, counts for half.
  return (uint64_t)uses * 2 >=
         (count.title_lead < 0 ? count.anywhere / 2U : (uint32_t)count.title_lead);
}

// False if titles do not have it as an acronym.
static bool expand(const Index *index, Text letters, Text typed, Meanings *meanings) {
  char lower[MAX_ACRONYM_BYTES + 1] = "", room[MAX_ACRONYM_BYTES + 1];
  for (size_t i = 0; i < typed.size; i++)
    lower[i] = to_lower(typed.data[i]);
  *(char *)mempcpy(room, lower, letters.size) = '\t';
  Text start = {room, letters.size + 1}, lines = find_lines(index, start);
  Line uses = take_line(&lines), line;
  if (!text_equal(uses.key, start) ||
      !(acronym_in(typed).size ||
        is_mostly_in_capitals(index, (Text){lower, typed.size}, uses.count)))
    return false;
  Lines definitions = {0};
  while (definitions.count < MAX_DEFINITIONS && text_starts((line = take_line(&lines)).key, start))
    PUSH(definitions, (Line){text_from(line.key, start.size), line.count});
  choose_meanings(&definitions, uses.count, letters.size, meanings);
  free(definitions.items);
  return true;
}

void acronyms_expand(const Index *index, Text typed, Meanings *meanings) {
  Text letters = acronym_in(typed);
  if (letters.size) {
    expand(index, letters, typed, meanings);
    return;
  }
  letters = typed;
  if (typed.size >= 2 && typed.size <= MAX_ACRONYM_BYTES &&
      !expand(index, typed, typed, meanings) && typed.size > 3 && text_drop(&letters, TEXT("s")))
    expand(index, letters, typed, meanings);
}
