#include "indexer/read/chunker.h"

enum { HEAD_BYTES = 1 << 18 };

bool chunker_open(Chunker *chunker, const char *path, size_t chunk_bytes, Progress *progress,
                  Error *error) {
  *chunker = (Chunker){unpacker_open(path, progress, error), chunk_bytes};
  return chunker->unpacker && unpacker_fill(chunker->unpacker, &chunker->carry, HEAD_BYTES, error);
}

void chunker_close(Chunker *chunker) {
  unpacker_close(chunker->unpacker);
  buffer_free(&chunker->carry);
  *chunker = (Chunker){.ended = true};
}

void chunk_end_at(Chunk *chunk, size_t size) {
  chunk->text.count = size;
  RESERVE(chunk->text, CHUNK_SLACK);
  memset(chunk->text.items + size, 0, CHUNK_SLACK);
}

bool chunker_next(Chunker *chunker, CutFunction *cut, void *state, Chunk *chunk, Error *error) {
  Text carried = buffer_text(&chunker->carry);
  chunk->text.count = 0;
  chunk->first = !chunker->started;
  chunker->started = true;
  size_t whole = 0;
  for (size_t size = chunker->chunk_bytes; !whole && !chunker->ended; size *= 2) {
    if (chunk->text.count >= MAX_STATEMENT_BYTES)
      return FAIL(error, TOO_LONG);
    buffer_add(&chunk->text, take_bytes(&carried, size - chunk->text.count));
    if (!unpacker_fill(chunker->unpacker, &chunk->text, size, error))
      return false;
    chunk->last = chunker->ended = unpacker_ended(chunker->unpacker) && !carried.size;
    chunk_end_at(chunk, chunk->text.count);
    if (!cut(state, chunk, &whole, error))
      return false;
  }
  if (chunk->last)
    return true;
  Buffer carry = {0};
  buffer_add(&carry, text_from(buffer_text(&chunk->text), whole));
  buffer_add(&carry, carried);
  buffer_free(&chunker->carry);
  chunker->carry = carry;
  chunk_end_at(chunk, whole);
  return true;
}
