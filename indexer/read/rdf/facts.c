#include "indexer/read/rdf/facts.h"

bool fragment_write(const Fragment *fragment, Buffer *out, Error *error) {
  size_t start = out->count;
  buffer_add(out, BYTES_OF(fragment->id));
  buffer_add_varint(out, (uint64_t)fragment->chunk.file << 1 | fragment->is_candidate);
  buffer_add_varint(out, fragment->chunk.number);
  buffer_add_varint(out, (uint64_t)fragment->stanza << 1 | (fragment->fingerprint != 0));
  if (fragment->fingerprint)
    buffer_add(out, BYTES_OF(fragment->fingerprint));
  buffer_add_sized(out, fragment->iri);
  buffer_add_sized(out, fragment->facts);
  return out->count - start <= MAX_PLACE_SIZE ||
         FAIL(error, "more than 16 MiB is said of <%.*s>, which is the limit for one node",
              TEXT_ARGS(text_clip(fragment->iri, 200)));
}

Fragment take_fragment(Text *block) {
  Fragment fragment;
  take_into(block, &fragment.id, sizeof fragment.id);
  uint64_t file = take_varint(block);
  fragment.chunk = (ChunkId){(uint32_t)(file >> 1), (uint32_t)take_varint(block)};
  fragment.is_candidate = file & 1;
  uint64_t stanza = take_varint(block);
  fragment.stanza = (uint32_t)(stanza >> 1);
  fragment.fingerprint = 0;
  if (stanza & 1)
    take_into(block, &fragment.fingerprint, sizeof fragment.fingerprint);
  fragment.iri = take_sized(block);
  fragment.facts = take_sized(block);
  return fragment;
}

Place take_placed_fragment(Text *rest, const Block *block, Fragment *fragment) {
  size_t left = rest->size;
  *fragment = take_fragment(rest);
  return place_at(block->offset + block->size - left, left - rest->size);
}

bool facts_open(Facts *facts, const char *directory, unsigned workers, uint32_t file_count,
                Error *error) {
  *facts = (Facts){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .files = NEW(FileFacts, file_count),
                   .file_count = file_count};
  return spill_open(&facts->log, directory, error) &&
         partitions_open(&facts->places, directory, workers, error);
}

bool block_load(const Facts *facts, const Block *block, Buffer *bytes, Error *error) {
  bytes->count = 0;
  return spill_read(&facts->log, block->offset, block->size, buffer_extend(bytes, block->size),
                    error);
}

bool facts_add_block(Facts *facts, Text bytes, Block *block, Error *error) {
  block->size = (uint32_t)bytes.size;
  if (!bytes.size)
    return true;
  if (!spill_write(&facts->log, bytes, &block->offset, error))
    return false;
  pthread_mutex_lock(&facts->lock);
  PUSH(facts->blocks, *block);
  pthread_mutex_unlock(&facts->lock);
  return true;
}

void facts_close(Facts *facts) {
  spill_close(&facts->log);
  partitions_close(&facts->places);
  free(facts->files);
  free(facts->blocks.items);
}
