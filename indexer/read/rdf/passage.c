#include "indexer/read/rdf/passage.h"

#include "indexer/text/encoding.h"

#include <stdio.h>

static Text node_text(const SerdNode *node) {
  return (Text){(const char *)node->buf, node->n_bytes};
}

static SerdStatus refuse(PassageReader *reader, const char *reason, Text detail) {
  if (!reader->failed)
    snprintf(reader->problem.reason, sizeof reader->problem.reason, "%s%.*s", reason,
             TEXT_ARGS(detail));
  reader->failed = true;
  return SERD_ERR_BAD_SYNTAX;
}

static SerdStatus on_error(void *handle, const SerdError *error) {
  PassageReader *reader = handle;
  if (!reader->failed)
    reader->problem.line = error->line ? error->line - 1 : 0;
  char reason[sizeof reader->problem.reason];
  va_list arguments;
  va_copy(arguments, *error->args);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): serd has started the list.
  vsnprintf(reason, sizeof reason, error->fmt, arguments);
  va_end(arguments);
  return refuse(reader, "", text_trim(text_of(reason)));
}

static bool to_term(PassageReader *reader, const SerdNode *node, Buffer *scratch, Term *term) {
  *term = (Term){.kind = TERM_IRI, .text = node_text(node)};
  if (node->type == SERD_LITERAL) {
    term->kind = TERM_LITERAL;
  } else if (node->type == SERD_BLANK) {
    bool guarded = text_at(term->text, 0) == LABEL_GUARD;
    term->kind = guarded ? TERM_LABELLED : TERM_ANONYMOUS;
    term->text = text_from(term->text, guarded);
  } else if (node->type == SERD_CURIE ||
             !(text_starts(term->text, TEXT("https:")) || serd_uri_string_has_scheme(node->buf))) {
    scratch->count = 0;
    if (!reader->prefixes)
      return !refuse(reader, "not an absolute IRI: ", text_clip(term->text, 100));
    if (node->type != SERD_CURIE)
      prefixes_resolve(reader->prefixes, term->text.data, scratch);
    else if (!prefixes_expand(reader->prefixes, term->text, scratch))
      return !refuse(reader, "undefined prefix in ", text_clip(term->text, 100));
    term->text = buffer_text(scratch);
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
  (void)flags;
  PassageReader *reader = handle;
  size_t number = reader->statements++;
  Term subject, predicate, object;
  if (reader->failed || (graph && !to_term(reader, graph, &reader->expanded[2], &object)) ||
      (datatype && !to_term(reader, datatype, &reader->expanded[2], &object)) ||
      !to_term(reader, subject_node, &reader->expanded[0], &subject) ||
      !to_term(reader, object_node, &reader->expanded[2], &object))
    return refuse(reader, "bad statement", NO_TEXT);
  if (!number) {
    reader->first_subject_kind = subject.kind;
    buffer_add(&reader->first_subject, subject.text);
  }
  if (!to_term(reader, predicate_node, &reader->expanded[1], &predicate))
    return SERD_ERR_BAD_CURIE;
  Verdict verdict =
      reader->sink->judge(reader->sink, term_iri(&subject), predicate.text, term_iri(&object));
  if (!verdict.predicate && object.kind == TERM_LABELLED && reader->sink->mention)
    reader->sink->mention(reader->sink, object.text);
  if (!verdict.predicate)
    return SERD_SUCCESS;

  bool same_subject = reader->last_subject_kind == subject.kind && reader->last_subject.count &&
                      text_equal(buffer_text(&reader->last_subject), subject.text);
  // serd lets overlong forms and surrogates through.
  if ((!text_is_utf8(object.text) && !join_surrogates(&object, &reader->expanded[2])) ||
      (!same_subject && !text_is_utf8(subject.text)))
    return refuse(reader, "invalid UTF-8", NO_TEXT);
  if (language)
    object.language = node_text(language);
  reader->sink->add(reader->sink, same_subject ? NULL : &subject, verdict, &object);
  if (!same_subject) {
    reader->last_subject_kind = subject.kind;
    reader->last_subject.count = 0;
    buffer_add(&reader->last_subject, subject.text);
  }
  return SERD_SUCCESS;
}

static SerdStatus after_directive(PassageReader *reader, bool applied) {
  reader->passed_limit |= !applied;
  return applied ? SERD_SUCCESS : refuse(reader, "too long a directive", NO_TEXT);
}

static SerdStatus on_base(void *handle, const SerdNode *iri) {
  PassageReader *reader = handle;
  return after_directive(reader, reader->prefixes &&
                                     prefixes_set_base(reader->prefixes, node_text(iri).data));
}

static SerdStatus on_prefix(void *handle, const SerdNode *name, const SerdNode *iri) {
  PassageReader *reader = handle;
  return after_directive(
      reader,
      reader->prefixes && prefixes_define(reader->prefixes, node_text(name), node_text(iri).data));
}

// The next bytes of the passage, up to `room`.
static Text next_bytes(PassageReader *reader, size_t room) {
  static const char guard = LABEL_GUARD;
  Passage *passage = &reader->passage;
  if (passage->before.size)
    return take_bytes(&passage->before, room);
  while (passage->unwanted.count && passage->unwanted.items->data == passage->text.data) {
    reader->position += take_bytes(&passage->text, passage->unwanted.items++->size).size;
    passage->unwanted.count--;
  }
  if (passage->unwanted.count)
    room = MIN(room, (size_t)(passage->unwanted.items->data - passage->text.data));
  size_t stop = passage->labels.count ? passage->labels.items[0] - passage->label_base : SIZE_MAX;
  if (stop == reader->position && passage->text.size) {
    passage->labels.items++;
    passage->labels.count--;
    return BYTES_OF(guard);
  }
  Text bytes = take_bytes(&passage->text, MIN(room, stop - reader->position));
  reader->position += bytes.size;
  return bytes.size || passage->text.size ? bytes : take_bytes(&passage->after, room);
}

static size_t read_page(void *page, size_t size, size_t count, void *handle) {
  PassageReader *reader = handle;
  size_t filled = 0;
  for (Text bytes; !reader->failed && filled < size * count &&
                   (bytes = next_bytes(reader, size * count - filled)).size;
       filled += bytes.size)
    memcpy((char *)page + filled, bytes.data, bytes.size);
  return filled;
}

static int no_read_error(void *handle) {
  (void)handle;
  return 0;
}

bool passage_read(PassageReader *reader, Passage passage) {
  if (!reader->serd) {
    reader->serd = must_exist(
        serd_reader_new(SERD_TRIG, reader, NULL, on_base, on_prefix, on_statement, NULL));
    serd_reader_set_strict(reader->serd, true); // Lax mode takes HTML for RDF.
    serd_reader_set_error_sink(reader->serd, on_error, reader);
    reader->sink->restart(reader->sink);
  }
  reader->passage = passage;
  reader->position = reader->statements = reader->first_subject.count = reader->last_subject.count =
      0;
  reader->problem.line = 0;
  reader->failed = false;
  SerdStatus status =
      serd_reader_read_source(reader->serd, read_page, no_read_error, reader, NULL, 4096);
  if (status > SERD_FAILURE || reader->passage.text.size)
    refuse(reader, "invalid syntax", NO_TEXT);

  reader->sink->settle(reader->sink, !reader->failed);
  if (reader->failed) {
    serd_reader_free(reader->serd);
    reader->serd = NULL;
  }
  return !reader->failed;
}

void passage_reader_free(PassageReader *reader) {
  if (reader->serd)
    serd_reader_free(reader->serd);
  buffer_free(&reader->first_subject);
  buffer_free(&reader->last_subject);
  for (size_t i = 0; i < COUNT(reader->expanded); i++)
    buffer_free(&reader->expanded[i]);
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

bool passage_report_loss(PassageReader *reader, Text statement) {
  Term subject = {.kind = reader->first_subject_kind, .text = buffer_text(&reader->first_subject)};
  bool known = subject.text.size ? text_is_utf8(subject.text) : guess_subject(statement, &subject);
  if (known)
    reader->sink->lose(reader->sink, &subject);
  return known;
}

void iri_mend_escapes(char *start, char *end) {
  static const char *const refused[] = {"\\u003C", "\\u003E", "\\u0020"};
  char *out = memchr(start, '\\', (size_t)(end - start));
  if (!out)
    return;
  for (Text rest = text_between(out, end + 1); rest.size;) {
    if (text_choice(text_head(rest, 6), refused, COUNT(refused)) >= 0) {
      take_bytes(&rest, 4);
      *out++ = '%';
    }
    *out++ = *take_bytes(&rest, 1).data;
  }
  memset(out, ' ', (size_t)(end + 1 - out));
}

void problem_blame_encoding(Problem *problem, Text text) {
  if (text_is_utf8(text) || memchr(text.data, 0, text.size))
    return;
  problem->is_fatal = true;
  snprintf(problem->reason, sizeof problem->reason, "%s", encoding_fault_of_bytes(text));
}
