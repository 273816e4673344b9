// The W3C's syntax suites must read the same through chunks as through serd alone.
#include "support/triples.h"
#include "support/unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <unistd.h>

static const size_t chunk_sizes[] = {1, 3, 7, 50, 1 << 16};

// pubdex reads N-Triples as N-Quads and Turtle as TriG, which contain them.
static SerdSyntax serd_syntax(Syntax syntax) {
  return syntax == SYNTAX_LINES ? SERD_NQUADS : SERD_TRIG;
}

static void compare(const char *name, Text document, Syntax syntax) {
  Triples alone = triples_through_serd(document, serd_syntax(syntax));
  // Unlike serd, pubdex refuses the surrogates that the suites call bad. It joins a pair of them,
  // and mends an IRI that has an escaped "<", ">" or space.
  bool is_mended =
      strstr(name, "test-38") || strstr(name, "bad-uri-escape-0") || strstr(name, "eval-bad-0");
  bool valid = triples_are_whole(&alone) && !strstr(name, "bad-numeric-escape");
  for (size_t i = 0; i < COUNT(chunk_sizes); i++) {
    // A valid document must also be recognized without its syntax being named.
    Triples chunked =
        triples_through_chunks(document, valid && i % 2 ? NULL : &syntax, chunk_sizes[i]);
    cr_expect(is_mended || triples_are_whole(&chunked) == valid, "%s is %s in chunks of %zu", name,
              valid ? "refused" : "accepted", chunk_sizes[i]);
    cr_expect(!valid || is_mended || triples_equal(&alone, &chunked),
              "%s has other triples in chunks of %zu", name, chunk_sizes[i]);
    triples_free(&chunked);
  }
  triples_free(&alone);
}

static void compare_suite(Text extension, Syntax syntax) {
  const char *shared = getenv("PUBDEX_SHARED");
  char path[4096];
  snprintf(path, sizeof path, "%s/data/w3c/rdf11-suites.tar.zst", shared ? shared : "../shared");
  if (access(path, R_OK))
    cr_skip_test("%s is absent", path);
  struct archive *archive = archive_read_new();
  archive_read_support_filter_zstd(archive);
  archive_read_support_format_tar(archive);
  cr_assert_eq(archive_read_open_filename(archive, path, 1 << 16), ARCHIVE_OK);
  size_t documents = 0;
  for (struct archive_entry *entry; archive_read_next_header(archive, &entry) == ARCHIVE_OK;) {
    const char *name = archive_entry_pathname(entry);
    if (!text_ends(text_of(name), extension))
      continue;
    size_t size = (size_t)archive_entry_size(entry);
    Buffer document = {0};
    cr_assert_eq(archive_read_data(archive, buffer_extend(&document, size), size), (ssize_t)size);
    compare(name, buffer_text(&document), syntax);
    buffer_free(&document);
    documents++;
  }
  archive_read_free(archive);
  cr_expect_gt(documents, 100);
}

Test(w3c, n_triples) {
  compare_suite(TEXT(".nt"), SYNTAX_LINES);
}

Test(w3c, n_quads) {
  compare_suite(TEXT(".nq"), SYNTAX_LINES);
}

Test(w3c, turtle) {
  compare_suite(TEXT(".ttl"), SYNTAX_TURTLE);
}

Test(w3c, trig) {
  compare_suite(TEXT(".trig"), SYNTAX_TURTLE);
}
