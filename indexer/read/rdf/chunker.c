#include "indexer/read/rdf/chunker.h"

#include "indexer/read/rdf/lines.h"
#include "indexer/read/rdf/triple.h"
#include "indexer/read/rdf/turtle.h"
#include "indexer/read/rdf/turtle_scan.h"
#include "indexer/read/sniff.h"

enum { SNIFFED_BYTES = 1 << 18 };

// Finds how much of the text is whole statements, and passes the directives among them.
static bool find_cut(Chunker *chunker, Chunk *chunk, size_t *cut, Error *error) {
  RESERVE(chunk->text, CHUNK_SLACK);
  memset(chunk->text.items + chunk->text.count, 0, CHUNK_SLACK);
  if (chunk->syntax == SYNTAX_LINES) {
    *cut = chunk->text.count -
           (chunk->last ? 0 : text_after_last(buffer_text(&chunk->text), '\n').size);
    return true;
  }
  serd_env_free(chunk->env);
  chunk->env = turtle_copy_env(chunker->env);
  chunk->starts_in_graph = chunker->in_graph;
  Texts directives = {0};
  bool scanned = turtle_scan(chunk, &directives, error);
  turtle_apply_directives(chunker->env, &directives);
  free(directives.items);
  *cut = chunk->pieces.count ? LAST(chunk->pieces).end : 0;
  if (chunk->pieces.count)
    chunker->in_graph = LAST(chunk->pieces).ends_in_graph;
  return scanned;
}

bool chunker_next(Chunker *chunker, Chunk *chunk, Error *error) {
  chunk->syntax = chunker->syntax;
  chunk->text.count = 0;
  size_t cut = 0, carried = 0;
  for (size_t size = chunker->chunk_bytes;; size *= 2) {
    Text more =
        text_head(text_from(buffer_text(&chunker->carry), carried), size - chunk->text.count);
    buffer_add(&chunk->text, more);
    carried += more.size;
    if (!unpacker_fill(chunker->unpacker, &chunk->text, size, error))
      return false;
    chunk->last = chunker->ended =
        unpacker_ended(chunker->unpacker) && carried == chunker->carry.count;
    if (!find_cut(chunker, chunk, &cut, error))
      return false;
    if (cut || chunk->last)
      break;
    if (size >= MAX_STATEMENT_BYTES)
      return FAIL(error, "it has a line or statement of more than %d MiB, which is the limit",
                  MAX_STATEMENT_BYTES >> 20);
  }
  Buffer carry = {0};
  buffer_add(&carry, text_from(buffer_text(&chunk->text), cut));
  buffer_add(&carry, text_from(buffer_text(&chunker->carry), carried));
  buffer_free(&chunker->carry);
  chunker->carry = carry;
  chunk->text.count = cut;
  memset(chunk->text.items + cut, 0, CHUNK_SLACK);
  return true;
}

void chunk_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome) {
  (chunk->syntax == SYNTAX_LINES ? lines_parse : turtle_parse)(chunk, sink, outcome);
}

void chunk_free(Chunk *chunk) {
  serd_env_free(chunk->env);
  buffer_free(&chunk->text);
  free(chunk->pieces.items);
  free(chunk->openings.items);
  free(chunk->labels.items);
}

// How the start of the input fares in one syntax.
typedef struct {
  uint64_t statements, problems;
} Fit;

static Fit try_syntax(const Chunker *chunker, Syntax syntax) {
  Chunker trial = {.env = turtle_copy_env(chunker->env)};
  Chunk chunk = {.syntax = syntax, .last = unpacker_ended(chunker->unpacker)};
  buffer_add(&chunk.text, buffer_text(&chunker->carry));
  TripleSink nowhere = sink_that_drops_all();
  Outcome outcome = {0};
  Error ignored;
  size_t cut = 0;
  find_cut(&trial, &chunk, &cut, &ignored);
  chunk.text.count = cut;
  if (cut)
    chunk_parse(&chunk, &nowhere, &outcome);
  Fit fit = {outcome.statements, outcome.problems.count};
  free(outcome.problems.items);
  chunk_free(&chunk);
  chunker_close(&trial);
  return fit;
}

// Turtle can start like N-Triples, and N-Quads is not Turtle: only trying them tells.
// Returns what the input is if it is no RDF.
static const char *choose_syntax(Chunker *chunker) {
  Text head = buffer_text(&chunker->carry);
  const char *other = sniff_other_format(head);
  chunker->syntax = sniff_is_rdf_xml(head) ? SYNTAX_XML : SYNTAX_LINES;
  if (other || chunker->syntax == SYNTAX_XML)
    return other;
  Fit lines = try_syntax(chunker, SYNTAX_LINES);
  if (lines.statements && !lines.problems)
    return NULL;
  Fit turtle = try_syntax(chunker, SYNTAX_TURTLE);
  if (!lines.statements && !turtle.statements && memchr(head.data, 0, head.size))
    return "it is binary data, not RDF; name the RDF file itself, or download it again";
  // Turtle takes a run of bad lines for one bad statement, so fewer problems prove nothing.
  if (turtle.statements > lines.statements || !lines.statements ||
      (turtle.statements == lines.statements && !turtle.problems))
    chunker->syntax = SYNTAX_TURTLE;
  return NULL;
}

bool chunker_open(Chunker *chunker, const char *path, const char *base, size_t chunk_bytes,
                  Progress *progress, Error *error) {
  SerdNode base_node = serd_node_from_string(SERD_URI, (const uint8_t *)base);
  *chunker = (Chunker){.unpacker = unpacker_open(path, progress, error),
                       .chunk_bytes = chunk_bytes,
                       .env = must_exist(serd_env_new(&base_node))};
  if (!chunker->unpacker ||
      !unpacker_fill(chunker->unpacker, &chunker->carry, SNIFFED_BYTES, error))
    return false;
  const char *other = choose_syntax(chunker);
  chunker->foreign = other;
  return !other || FAIL(error, "%s", other);
}

void chunker_close(Chunker *chunker) {
  unpacker_close(chunker->unpacker);
  buffer_free(&chunker->carry);
  serd_env_free(chunker->env);
  *chunker = (Chunker){0};
}
