#include "indexer/write/kept_mappings.h"

#include "indexer/base/pairs.h"

// The section has entries of two sized parts: the `u64` names of those whom it is for, and their
// mappings, each as a sized file name and a sized text. An input's name is the hash of its path,
// which is odd, or 0 for a pipe. A source's is an even hash.
typedef struct {
  Text holders, mappings;
} Entry;

static Entry take_entry(Text *section) {
  Text holders = take_sized(section);
  return (Entry){holders, take_sized(section)};
}

static uint64_t take_holder(Text *holders) {
  uint64_t holder;
  take_into(holders, &holder, sizeof holder);
  return holder;
}

static bool is_input(uint64_t holder) {
  return holder % 2 || !holder;
}

// Returns whether one is an input that the index does not know. It may be a known one, renamed.
static bool list_holders(const BuildOptions *options, const Origins *origins, Pairs *holders) {
  if (options->source) {
    PUSH(*holders, (Pair){text_hash(text_of(options->source), 0) << 2 | 2, 0});
    return false;
  }
  bool has_stranger = false;
  for (size_t i = 0; i < options->input_count; i++) {
    uint64_t path = path_of_argument(options->inputs[i]);
    has_stranger |= origins_find(origins, path) == NO_ID;
    PUSH(*holders, (Pair){path, 0});
  }
  pairs_sort(holders->items, holders->count);
  return has_stranger;
}

static bool read_named(const BuildOptions *options, Buffer *mappings, Error *error) {
  bool read = true;
  for (size_t i = 0; read && i < options->mapping_count; i++) {
    Buffer text = {0};
    read = mapping_read_file(options->mappings[i], &text, error);
    buffer_add_sized(mappings, text_after_last(text_of(options->mappings[i]), '/'));
    buffer_add_sized(mappings, buffer_text(&text));
    buffer_free(&text);
  }
  return read;
}

static void recall(Text old, const Pairs *holders, bool has_stranger, Buffer *mappings,
                   Buffer *notes) {
  Catalog recalled = {0};
  while (old.size) {
    Entry entry = take_entry(&old);
    bool applies = false;
    while (entry.holders.size && !applies) {
      uint64_t holder = take_holder(&entry.holders);
      applies = pairs_have_key(holders, holder) || (has_stranger && is_input(holder));
    }
    while (applies && entry.mappings.size) {
      Text name = take_sized(&entry.mappings), text = take_sized(&entry.mappings);
      if (!text.size || catalog_find(&recalled, text) != NO_ID)
        continue;
      catalog_add(&recalled, text, NO_TEXT);
      buffer_add_sized(mappings, name);
      buffer_add_sized(mappings, text);
      buffer_printf(notes, "using the mapping %.*s of an earlier run\n", TEXT_ARGS(name));
    }
  }
  catalog_free(&recalled);
}

static void add_entry(Buffer *section, const Buffer *holders, Text mappings) {
  if (!holders->count || !mappings.size)
    return;
  buffer_add_sized(section, buffer_text(holders));
  buffer_add_sized(section, mappings);
}

// The run's holders leave the entries that they were in, and get one of their own.
static void remember(Text old, const Pairs *holders, Text mappings, Buffer *section) {
  Buffer others = {0};
  while (old.size) {
    Entry entry = take_entry(&old);
    for (others.count = 0; entry.holders.size;) {
      uint64_t holder = take_holder(&entry.holders);
      if (!pairs_have_key(holders, holder))
        buffer_add(&others, BYTES_OF(holder));
    }
    add_entry(section, &others, entry.mappings);
  }
  others.count = 0;
  EACH (holder, *holders)
    buffer_add(&others, BYTES_OF(holder->key));
  add_entry(section, &others, mappings);
  buffer_free(&others);
}

// Whether each holder has just these mappings already.
static bool is_remembered(Text old, const Pairs *holders, Text mappings) {
  size_t found = 0;
  while (old.size)
    for (Entry entry = take_entry(&old); entry.holders.size;)
      found += pairs_have_key(holders, take_holder(&entry.holders)) &&
               text_equal(entry.mappings, mappings);
  return found >= holders->count;
}

static Mapping *load(const BuildOptions *options, Text mappings, Error *error) {
  VECTOR(MappingText) texts = {0};
  Arena arena = {0};
  while (mappings.size) {
    const char *name = arena_copy(&arena, take_sized(&mappings)).data;
    PUSH(texts, (MappingText){options->mapping_count ? options->mappings[texts.count] : name,
                              take_sized(&mappings)});
  }
  Mapping *mapping = mapping_load(texts.items, texts.count, error);
  free(texts.items);
  arena_free(&arena);
  return mapping;
}

Mapping *kept_mappings_load(const BuildOptions *options, const Origins *origins, Text old,
                            Buffer *section, Buffer *notes, Error *error) {
  Pairs holders = {0};
  Buffer mappings = {0};
  bool has_stranger =
      (options->mapping_count || old.size) && list_holders(options, origins, &holders);
  if (!options->mapping_count)
    recall(old, &holders, has_stranger, &mappings, notes);
  Mapping *mapping =
      read_named(options, &mappings, error) ? load(options, buffer_text(&mappings), error) : NULL;
  if (is_remembered(old, &holders, buffer_text(&mappings)))
    buffer_add(section, old);
  else
    remember(old, &holders, buffer_text(&mappings), section);
  free(holders.items);
  buffer_free(&mappings);
  return mapping;
}
