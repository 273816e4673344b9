#include "indexer/read/rdf/turtle.h"

#include "indexer/read/rdf/passage.h"
#include "indexer/read/rdf/turtle_filter.h"

bool turtle_apply_directives(Prefixes *prefixes, const Texts *directives, Error *error) {
  TripleSink nowhere = sink_that_drops_all();
  PassageReader reader = {&nowhere, prefixes};
  EACH (directive, *directives)
    passage_read(&reader, (Passage){.text = *directive, .after = TEXT("\n")});
  passage_reader_free(&reader);
  return !reader.passed_limit ||
         FAIL(error, "its prefixes have more than %d MiB or its base %d KiB, which are the limits",
              MAX_PREFIX_BYTES >> 20, MAX_BASE_BYTES >> 10);
}

typedef struct {
  Chunk *chunk;
  const Outline *outline;
  PassageReader reader;
  Texts unwanted;
  // These only move forward:
  size_t label;
  uint32_t counted; // how far `line` has been counted
  uint64_t line;
} TurtleChunk;

// Graph names do not matter here, so a graph that was cut open goes on as the default graph.
static Passage passage_of(TurtleChunk *turtle, Boundary from, Boundary to) {
  const Ids *labels = &turtle->outline->labels;
  while (turtle->label < labels->count && labels->items[turtle->label] < from.end)
    turtle->label++;
  return (Passage){.before = from.in_graph ? TEXT("{") : NO_TEXT,
                   .text = {turtle->chunk->text.items + from.end, to.end - from.end},
                   .after = to.in_graph ? TEXT("\n}\n") : TEXT("\n"),
                   .labels = {labels->count ? labels->items + turtle->label : NULL,
                              labels->count - turtle->label},
                   .label_base = from.end};
}

static Text without_leading_comments(Text text) {
  while (text_at(text = text_trim(text), 0) == '#')
    text_split(&text, '\n');
  return text;
}

static void skip_statement(TurtleChunk *turtle, Text passage, bool cut_off) {
  Text statement = without_leading_comments(passage);
  cut_off &= !is_one_of(text_at(statement, 0), "]),;"); // No statement starts so.
  Problem problem = turtle->reader.problem;
  if (!problem.line && statement.size)
    problem.line = text_count(text_between(passage.data, statement.data), '\n');
  const char *text = turtle->chunk->text.items;
  turtle->line += text_count(text_between(text + turtle->counted, passage.data), '\n');
  turtle->counted = (uint32_t)(passage.data - text);
  problem.line += turtle->line;
  problem.cut_off = cut_off;
  problem.hides_record = true; // It can hold a whole record, or swallow the next one.
  if (!cut_off)
    problem_blame_encoding(&problem, statement);
  passage_report_loss(&turtle->reader, statement);
  PUSH(turtle->chunk->outcome.problems, problem);
}

// A statement that lacks its dot runs on into the next. That one starts at the margin, on the line
// of the error or later. Returns nothing if there is no such line.
static Text next_statement(Text passage, uint64_t error_line) {
  const char *first = without_leading_comments(passage).data;
  for (uint64_t line = 0; passage.size; line++, text_split(&passage, '\n'))
    if (line >= error_line && passage.data > first &&
        (is_letter(*passage.data) || is_one_of(*passage.data, "<[:_")))
      break;
  return passage;
}

static void parse_statement(TurtleChunk *turtle, Boundary from, Boundary to, bool is_last) {
  Outcome *outcome = &turtle->chunk->outcome;
  for (bool retry = false; outcome->problems.count <= MAX_PROBLEMS; retry = true) {
    Passage passage = passage_of(turtle, from, to);
    if (passage_read(&turtle->reader, passage)) {
      outcome->statements += turtle->reader.statements;
      return;
    }
    if (retry && !turtle->reader.statements) // It was only more of the broken statement.
      return;
    Text next = next_statement(passage.text, turtle->reader.problem.line);
    skip_statement(turtle, passage.text, is_last);
    if (!next.size || is_last)
      return;
    from.end = (uint32_t)(next.data - turtle->chunk->text.items);
  }
}

// Reads a stanza's statements at once or, if one is broken, each on its own.
static void parse_stanza(TurtleChunk *turtle, Stanza *stanza, Boundary from, const Boundary *first,
                         const Boundary *last) {
  Chunk *chunk = turtle->chunk;
  const Outline *outline = turtle->outline;
  Passage whole = passage_of(turtle, from, *last);
  turtle->unwanted.count = 0;
  turtle_find_unwanted(chunk, outline, whole.text, turtle->reader.sink, &turtle->unwanted);
  whole.unwanted = turtle->unwanted;
  if (passage_read(&turtle->reader, whole)) {
    chunk->outcome.statements += turtle->reader.statements;
    return;
  }
  stanza->fingerprint = 0;
  // A chunk with directives is one stanza.
  prefixes_copy(turtle->reader.prefixes, &outline->prefixes);
  for (const Boundary *to = first; to <= last; from = *to++)
    parse_statement(turtle, from, *to, chunk->last && to == &LAST(outline->boundaries));
}

void turtle_parse(Chunk *chunk, const Outline *outline, Stanzas *stanzas, Prefixes *prefixes,
                  TripleSink *sink) {
  TurtleChunk turtle = {chunk, outline, {sink, prefixes}};
  prefixes_copy(prefixes, &outline->prefixes);
  Boundary from = {0, outline->starts_in_graph};
  const Boundary *next = outline->boundaries.items;
  EACH (stanza, stanzas->list) {
    const Boundary *last = next;
    while (last < &LAST(outline->boundaries) && last->end < from.end + stanza->text.size)
      last++;
    if (stanza == &LAST(stanzas->list))
      last = &LAST(outline->boundaries);
    sink->stanza = (uint32_t)(stanza - stanzas->list.items);
    if (stanza->is_skipped)
      chunk->outcome.statements++;
    else
      parse_stanza(&turtle, stanza, from, next, last);
    from = *last;
    next = last + 1;
  }
  free(turtle.unwanted.items);
  passage_reader_free(&turtle.reader);
}
