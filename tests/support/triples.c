#include "support/triples.h"

#include "indexer/base/text_order.h"
#include "indexer/read/chunker.h"
#include "support/memory_file.h"

#include <stdio.h>
#include <unistd.h>

static void write_term(Triples *triples, const Term *term, Buffer *out) {
  if (term->kind == TERM_ANONYMOUS) {
    Text name = arena_join(&triples->arena, term->text, BYTES_OF(triples->restarts));
    buffer_printf(out, "[%u]", catalog_intern(&triples->anonymous, name));
    return;
  }
  buffer_add_byte(out, "<\"_"[term->kind]);
  buffer_add(out, term->text);
  buffer_add_byte(out, '@');
  buffer_add(out, term->language);
}

static Verdict judge(TripleSink *sink, Text subject, Text predicate, Text object) {
  (void)subject, (void)object;
  return (Verdict){catalog_intern(&((Triples *)sink)->predicates, predicate) + 1, 0};
}

static void add(TripleSink *sink, const Term *subject, Verdict verdict, const Term *object) {
  Triples *triples = (Triples *)sink;
  if (subject) {
    triples->subject.count = 0;
    write_term(triples, subject, &triples->subject);
  }
  Buffer line = {0};
  buffer_add(&line, buffer_text(&triples->subject));
  buffer_add_sized(&line, catalog_key(&triples->predicates, verdict.predicate - 1));
  write_term(triples, object, &line);
  PUSH(triples->lines, arena_copy(&triples->arena, buffer_text(&line)));
  buffer_free(&line);
}

static void settle(TripleSink *sink, bool keep) {
  Triples *triples = (Triples *)sink;
  triples->lines.count = triples->settled = keep ? triples->lines.count : triples->settled;
}

static void restart(TripleSink *sink) {
  ((Triples *)sink)->restarts++;
}

static void lose(TripleSink *sink, const Term *subject) {
  (void)sink, (void)subject;
}

typedef struct {
  Cursor cursor;
  CutChunk cut;
} Cutting;

static bool cut(void *state, Chunk *chunk, size_t *size, Error *error) {
  Cutting *cutting = state;
  return syntax_cut(&cutting->cursor, chunk, &cutting->cut, size, error);
}

Triples triples_through_chunks(Text document, const Syntax *syntax, size_t chunk_bytes) {
  Triples triples = {.sink = {judge, add, settle, restart, lose}};
  MemoryFile file = memory_file(document);
  Chunker chunker;
  Chunk chunk = {0};
  Cutting cutting = {0};
  Progress progress = {0};
  Error error;
  bool good = chunker_open(&chunker, file.path, chunk_bytes, &progress, &error);
  if (good)
    syntax_open(&cutting.cursor, buffer_text(&chunker.carry), unpacker_ended(chunker.unpacker),
                TEST_BASE);
  if (syntax)
    cutting.cursor.syntax = *syntax;
  while (good && !chunker.ended && (good = chunker_next(&chunker, cut, &cutting, &chunk, &error))) {
    syntax_find_stanzas(&chunk, &cutting.cut);
    syntax_parse(&chunk, &cutting.cut, &triples.sink);
    triples.problems += chunk.outcome.problems.count;
    free(chunk.outcome.problems.items);
    chunk.outcome = (Outcome){0};
  }
  triples.refused = !good;
  buffer_free(&chunk.text);
  cut_chunk_free(&cutting.cut);
  prefixes_free(&cutting.cursor.prefixes);
  chunker_close(&chunker);
  close(file.fd);
  SORT(triples.lines, texts_in_order);
  return triples;
}

typedef struct {
  Triples triples;
  SerdEnv *env;
  bool renames_labels; // In Turtle, serd names its own nodes b1, b2... and makes B1 of a given b1.
} Alone;

static Term term_of(Alone *alone, const SerdNode *node) {
  Arena *arena = &alone->triples.arena;
  Text text = {(const char *)node->buf, node->n_bytes};
  if (node->type == SERD_LITERAL)
    return (Term){TERM_LITERAL, text};
  if (node->type == SERD_BLANK) {
    bool numbered = alone->renames_labels && is_digit(text_at(text, 1));
    if (numbered && *text.data == 'B')
      return (Term){TERM_LABELLED, arena_join(arena, TEXT("b"), text_from(text, 1))};
    return (Term){numbered && *text.data == 'b' ? TERM_ANONYMOUS : TERM_LABELLED, text};
  }
  SerdNode iri = serd_env_expand_node(alone->env, node);
  alone->triples.problems += !iri.buf;
  text = arena_copy(arena, (Text){(const char *)iri.buf, iri.n_bytes});
  serd_node_free(&iri);
  return (Term){TERM_IRI, text};
}

static SerdStatus on_statement(void *handle, SerdStatementFlags flags, const SerdNode *graph,
                               const SerdNode *subject, const SerdNode *predicate,
                               const SerdNode *object, const SerdNode *datatype,
                               const SerdNode *language) {
  (void)flags, (void)graph, (void)datatype;
  Alone *alone = handle;
  Term terms[] = {term_of(alone, subject), term_of(alone, predicate), term_of(alone, object)};
  if (language)
    terms[2].language = text_of((const char *)language->buf);
  TripleSink *sink = &alone->triples.sink;
  add(sink, &terms[0], judge(sink, NO_TEXT, terms[1].text, NO_TEXT), &terms[2]);
  return SERD_SUCCESS;
}

static SerdStatus on_base(void *handle, const SerdNode *iri) {
  return serd_env_set_base_uri(((Alone *)handle)->env, iri);
}

static SerdStatus on_prefix(void *handle, const SerdNode *name, const SerdNode *iri) {
  return serd_env_set_prefix(((Alone *)handle)->env, name, iri);
}

static SerdStatus on_error(void *handle, const SerdError *error) {
  (void)error;
  ((Alone *)handle)->triples.problems++;
  return SERD_SUCCESS;
}

Triples triples_through_serd(Text document, SerdSyntax syntax) {
  SerdNode base = serd_node_from_string(SERD_URI, (const uint8_t *)TEST_BASE);
  Alone alone = {.env = serd_env_new(&base),
                 .renames_labels = syntax == SERD_TURTLE || syntax == SERD_TRIG};
  SerdReader *reader =
      serd_reader_new(syntax, &alone, NULL, on_base, on_prefix, on_statement, NULL);
  serd_reader_set_strict(reader, true);
  serd_reader_set_error_sink(reader, on_error, &alone);
  FILE *file = must_exist(fdopen(memory_file(document).fd, "rb"));
  alone.triples.refused = serd_reader_read_file_handle(reader, file, NULL) > SERD_FAILURE;
  fclose(file);
  serd_reader_free(reader);
  serd_env_free(alone.env);
  SORT(alone.triples.lines, texts_in_order);
  return alone.triples;
}

bool triples_equal(const Triples *a, const Triples *b) {
  bool equal = a->lines.count == b->lines.count;
  for (size_t i = 0; equal && i < a->lines.count; i++)
    equal = text_equal(a->lines.items[i], b->lines.items[i]);
  return equal;
}

void triples_free(Triples *triples) {
  free(triples->lines.items);
  catalog_free(&triples->predicates);
  catalog_free(&triples->anonymous);
  buffer_free(&triples->subject);
  arena_free(&triples->arena);
}
