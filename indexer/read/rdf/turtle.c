#include "indexer/read/rdf/turtle.h"

#include "indexer/read/rdf/parser.h"
#include "indexer/read/rdf/turtle_filter.h"

static SerdStatus copy_prefix(void *env, const SerdNode *name, const SerdNode *iri) {
  return serd_env_set_prefix(env, name, iri);
}

SerdEnv *turtle_copy_env(const SerdEnv *env) {
  SerdEnv *copy = must_exist(serd_env_new(serd_env_get_base_uri(env, NULL)));
  serd_env_foreach(env, copy_prefix, copy);
  return copy;
}

void turtle_apply_directives(SerdEnv *env, const Texts *directives) {
  TripleSink nowhere = sink_that_drops_all();
  Parser parser = {.sink = &nowhere, .syntax = SERD_TRIG, .env = env};
  EACH (directive, *directives)
    parser_read(&parser, (Passage){.text = *directive, .after = TEXT("\n")});
  parser_free(&parser);
}

// Graph names do not matter here, so a graph that was cut open goes on as the default graph.
static Passage passage_of(const Chunk *chunk, Piece from, Piece to, size_t first_label) {
  return (Passage){.before = from.ends_in_graph ? TEXT("{") : NO_TEXT,
                   .text = {chunk->text.items + from.end, to.end - from.end},
                   .after = to.ends_in_graph ? TEXT("\n}\n") : TEXT("\n"),
                   .labels = {chunk->labels.count ? chunk->labels.items + first_label : NULL,
                              chunk->labels.count - first_label},
                   .label_base = from.end};
}

static Text without_leading_comments(Text text) {
  while (text_at(text = text_trim(text), 0) == '#')
    text_split(&text, '\n');
  return text;
}

static void parse_each_piece(const Chunk *chunk, Parser *parser, Outcome *outcome) {
  Piece from = {0, chunk->starts_in_graph};
  size_t label = 0;
  uint64_t line = 0;
  EACH (to, chunk->pieces) {
    while (label < chunk->labels.count && chunk->labels.items[label] < from.end)
      label++;
    Passage passage = passage_of(chunk, from, *to, label);
    Text statement = without_leading_comments(passage.text);
    if (parser_read(parser, passage)) {
      outcome->statements += parser->statements;
    } else {
      if (!parser->problem.line && statement.size)
        parser->problem.line = text_count(text_between(passage.text.data, statement.data), '\n');
      parser_skip(parser, statement, line, chunk->last && to == &LAST(chunk->pieces), outcome);
    }
    if (outcome->problems.count > MAX_PROBLEMS)
      return;
    line += text_count(passage.text, '\n');
    from = *to;
  }
}

void turtle_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome) {
  Parser parser = {.sink = sink, .syntax = SERD_TRIG, .env = turtle_copy_env(chunk->env)};
  outcome->lines = text_count(buffer_text(&chunk->text), '\n');
  Passage whole = passage_of(chunk, (Piece){0, chunk->starts_in_graph}, LAST(chunk->pieces), 0);
  turtle_find_unwanted(chunk, sink, &whole.unwanted);
  if (parser_read(&parser, whole)) {
    outcome->statements = parser.statements;
  } else {
    serd_env_free(parser.env);
    parser.env = turtle_copy_env(chunk->env);
    parse_each_piece(chunk, &parser, outcome);
  }
  free(whole.unwanted.items);
  serd_env_free(parser.env);
  parser_free(&parser);
}
