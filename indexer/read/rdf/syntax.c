#include "indexer/read/rdf/syntax.h"

#include "indexer/read/chunker.h"
#include "indexer/read/rdf/lines.h"
#include "indexer/read/rdf/turtle.h"
#include "indexer/read/rdf/turtle_scan.h"

static Text whole_lines(Text text) {
  return text_head(text, text.size - text_after_last(text, '\n').size);
}

bool syntax_cut(Cursor *cursor, Chunk *chunk, CutChunk *cut, size_t *size, Error *error) {
  cut->syntax = cursor->syntax;
  if (cursor->syntax == SYNTAX_LINES) {
    Text text = buffer_text(&chunk->text);
    *size = stanzas_last_start(whole_lines(text));
    if (!*size) // A CR alone also ends a line.
      *size = text.size - text_after_last(text, '\r').size;
    return true;
  }
  Outline *outline = &cut->outline;
  prefixes_copy(&outline->prefixes, &cursor->prefixes);
  outline->starts_in_graph = cursor->in_graph;
  Texts directives = {0};
  bool scanned = turtle_scan(chunk, outline, &directives, error) &&
                 turtle_apply_directives(&cursor->prefixes, &directives, error);
  free(directives.items);
  *size = outline->boundaries.count ? LAST(outline->boundaries).end : 0;
  if (outline->boundaries.count)
    cursor->in_graph = LAST(outline->boundaries).in_graph;
  return scanned;
}

void syntax_find_stanzas(const Chunk *chunk, CutChunk *cut) {
  if (cut->syntax == SYNTAX_LINES)
    stanzas_of_lines(&cut->stanzas, buffer_text(&chunk->text));
  else
    stanzas_of_turtle(&cut->stanzas, buffer_text(&chunk->text), &cut->outline);
}

void syntax_parse(Chunk *chunk, CutChunk *cut, TripleSink *sink) {
  if (cut->syntax == SYNTAX_LINES)
    lines_parse(chunk, &cut->stanzas, sink);
  else
    turtle_parse(chunk, &cut->outline, &cut->stanzas, &cut->prefixes, sink);
}

void cut_chunk_free(CutChunk *cut) {
  stanzas_free(&cut->stanzas);
  prefixes_free(&cut->prefixes);
  prefixes_free(&cut->outline.prefixes);
  free(cut->outline.boundaries.items);
  free(cut->outline.openings.items);
  free(cut->outline.labels.items);
}

// How the head of a file fares in one syntax.
typedef struct {
  uint64_t statements, problems;
  bool passes_limit;
} Fit;

static Fit try_syntax(Syntax syntax, Text head, bool is_whole, const char *base) {
  Cursor cursor = {syntax};
  prefixes_start(&cursor.prefixes, base);
  Chunk chunk = {.last = is_whole};
  buffer_add(&chunk.text, head);
  chunk_end_at(&chunk, head.size);
  CutChunk cut = {0};
  TripleSink nowhere = sink_that_drops_all();
  Error ignored;
  size_t size = 0;
  bool is_cut = syntax_cut(&cursor, &chunk, &cut, &size, &ignored);
  if (syntax == SYNTAX_LINES && whole_lines(head).size) // The last stanza counts too.
    size = whole_lines(head).size;
  chunk_end_at(&chunk, is_whole && is_cut ? head.size : size);
  if (chunk.text.count) {
    syntax_find_stanzas(&chunk, &cut);
    syntax_parse(&chunk, &cut, &nowhere);
  }
  Fit fit = {chunk.outcome.statements, chunk.outcome.problems.count, !is_cut};
  free(chunk.outcome.problems.items);
  buffer_free(&chunk.text);
  cut_chunk_free(&cut);
  prefixes_free(&cursor.prefixes);
  return fit;
}

// Turtle can start like N-Triples, and N-Quads is not Turtle: only trying them tells.
static Syntax choose_syntax(Text head, bool is_whole, const char *base) {
  Fit lines = try_syntax(SYNTAX_LINES, head, is_whole, base);
  if (lines.statements && !lines.problems)
    return SYNTAX_LINES;
  Fit turtle = try_syntax(SYNTAX_TURTLE, head, is_whole, base);
  if (!lines.statements || (turtle.passes_limit && lines.problems > lines.statements))
    return SYNTAX_TURTLE;
  // Turtle takes a run of bad lines for one bad statement, so fewer problems prove nothing.
  return turtle.statements >= lines.statements + (turtle.problems ? 2 : 0) ? SYNTAX_TURTLE
                                                                           : SYNTAX_LINES;
}

void syntax_open(Cursor *cursor, Text head, bool is_whole, const char *base) {
  cursor->syntax = choose_syntax(head, is_whole, base);
  cursor->in_graph = false;
  prefixes_start(&cursor->prefixes, base);
}
