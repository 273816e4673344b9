#include "indexer/base/wide.h"
#include "indexer/read/chunk.h"
#include "indexer/read/rdf/plain_line.h"
#include "support/unit.h"

Test(plain_line, an_iri_has_only_the_bytes_that_need_no_escape) {
  enum { IRI_START = 3, IRI_BYTES = 150 };
  for (int turn = 0; turn < 2; turn++, uses_wide_vectors = false)
    for (size_t at = 0; at < IRI_BYTES; at += 7)
      for (int byte = 0; byte < 256; byte++) {
        char text[IRI_BYTES + 32 + CHUNK_SLACK] = "<a:";
        memset(text + IRI_START, 'x', IRI_BYTES);
        Text rest = TEXT("> <a:p> <a:o> .\n");
        memcpy(text + IRI_START + IRI_BYTES, rest.data, rest.size);
        text[IRI_START + at] = (char)byte;
        bool is_allowed = is_graphic((char)byte) && !is_one_of((char)byte, "!\"<>\\^`{|}~");
        const char *end = text + IRI_START + IRI_BYTES + rest.size;
        cr_assert_eq(plain_line_read(text, end, &(PlainLine){0}), is_allowed, "byte %d", byte);
      }
}
