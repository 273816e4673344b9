#include "indexer/write/origins.h"

#include "indexer/base/bitset.h"

uint64_t path_of_argument(const char *argument) {
  char *path = strcmp(argument, "-") ? realpath(argument, NULL) : NULL;
  struct stat status;
  bool lasts = path && !stat(path, &status) && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
  uint64_t hash = lasts ? text_hash(text_of(path), 0) | 1 : 0;
  free(path);
  return hash;
}

void origins_read(Origins *origins, const Index *index) {
  Text rest = index ? index->sections[SECTION_ORIGINS] : NO_TEXT;
  *origins = (Origins){0};
  for (uint64_t count = take_varint(&rest); count && rest.size; count--) {
    InputOrigin origin = {0};
    take_into(&rest, &origin.path, sizeof origin.path);
    Text tail = take_sized(&rest);
    while (tail.size && origin.tail_count < REMEMBERED_TAIL)
      take_into(&tail, &origin.tail[origin.tail_count++], sizeof *origin.tail);
    uint32_t number = (uint32_t)origins->inputs.count;
    if (origin.path && origins_find(origins, origin.path) == NO_ID)
      catalog_add(&origins->paths, BYTES_OF(origin.path), BYTES_OF(number));
    PUSH(origins->inputs, origin);
  }
  catalog_add(&origins->sets, NO_TEXT, NO_TEXT);
  while (rest.size)
    catalog_add(&origins->sets, take_sized(&rest), NO_TEXT);
}

void origins_write(const Origins *origins, Ids *doc_sets, const uint64_t *stored, Buffer *out) {
  // Each has its new number + 1, or 0 while no doc has it.
  uint32_t *set_numbers = NEW(uint32_t, origins->sets.ends.count),
           *input_numbers = NEW(uint32_t, origins->inputs.count);
  uint32_t sets = set_numbers[0] = 1, inputs = 0;
  for (uint32_t doc = 0; doc < doc_sets->count; doc++) {
    uint32_t *set = &doc_sets->items[doc];
    if (bitset_has(stored, doc) && *set < origins->sets.ends.count)
      set_numbers[*set] = 1;
    else // A doc that is not stored needs none, so it extends the run before it.
      *set = doc ? set[-1] : 0;
  }
  Ids members = {0};
  for (uint32_t set = 1; set < origins->sets.ends.count; set++) {
    origins_list_set(origins, set_numbers[set] ? set : 0, &members);
    EACH (member, members)
      input_numbers[*member] = 1;
  }
  Buffer written = {0};
  for (size_t i = 0; i < origins->inputs.count; i++) {
    const InputOrigin *origin = &origins->inputs.items[i];
    if (!input_numbers[i])
      continue;
    input_numbers[i] = ++inputs;
    buffer_add(&written, BYTES_OF(origin->path));
    buffer_add_sized(&written,
                     text_head(BYTES_OF(origin->tail), origin->tail_count * sizeof *origin->tail));
  }
  for (uint32_t set = 1; set < origins->sets.ends.count; set++) {
    if (!set_numbers[set])
      continue;
    set_numbers[set] = ++sets;
    origins_list_set(origins, set, &members);
    for (size_t i = 0; i < members.count; i++)
      members.items[i] = input_numbers[members.items[i]] - 1;
    buffer_add_sized(&written, BYTES_IN(members));
  }
  buffer_add_varint(out, inputs);
  buffer_add(out, buffer_text(&written));
  EACH (set, *doc_sets)
    *set = set_numbers[*set] - 1;
  buffer_free(&written);
  free(members.items);
  free(set_numbers);
  free(input_numbers);
}

void origins_free(Origins *origins) {
  free(origins->inputs.items);
  catalog_free(&origins->paths);
  catalog_free(&origins->sets);
}

uint32_t origins_find(const Origins *origins, uint64_t path) {
  List paths = catalog_list(&origins->paths);
  Text payload = list_payload(&paths, catalog_find(&origins->paths, BYTES_OF(path)));
  uint32_t number = NO_ID;
  if (payload.size)
    take_into(&payload, &number, sizeof number);
  return number;
}

// A pipe that continues a file leaves it its path.
uint32_t origins_rename(Origins *origins, uint32_t origin, uint64_t path) {
  if (origin == NO_ID) {
    origin = (uint32_t)origins->inputs.count;
    PUSH(origins->inputs, (InputOrigin){0});
  }
  if (path)
    origins->inputs.items[origin].path = path;
  return origin;
}

void origins_list_set(const Origins *origins, uint32_t set, Ids *members) {
  members->count = 0;
  for (Text rest = catalog_key(&origins->sets, set); rest.size;) {
    uint32_t member;
    take_into(&rest, &member, sizeof member);
    if (member < origins->inputs.count)
      PUSH(*members, member);
  }
}

static int ascending(const void *a, const void *b) {
  return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

uint32_t origins_number_set(Origins *origins, Ids *members) {
  SORT(*members, ascending);
  size_t distinct = 0;
  EACH (member, *members)
    if (!distinct || *member != members->items[distinct - 1])
      members->items[distinct++] = *member;
  members->count = distinct;
  return distinct ? catalog_intern(&origins->sets, BYTES_IN(*members)) : 0;
}
