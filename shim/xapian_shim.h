// Xapian for C. No exception crosses this header: a call that fails returns false or NULL, and
// xapian_error() says why. Documents are numbered from 0. A handle is for one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct XapianWriter XapianWriter;
typedef struct XapianReader XapianReader;

// The reason for this thread's last failure. The shim owns it.
const char *xapian_error(void);

// Creates a scratch database without termlists or syncing. The caller frees it.
XapianWriter *xapian_writer_new(const char *directory, int block_size);
bool xapian_writer_add_term(XapianWriter *writer, const char *term, size_t size);
// Adds a document with the terms given since the last one.
bool xapian_writer_end_document(XapianWriter *writer);
bool xapian_writer_commit(XapianWriter *writer);
void xapian_writer_free(XapianWriter *writer);

// Joins databases, in order, into one single-file database.
bool xapian_merge(const char *const *inputs, size_t count, const char *output);

// Opens a single-file database. Xapian has no checksums and can loop or crash on a damaged one, so
// verify it first. The caller frees the reader.
XapianReader *xapian_reader_new(const char *path);

typedef struct {
  const char *term;
  size_t term_size;
  const uint32_t *among; // the only documents of interest, ascending; or NULL
  size_t among_count;
  void (*found)(void *context, const uint32_t *documents, size_t count);
  void *context;
} XapianSearch;

// Passes the documents that have the term to `found`, some at a time.
bool xapian_reader_find(XapianReader *reader, const XapianSearch *search);
void xapian_reader_free(XapianReader *reader);

// The English stem of a word in lower case, such as "verifi" of "verified" and "verify". The shim
// owns it until this thread's next call.
const char *xapian_stem(const char *word, size_t size, size_t *stem_size);

#ifdef __cplusplus
}
#endif
