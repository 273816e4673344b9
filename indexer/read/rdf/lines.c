// serd's cost is by the byte. So plain lines that the sink does not want are dropped, and serd gets
// the terms of the wanted ones, each once, as the objects of one Turtle statement.
#include "indexer/read/rdf/lines.h"

#include "indexer/read/rdf/node_map.h"
#include "indexer/read/rdf/parser.h"
#include "indexer/read/rdf/plain_line.h"

enum { BYTES_PER_TERM = 256 }; // of a usual dump, for each term that reaches serd

typedef struct {
  Text text;
  uint64_t number;
} Line;

typedef VECTOR(Line) Lines;

typedef struct {
  uint32_t subject, object; // numbers of terms
  Verdict verdict;
} Wanted;

typedef struct {
  TripleSink term_sink;
  Buffer turtle;
  Text subject;    // of the last wanted line
  NodeMap numbers; // of the terms, by a hash of how they are written
  VECTOR(Term) terms;
  Arena arena;
  VECTOR(Wanted) wanted;
  Lines lines;
} Batch;

static Text iri_in(Text term) {
  return *term.data == '<' ? (Text){term.data + 1, term.size - 2} : NO_TEXT;
}

static uint32_t term_number(Batch *batch, Text written) {
  uint32_t fresh = (uint32_t)batch->numbers.count,
           number = node_map_intern(&batch->numbers, text_hash(written, 0), fresh);
  if (number != fresh)
    return number;
  buffer_add(&batch->turtle, fresh ? TEXT(",") : TEXT("<> a "));
  if (*written.data == '_') {
    buffer_add(&batch->turtle, take_bytes(&written, 2));
    buffer_add_byte(&batch->turtle, LABEL_GUARD);
  }
  buffer_add(&batch->turtle, written);
  return number;
}

static void add_to_batch(Batch *batch, const PlainLine *line, Verdict verdict) {
  uint32_t subject = text_equal(line->subject, batch->subject) ? LAST(batch->wanted).subject
                                                               : term_number(batch, line->subject);
  batch->subject = line->subject;
  PUSH(batch->wanted,
       (Wanted){subject, verdict.object ? subject : term_number(batch, line->object), verdict});
}

static Verdict want_all(TripleSink *sink, Text subject, Text predicate, Text object) {
  (void)sink, (void)subject, (void)predicate, (void)object;
  return (Verdict){1, 0};
}

static void keep_term(TripleSink *sink, const Term *subject, Verdict verdict, const Term *object) {
  (void)subject, (void)verdict;
  Batch *batch = (Batch *)sink;
  PUSH(batch->terms,
       (Term){object->kind, arena_copy(&batch->arena, object->text),
              object->language.size ? arena_copy(&batch->arena, object->language) : NO_TEXT});
}

static bool parse_batch(Batch *batch, TripleSink *sink) {
  if (!batch->wanted.count)
    return true;
  batch->term_sink = sink_that_drops_all();
  batch->term_sink.judge = want_all;
  batch->term_sink.add = keep_term;
  Parser parser = {.sink = &batch->term_sink, .syntax = SERD_TURTLE};
  bool parsed =
      parser_read(&parser, (Passage){.text = buffer_text(&batch->turtle), .after = TEXT(" .\n")}) &&
      batch->terms.count == batch->numbers.count;
  parser_free(&parser);
  if (!parsed)
    return false;
  EACH (triple, batch->wanted) {
    bool same_subject = triple > batch->wanted.items && triple[-1].subject == triple->subject;
    sink->add(sink, same_subject ? NULL : &batch->terms.items[triple->subject], triple->verdict,
              &batch->terms.items[triple->object]);
  }
  sink->settle(sink, true);
  return true;
}

static void parse_each(const Lines *lines, const Chunk *chunk, TripleSink *sink, Outcome *outcome) {
  Parser parser = {.sink = sink, .syntax = SERD_NQUADS};
  EACH (line, *lines) {
    bool at_end =
        chunk->last &&
        !text_trim(text_between(text_end(line->text), text_end(buffer_text(&chunk->text)))).size;
    Text text = line->text;
    text_skip(&text, BYTE_ORDER_MARK);
    text = text_trim(text);
    if (!text.size || (*text.data == '#' && !text_contains(text, TEXT("\r"))) ||
        outcome->problems.count > MAX_PROBLEMS)
      continue;
    bool parsed = parser_read(&parser, (Passage){.text = text, .after = TEXT("\n")});
    if (parsed && parser.statements) {
      outcome->statements += parser.statements;
      continue;
    }
    if (parsed)
      strcpy(parser.problem.reason, "not a statement");
    parser.problem.line = 0;
    parser_skip(&parser, text, line->number,
                at_end && is_one_of(*text.data, "<_") && !text_ends(text, TEXT(" .")), outcome);
  }
  parser_free(&parser);
}

static int by_line(const void *a, const void *b) {
  return COMPARE(((const Line *)a)->number, ((const Line *)b)->number);
}

void lines_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome) {
  Batch batch = {0};
  node_map_reserve(&batch.numbers, chunk->text.count / BYTES_PER_TERM);
  Lines others = {0};
  const char *end = text_end(buffer_text(&chunk->text));
  for (const char *at = buffer_text(&chunk->text).data; at < end; outcome->lines++) {
    PlainLine plain;
    if (!plain_line_read(at, &plain)) {
      Text rest = text_between(at, end);
      PUSH(others, (Line){text_split(&rest, '\n'), outcome->lines});
      at = rest.data;
      continue;
    }
    Line line = {text_between(at, plain.next), outcome->lines};
    at = plain.next;
    Verdict verdict =
        sink->judge(sink, iri_in(plain.subject), plain.predicate, iri_in(plain.object));
    if (verdict.predicate) {
      add_to_batch(&batch, &plain, verdict);
      PUSH(batch.lines, line);
    } else if (plain.unusual_literal) {
      PUSH(others, line);
    } else {
      outcome->statements++;
    }
  }
  if (parse_batch(&batch, sink)) {
    outcome->statements += batch.lines.count;
  } else {
    EACH (line, batch.lines)
      PUSH(others, *line);
    SORT(others, by_line);
  }
  parse_each(&others, chunk, sink, outcome);
  buffer_free(&batch.turtle);
  free(batch.numbers.slots);
  free(batch.terms.items);
  free(batch.wanted.items);
  arena_free(&batch.arena);
  free(batch.lines.items);
  free(others.items);
}
