#include "search/spell/other_names.h"

#include "indexer/base/bitset.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/person.h"
#include "indexer/format/sorted_map.h"
#include "search/query/query.h"

enum { MAX_PEOPLE_OF_ONE_KEY = 16, MAX_NAMES = 64 };

typedef struct {
  Text keys[MAX_NAME_WORDS];
  size_t count;
} Name;

static Name name_of(const Index *index, uint32_t person) {
  Name name;
  name.count = 0;
  Text words = person_words(index, person);
  for (uint32_t word; name.count < MAX_NAME_WORDS && (word = take_word(&words)) != NO_ID;)
    name.keys[name.count++] = lexicon_plain_key(index, word);
  return name;
}

// A single letter stands for any word that starts with it.
static bool has_keys(const Name *name, const Text *keys, size_t count) {
  size_t found = 0;
  for (size_t i = 0; i < name->count && found < count; i++)
    found +=
        (keys[found].size == 1 && count > 1 ? text_starts : text_equal)(name->keys[i], keys[found]);
  return found == count;
}

static Text names_of(const Index *index, uint32_t profile) {
  return text_head(index_row(index, profile).people, MAX_NAMES * sizeof(uint32_t));
}

static bool only_some_names_have(const Index *index, uint32_t profile, const Text *keys,
                                 size_t count, Text also) {
  bool some_have = false, some_lack = false;
  for (Text people = names_of(index, profile); people.size;) {
    Name name = name_of(index, take_person(&people));
    bool has = has_keys(&name, keys, count);
    some_have |= has && (!also.size || has_keys(&name, &also, 1));
    some_lack |= !has;
  }
  return some_have && some_lack;
}

// The order of two keys does not matter.
static uint32_t hash_of(Text key, Text other) {
  return (uint32_t)(text_hash(key, 0) + (other.size ? text_hash(other, 0) : 0));
}

static void add_name(const Index *index, uint32_t profile, const Name *name, Pairs *entries) {
  for (size_t i = 0; i < name->count; i++) {
    if (name->keys[i].size > 1 && only_some_names_have(index, profile, &name->keys[i], 1, NO_TEXT))
      PUSH(*entries, (Pair){hash_of(name->keys[i], NO_TEXT), profile});
    for (size_t j = i + 1; j < name->count; j++)
      PUSH(*entries, (Pair){hash_of(name->keys[i], name->keys[j]), profile});
  }
  if (name->count > 1)
    PUSH(*entries,
         (Pair){hash_of(text_head(name->keys[0], 1), name->keys[name->count - 1]), profile});
}

void other_names_write(const Index *index, Buffer *out) {
  Pairs entries = {0};
  EACH_BIT (profile, index->profiles, index->counts.docs) {
    Text people = names_of(index, profile);
    for (bool several = people.size > sizeof(uint32_t); several && people.size;) {
      Name name = name_of(index, take_person(&people));
      add_name(index, profile, &name, &entries);
    }
  }
  sorted_map_write((SortedMap){0}, &entries, out);
  free(entries.items);
}

void other_names_find(const Index *index, const Text *keys, size_t count, Text also,
                      Ids *profiles) {
  Text other = count > 1 ? keys[count - 1] : also;
  SortedMap found = sorted_map_find(sorted_map_view(index->sections[SECTION_OTHER_NAMES]),
                                    hash_of(keys[0], other));
  if (!other.size && found.count > MAX_PEOPLE_OF_ONE_KEY)
    return;
  EACH (entry, found)
    if (!ids_contain(profiles, entry->value) &&
        only_some_names_have(index, entry->value, keys, count, also))
      PUSH(*profiles, entry->value);
}
