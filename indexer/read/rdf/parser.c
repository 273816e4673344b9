#include "indexer/read/rdf/parser.h"

#include <stdio.h>

static Text node_text(const SerdNode *node) {
  return (Text){(const char *)node->buf, node->n_bytes};
}

static SerdStatus refuse(Parser *parser, const char *reason, Text detail) {
  if (!parser->failed)
    snprintf(parser->problem.reason, sizeof parser->problem.reason, "%s%.*s", reason,
             TEXT_ARGS(detail));
  parser->failed = true;
  return SERD_ERR_BAD_SYNTAX;
}

static SerdStatus on_error(void *handle, const SerdError *error) {
  Parser *parser = handle;
  if (!parser->failed)
    parser->problem.line = error->line ? error->line - 1 : 0;
  char reason[sizeof parser->problem.reason];
  va_list arguments;
  va_copy(arguments, *error->args);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): serd has started the list.
  vsnprintf(reason, sizeof reason, error->fmt, arguments);
  va_end(arguments);
  return refuse(parser, "", text_trim(text_of(reason)));
}

static bool expand(Parser *parser, const SerdNode *node, Buffer *out, Text *iri) {
  out->count = 0;
  if (node->type == SERD_CURIE) {
    SerdChunk prefix, suffix;
    if (!parser->env || serd_env_expand(parser->env, node, &prefix, &suffix))
      return !refuse(parser, "undefined prefix in ", node_text(node));
    buffer_add(out, (Text){(const char *)prefix.buf, prefix.len});
    buffer_add(out, (Text){(const char *)suffix.buf, suffix.len});
  } else {
    SerdNode resolved = serd_env_expand_node(parser->env, node);
    buffer_add(out, node_text(&resolved));
    serd_node_free(&resolved);
  }
  *iri = buffer_text(out);
  return true;
}

static bool to_term(Parser *parser, const SerdNode *node, Buffer *scratch, Term *term) {
  *term = (Term){.kind = TERM_IRI, .text = node_text(node)};
  if (node->type == SERD_LITERAL) {
    term->kind = TERM_LITERAL;
  } else if (node->type == SERD_BLANK) {
    bool guarded = text_at(term->text, 0) == LABEL_GUARD && parser->syntax != SERD_NQUADS;
    term->kind = guarded || parser->syntax == SERD_NQUADS ? TERM_LABELLED : TERM_ANONYMOUS;
    term->text = text_from(term->text, guarded);
  } else if (node->type == SERD_CURIE || (parser->env && !serd_uri_string_has_scheme(node->buf))) {
    return expand(parser, node, scratch, &term->text);
  }
  return true;
}

// The ten bits of the UTF-16 surrogate at the start of a text, or -1. `half` is 0xA0 or 0xB0.
static int32_t surrogate_at(Text text, unsigned half) {
  const unsigned char *bytes = (const unsigned char *)text.data;
  return text.size >= 3 && bytes[0] == 0xED && (bytes[1] & 0xF0) == half &&
                 (bytes[2] & 0xC0) == 0x80
             ? (bytes[1] & 0xF) << 6 | (bytes[2] & 0x3F)
             : -1;
}

// Some writers spell a character beyond U+FFFF as two escapes, which serd encodes one by one.
// Says whether the literal is UTF-8 once these are joined.
static bool join_surrogates(Term *literal, Buffer *out) {
  if (literal->kind != TERM_LITERAL)
    return false;
  out->count = 0;
  for (Text rest = literal->text; rest.size;) {
    int32_t high = surrogate_at(rest, 0xA0), low = surrogate_at(text_from(rest, 3), 0xB0);
    if (high < 0 || low < 0) {
      buffer_add(out, take_bytes(&rest, 1));
      continue;
    }
    buffer_add_character(out, 0x10000 + (high << 10 | low));
    rest = text_from(rest, 6);
  }
  literal->text = buffer_text(out);
  return text_is_utf8(literal->text);
}

static SerdStatus on_statement(void *handle, SerdStatementFlags flags, const SerdNode *graph,
                               const SerdNode *subject_node, const SerdNode *predicate_node,
                               const SerdNode *object_node, const SerdNode *datatype,
                               const SerdNode *language) {
  (void)graph;
  Parser *parser = handle;
  // serd takes [] and () in N-Quads too, where its labels for them would pass for the input's.
  if (flags && parser->syntax == SERD_NQUADS)
    return refuse(parser, "Turtle's brackets in N-Triples", NO_TEXT);
  size_t number = parser->statements++;
  Term subject, predicate, object;
  if (parser->failed || (datatype && !to_term(parser, datatype, &parser->expanded[2], &object)) ||
      !to_term(parser, subject_node, &parser->expanded[0], &subject) ||
      !to_term(parser, object_node, &parser->expanded[2], &object))
    return refuse(parser, "bad statement", NO_TEXT);
  if (!number) {
    parser->first_subject_kind = subject.kind;
    buffer_add(&parser->first_subject, subject.text);
  }
  if (!to_term(parser, predicate_node, &parser->expanded[1], &predicate))
    return SERD_ERR_BAD_CURIE;
  Verdict verdict =
      parser->sink->judge(parser->sink, term_iri(&subject), predicate.text, term_iri(&object));
  if (!verdict.predicate)
    return SERD_SUCCESS;

  // serd lets overlong forms and surrogates through.
  if ((!text_is_utf8(object.text) && !join_surrogates(&object, &parser->expanded[2])) ||
      !text_is_utf8(subject.text))
    return refuse(parser, "invalid UTF-8", NO_TEXT);
  if (language)
    object.language = node_text(language);
  parser->sink->add(parser->sink, &subject, verdict, &object);
  return SERD_SUCCESS;
}

static SerdStatus on_base(void *handle, const SerdNode *iri) {
  Parser *parser = handle;
  return parser->env ? serd_env_set_base_uri(parser->env, iri) : SERD_ERR_BAD_SYNTAX;
}

static SerdStatus on_prefix(void *handle, const SerdNode *name, const SerdNode *iri) {
  Parser *parser = handle;
  return parser->env ? serd_env_set_prefix(parser->env, name, iri) : SERD_ERR_BAD_SYNTAX;
}

// The next bytes of the passage, up to `room`.
static Text next_bytes(Parser *parser, size_t room) {
  static const char guard = LABEL_GUARD;
  Passage *passage = &parser->passage;
  if (passage->before.size)
    return take_bytes(&passage->before, room);
  while (passage->unwanted.count && passage->unwanted.items->data == passage->text.data) {
    parser->position += take_bytes(&passage->text, passage->unwanted.items++->size).size;
    passage->unwanted.count--;
  }
  if (passage->unwanted.count)
    room = MIN(room, (size_t)(passage->unwanted.items->data - passage->text.data));
  size_t stop = passage->labels.count ? passage->labels.items[0] - passage->label_base : SIZE_MAX;
  if (stop == parser->position && passage->text.size) {
    passage->labels.items++;
    passage->labels.count--;
    return BYTES_OF(guard);
  }
  Text bytes = take_bytes(&passage->text, MIN(room, stop - parser->position));
  parser->position += bytes.size;
  return bytes.size || passage->text.size ? bytes : take_bytes(&passage->after, room);
}

static size_t read_page(void *page, size_t size, size_t count, void *handle) {
  Parser *parser = handle;
  size_t filled = 0;
  for (Text bytes; !parser->failed && filled < size * count &&
                   (bytes = next_bytes(parser, size * count - filled)).size;
       filled += bytes.size)
    memcpy((char *)page + filled, bytes.data, bytes.size);
  return filled;
}

static int no_read_error(void *handle) {
  (void)handle;
  return 0;
}

bool parser_read(Parser *parser, Passage passage) {
  if (!parser->reader) {
    parser->reader = must_exist(
        serd_reader_new(parser->syntax, parser, NULL, on_base, on_prefix, on_statement, NULL));
    serd_reader_set_strict(parser->reader, true); // Lax mode takes HTML for RDF.
    serd_reader_set_error_sink(parser->reader, on_error, parser);
    parser->sink->restart(parser->sink);
  }
  parser->passage = passage;
  parser->position = parser->statements = parser->first_subject.count = 0;
  parser->problem.line = 0;
  parser->failed = false;
  SerdStatus status =
      serd_reader_read_source(parser->reader, read_page, no_read_error, parser, NULL, 4096);
  if (status > SERD_FAILURE || parser->passage.text.size)
    refuse(parser, "invalid syntax", NO_TEXT);

  parser->sink->settle(parser->sink, !parser->failed);
  if (parser->failed) {
    serd_reader_free(parser->reader);
    parser->reader = NULL;
  }
  return !parser->failed;
}

void parser_free(Parser *parser) {
  if (parser->reader)
    serd_reader_free(parser->reader);
  buffer_free(&parser->first_subject);
  for (size_t i = 0; i < COUNT(parser->expanded); i++)
    buffer_free(&parser->expanded[i]);
}

// The subject of a statement that broke before its first triple, if it can be made out.
static bool guess_subject(Text statement, Term *subject) {
  Text first = text_next_field(&statement);
  bool labelled = text_skip(&first, TEXT("_:"));
  bool whole = labelled || (text_skip(&first, TEXT("<")) && text_drop(&first, TEXT(">")) &&
                            text_contains(first, TEXT(":")));
  *subject = (Term){.kind = labelled ? TERM_LABELLED : TERM_IRI, .text = first};
  return whole && text_is_utf8(first);
}

void parser_skip(Parser *parser, Text statement, uint64_t line, bool cut_off, Outcome *outcome) {
  Problem problem = parser->problem;
  problem.line += line;
  problem.cut_off = cut_off;
  Term subject = {.kind = parser->first_subject_kind, .text = buffer_text(&parser->first_subject)};
  bool known = subject.text.size ? text_is_utf8(subject.text) : guess_subject(statement, &subject);
  if (known)
    parser->sink->lose(parser->sink, &subject);
  // A broken Turtle statement can hold a whole record, or swallow the next one.
  problem.hides_record = parser->syntax != SERD_NQUADS && (!known || subject.kind != TERM_IRI);
  PUSH(outcome->problems, problem);
}
