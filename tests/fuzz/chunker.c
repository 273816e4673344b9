// The input is a document. It is read in one chunk and in tiny ones, and by the line filter.
#include "fuzz/fuzz.h"
#include "indexer/read/rdf/plain_line.h"
#include "support/triples.h"

static void compare_chunk_sizes(Text document) {
  Triples large = triples_through_chunks(document, NULL, 1 << 16),
          tiny = triples_through_chunks(document, NULL, 1 + document.size % 23);
  bool whole = triples_are_whole(&large);
  require(whole == triples_are_whole(&tiny), "errors do not depend on the size of chunks");
  require(!whole || triples_equal(&large, &tiny), "triples do not depend on the size of chunks");
  triples_free(&large);
  triples_free(&tiny);
}

static void check_line_filter(Text document) {
  Buffer padded = {0};
  buffer_add(&padded, document);
  memset(buffer_extend(&padded, CHUNK_SLACK), 0, CHUNK_SLACK);
  PlainLine line = {0};
  if (plain_line_read(padded.items, padded.items + document.size, &line) && !line.unusual_literal) {
    Text first = text_head(document, text_find(document, TEXT("\n")) + 1);
    Triples alone = triples_through_serd(first, SERD_NQUADS);
    require(triples_are_whole(&alone) && alone.lines.count == 1, "serd accepts a plain line");
    triples_free(&alone);
  }
  buffer_free(&padded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text document = {(const char *)data, size};
  compare_chunk_sizes(document);
  check_line_filter(document);
  return 0;
}
