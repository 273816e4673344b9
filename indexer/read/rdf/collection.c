#include "indexer/read/rdf/collection.h"

#include "indexer/base/bitset.h"

static const SymbolInfo *info(const Collection *collection, Symbol symbol) {
  return &collection->mapping->symbols.items[symbol];
}

static bool suggests_record(const Collection *collection, Fact fact) {
  const SymbolInfo *use = info(collection, fact.predicate);
  if (fact.kind != VALUE_SYMBOL)
    return use->is_title || use->is_about_person;
  const SymbolInfo *value = info(collection, fact_symbol(fact));
  return value->class_order && value->type != NOT_A_PUBLICATION;
}

static Text entry_bytes(const Collection *collection, const Entry *entry) {
  return (Text){collection->bytes.items + entry->start, entry->size};
}

static Text subject_iri(const Collection *collection, const Subject *subject) {
  return (Text){collection->bytes.items + subject->iri_start, subject->iri_size};
}

static bool is_candidate(const Collection *collection, const Subject *subject) {
  // dblp lists a person's usual name among the others. If that is all, there is no profile.
  Text name = NO_TEXT, alias = NO_TEXT;
  for (uint32_t next = subject->first; next; next = collection->entries.items[next - 1].next) {
    Text bytes = entry_bytes(collection, &collection->entries.items[next - 1]);
    Fact fact = take_fact(&bytes);
    const SymbolInfo *use = info(collection, fact.predicate);
    if (suggests_record(collection, fact) || (use->is_alias && alias.size))
      return true;
    if (use->is_alias)
      alias = fact.value;
    else if (use->is_name)
      name = fact.value;
  }
  return alias.size && !text_equal(alias, name);
}

static void gather_by_subject(Collection *collection) {
  for (uint32_t i = 0; i < collection->entries.count; i++) {
    const Entry *entry = &collection->entries.items[i];
    Subject *subject = &collection->subjects.items[entry->subject];
    subject->stanza = subject->last ? subject->stanza : entry->stanza;
    subject->is_shared |= entry->stanza != subject->stanza;
    *(subject->last ? &collection->entries.items[subject->last - 1].next : &subject->first) = i + 1;
    subject->last = i + 1;
  }
  EACH (subject, collection->subjects)
    subject->is_candidate = is_candidate(collection, subject);
}

// A stanza loses its fingerprint if skipping it could change more than its own record: if it
// describes other IRIs or records, links back, or affects the file's scope.
static void check_stanzas(const Collection *collection, Stanzas *stanzas) {
  const Entry *checked = NULL;
  EACH (entry, collection->entries) {
    Stanza *stanza = &stanzas->list.items[entry->stanza];
    if (!stanza->fingerprint)
      continue;
    const Subject *subject = &collection->subjects.items[entry->subject];
    Text bytes = entry_bytes(collection, entry);
    const SymbolInfo *use = info(collection, take_fact(&bytes).predicate);
    bool is_checked =
        checked && checked->subject == entry->subject && checked->stanza == entry->stanza;
    if (use->is_inverse || use->marks_item ||
        (!is_checked && (subject->iri_size || subject->is_candidate) &&
         !text_equal(subject_iri(collection, subject), stanza->subject)))
      stanza->fingerprint = 0;
    checked = entry;
  }
}

static bool write_fragment(Collection *collection, const Subject *subject, const Stanzas *stanzas,
                           Block *block, Error *error) {
  collection->fragment.count = 0;
  for (uint32_t next = subject->first; next; next = collection->entries.items[next - 1].next)
    buffer_add(&collection->fragment,
               entry_bytes(collection, &collection->entries.items[next - 1]));
  Fragment fragment = {.id = subject->id,
                       .chunk = block->chunk,
                       .is_candidate = subject->is_candidate,
                       .iri = subject_iri(collection, subject),
                       .facts = buffer_text(&collection->fragment)};
  if (stanzas->list.count) {
    fragment.stanza = subject->stanza + 1;
    fragment.fingerprint =
        subject->is_shared ? 0 : stanzas->list.items[subject->stanza].fingerprint;
  }
  block->has_candidates |= fragment.is_candidate;
  return fragment_write(&fragment, &collection->block, error);
}

static FileEnd file_end(const Collection *collection, uint32_t subject) {
  FileEnd end = {collection->subjects.items[subject].id};
  EACH (entry, collection->entries) {
    if (entry->subject != subject)
      continue;
    Text bytes = entry_bytes(collection, entry);
    Fact fact = take_fact(&bytes);
    Symbol said = fact.kind == VALUE_SYMBOL ? fact_symbol(fact) : fact.predicate;
    if (said != SYMBOL_MENTIONED)
      bitset_add(end.said, said % 1024);
  }
  return end;
}

bool collection_write(Collection *collection, const Chunk *chunk, Stanzas *stanzas, Error *error) {
  FileFacts *file = &collection->facts->files[chunk->id.file];
  if (chunk->first && collection->first != NO_ID)
    file->first = file_end(collection, collection->first);
  if (chunk->last && collection->first != NO_ID)
    file->last = file_end(collection, collection->current);
  gather_by_subject(collection);
  if (stanzas->list.count)
    check_stanzas(collection, stanzas);
  Block block = {.chunk = chunk->id};
  collection->block.count = 0;
  EACH (subject, collection->subjects)
    if (subject->first && !write_fragment(collection, subject, stanzas, &block, error))
      return false;
  if (!facts_add_block(collection->facts, buffer_text(&collection->block), &block, error))
    return false;
  for (Text rest = buffer_text(&collection->block); rest.size;) {
    Fragment fragment;
    Place place = take_placed_fragment(&rest, &block, &fragment);
    if (!partitions_add(&collection->facts->places, chunk->worker, (Pair){fragment.id, place},
                        error))
      return false;
  }
  collection->subjects.count = collection->entries.count = collection->bytes.count = 0;
  return true;
}

void collection_free(Collection *collection) {
  free(collection->subjects.items);
  free(collection->entries.items);
  buffer_free(&collection->bytes);
  buffer_free(&collection->fragment);
  buffer_free(&collection->block);
}
