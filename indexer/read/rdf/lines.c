// serd's cost is by the byte. So plain lines that the sink does not want are dropped, and serd gets
// the IRIs and literals of the wanted ones, each once, as the objects of one Turtle statement. A
// plain label has nothing in it to parse.
#include "indexer/read/rdf/lines.h"

#include "indexer/read/rdf/line_shape.h"
#include "indexer/read/rdf/node_map.h"
#include "indexer/read/rdf/passage.h"
#include "indexer/read/rdf/plain_line.h"

#include <stdio.h>

enum { BYTES_PER_TERM = 256 }; // of a usual dump, for each term that reaches serd

typedef struct {
  Text text;
  uint32_t number, stanza;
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
  Ids unparsed; // the numbers of those that serd is to fill in
  size_t parsed;
  Arena arena;
  VECTOR(Wanted) wanted;
  Lines lines;
} Batch;

static uint32_t term_number(Batch *batch, Text written) {
  uint32_t fresh = (uint32_t)batch->numbers.count,
           number = node_map_intern(&batch->numbers, text_hash(written, 0), fresh);
  if (number != fresh)
    return number;
  PUSH(batch->terms, (Term){TERM_LABELLED, text_from(written, 2)});
  if (*written.data == '_')
    return number;
  buffer_add(&batch->turtle, batch->unparsed.count ? TEXT(",") : TEXT("<a:> a "));
  buffer_add(&batch->turtle, written);
  PUSH(batch->unparsed, number);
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
  if (batch->parsed++ < batch->unparsed.count)
    batch->terms.items[batch->unparsed.items[batch->parsed - 1]] =
        (Term){object->kind, arena_copy(&batch->arena, object->text),
               object->language.size ? arena_copy(&batch->arena, object->language) : NO_TEXT};
}

static bool parse_batch(Batch *batch, TripleSink *sink) {
  if (!batch->wanted.count)
    return true;
  batch->term_sink = sink_that_drops_all();
  batch->term_sink.judge = want_all;
  batch->term_sink.add = keep_term;
  PassageReader reader = {&batch->term_sink};
  bool parsed = !batch->unparsed.count ||
                (passage_read(&reader, (Passage){.text = buffer_text(&batch->turtle),
                                                 .after = TEXT(" .\n")}) &&
                 batch->parsed == batch->unparsed.count);
  passage_reader_free(&reader);
  if (!parsed)
    return false;
  EACH (triple, batch->wanted) {
    sink->stanza = batch->lines.items[triple - batch->wanted.items].stanza;
    bool same_subject = triple > batch->wanted.items && triple[-1].subject == triple->subject;
    sink->add(sink, same_subject ? NULL : &batch->terms.items[triple->subject], triple->verdict,
              &batch->terms.items[triple->object]);
  }
  sink->settle(sink, true);
  return true;
}

static void write_term(Text written, Buffer *turtle) {
  if (*written.data == '_') {
    buffer_add(turtle, take_bytes(&written, 2));
    buffer_add_byte(turtle, LABEL_GUARD);
  }
  buffer_add(turtle, written);
}

// Rewrites a line as TriG, and returns what is wrong with its shape, or NULL.
static const char *write_as_trig(Text line, Buffer *trig, bool *ends_early) {
  trig->count = 0;
  for (LineShape shape; line_skip_gap(&line), line.size;) {
    const char *fault = line_take_statement(&line, &shape);
    line = text_trim(line);
    *ends_early = fault && (!line.size || (line.size == 1 && is_one_of(*line.data, "_^")));
    if (fault)
      return fault;
    if (shape.count == 4)
      write_term(shape.terms[3], trig);
    buffer_add_byte(trig, '{');
    for (size_t i = 0; i < 3; i++) {
      write_term(shape.terms[i], trig);
      buffer_add_byte(trig, ' ');
    }
    buffer_add(trig, TEXT("} "));
  }
  return NULL;
}

// Text in Latin-1 has bytes beyond ASCII, but none that make a character in UTF-8.
static bool has_multibyte_character(Text text) {
  while (text.size) {
    int32_t character = text_next_character(&text);
    if (character >= 0x80 && character != 0xFFFD)
      return true;
  }
  return false;
}

static void skip_line(PassageReader *reader, const Line *line, bool ends_early, Chunk *chunk) {
  Text text = line->text;
  line_skip_gap(&text);
  text = text_trim(text);
  Problem problem = reader->problem;
  problem.line = line->number;
  problem.cut_off =
      chunk->last && ends_early && !text_ends(text, TEXT(" .")) &&
      !text_trim(text_between(text_end(text), text_end(buffer_text(&chunk->text)))).size;
  // A title is all that some records have, and several lines may have become this one.
  size_t quotes = text_count(text, '"');
  problem.hides_record = quotes > (passage_report_loss(reader, text) ? 2 : 0) ||
                         text_count(text, 0) || text_count(text, '\r');
  if (!problem.cut_off && !text_is_utf8(text) &&
      !has_multibyte_character(buffer_text(&chunk->text)))
    problem_blame_encoding(&problem, text);
  PUSH(chunk->outcome.problems, problem);
}

static void parse_each(const Lines *lines, Chunk *chunk, Stanzas *stanzas, TripleSink *sink) {
  PassageReader reader = {sink};
  Buffer trig = {0};
  EACH (line, *lines) {
    bool ends_early = false;
    sink->stanza = line->stanza;
    const char *fault = write_as_trig(line->text, &trig, &ends_early);
    if (fault) {
      reader.first_subject.count = 0;
      snprintf(reader.problem.reason, sizeof reader.problem.reason, "%s", fault);
    } else if (!trig.count) {
      continue;
    } else if (passage_read(&reader, (Passage){.text = buffer_text(&trig)})) {
      chunk->outcome.statements += reader.statements;
      continue;
    }
    stanzas->list.items[line->stanza].fingerprint = 0;
    skip_line(&reader, line, ends_early, chunk);
    if (chunk->outcome.problems.count > MAX_PROBLEMS || LAST(chunk->outcome.problems).is_fatal)
      break;
  }
  buffer_free(&trig);
  passage_reader_free(&reader);
}

static int by_line(const void *a, const void *b) {
  return COMPARE(((const Line *)a)->number, ((const Line *)b)->number);
}

// Drops a stanza's unwanted lines, and sorts the rest into the batch and the others.
static void sift_lines(Stanza *stanza, Chunk *chunk, const Ids *line_ends, TripleSink *sink,
                       Batch *batch, Lines *others) {
  Outcome *outcome = &chunk->outcome;
  PlainLine plain = {0};
  for (const char *at = stanza->text.data, *end = text_end(stanza->text); at < end;) {
    uint32_t number = (uint32_t)outcome->lines++;
    Line line = {text_between(at, chunk->text.items + line_ends->items[number]), number,
                 sink->stanza};
    at = text_end(line.text) + 1;
    if (!plain_line_read(line.text.data, end, &plain)) {
      PUSH(*others, line);
      if (text_trim(line.text).size)
        stanza->fingerprint = 0;
      continue;
    }
    // stanzas.c does not look for a label before the name of a graph.
    if (*plain.object.data == '_' && text_end(plain.object)[1] != '.')
      stanza->fingerprint = 0;
    Verdict verdict =
        sink->judge(sink, plain_iri(plain.subject), plain.predicate, plain_iri(plain.object));
    if (verdict.predicate) {
      add_to_batch(batch, &plain, verdict);
      PUSH(batch->lines, line);
    } else if (plain.unusual_literal) {
      PUSH(*others, line);
    } else {
      outcome->statements++;
      if (sink->mention && text_skip(&plain.object, TEXT("_:")))
        sink->mention(sink, plain.object);
    }
  }
}

void lines_parse(Chunk *chunk, Stanzas *stanzas, TripleSink *sink) {
  Outcome *outcome = &chunk->outcome;
  Batch batch = {0};
  size_t parsed_bytes = 0;
  EACH (stanza, stanzas->list)
    parsed_bytes += stanza->is_skipped ? 0 : stanza->text.size;
  node_map_reserve(&batch.numbers, parsed_bytes / BYTES_PER_TERM);
  Lines others = {0};
  EACH (stanza, stanzas->list) {
    sink->stanza = (uint32_t)(stanza - stanzas->list.items);
    if (stanza->is_skipped) {
      outcome->lines += stanza->lines;
      outcome->statements += stanza->lines;
    } else {
      sift_lines(stanza, chunk, &stanzas->line_ends, sink, &batch, &others);
    }
  }
  if (parse_batch(&batch, sink)) {
    outcome->statements += batch.lines.count;
  } else {
    EACH (line, batch.lines)
      PUSH(others, *line);
    SORT(others, by_line);
  }
  parse_each(&others, chunk, stanzas, sink);
  buffer_free(&batch.turtle);
  free(batch.numbers.slots);
  free(batch.terms.items);
  free(batch.unparsed.items);
  free(batch.wanted.items);
  arena_free(&batch.arena);
  free(batch.lines.items);
  free(others.items);
}
