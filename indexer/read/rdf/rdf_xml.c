#include "indexer/read/rdf/rdf_xml.h"

#include "indexer/read/rdf/xml_guard.h"

#include <raptor2.h>
#include <stdio.h>

enum { SNIFFED_BYTES = 1 << 14 };

struct RdfXml {
  XmlGuard *guard;
  raptor_world *world;
  raptor_parser *raptor;
  uint64_t lines_before; // the current chunk
  Problem problem;       // Its line is the document's.
  Chunk *chunk;
  TripleSink *sink;
};

bool is_rdf_xml(Text head) {
  // Only ASCII matters here, and UTF-16 has that with zeros in between.
  char ascii[SNIFFED_BYTES];
  size_t size = 0;
  for (size_t i = 0; i < head.size && size < sizeof ascii; i++)
    if (head.data[i] > 0 && is_ascii(head.data[i]) && (size || !is_space(head.data[i])))
      ascii[size++] = head.data[i];
  Text text = {ascii, size}, rest = text, first_tag = text_split(&rest, '>');
  bool is_html = text_contains(text, TEXT("<html")) || text_contains(text, TEXT("<HTML"));
  return text_skip(&first_tag, TEXT("<")) &&
         (is_one_of(text_at(first_tag, 0), "?!") || text_contains(first_tag, TEXT("xmlns"))) &&
         text_contains(text, TEXT(RDF_NAMESPACE)) &&
         (!is_html || text_contains(text, TEXT(":RDF")));
}

static Term to_term(const raptor_term *term) {
  if (term->type == RAPTOR_TERM_TYPE_URI)
    return (Term){.kind = TERM_IRI,
                  .text = text_of((const char *)raptor_uri_as_string(term->value.uri))};
  if (term->type == RAPTOR_TERM_TYPE_BLANK)
    return (Term){.kind = TERM_ANONYMOUS, .text = text_of((const char *)term->value.blank.string)};
  const raptor_term_literal_value *literal = &term->value.literal;
  return (Term){TERM_LITERAL,
                {(const char *)literal->string, literal->string_len},
                text_of((const char *)literal->language)};
}

static void on_statement(void *handle, raptor_statement *statement) {
  RdfXml *xml = handle;
  Term subject = to_term(statement->subject), object = to_term(statement->object);
  Verdict verdict = xml->sink->judge(xml->sink, term_iri(&subject),
                                     to_term(statement->predicate).text, term_iri(&object));
  if (verdict.predicate)
    xml->sink->add(xml->sink, &subject, verdict, &object);
  xml->chunk->outcome.statements++;
}

static void refuse(RdfXml *xml, const char *cause) {
  if (xml->problem.is_fatal)
    return;
  xml->problem =
      (Problem){(uint64_t)MAX(raptor_parser_get_locator(xml->raptor)->line, 1) - 1, true};
  snprintf(xml->problem.reason, sizeof xml->problem.reason,
           "it is RDF/XML that is invalid (%.*s); mend it, or export it again",
           TEXT_ARGS(text_clip(text_of(cause), 160)));
}

static void on_message(void *handle, raptor_log_message *message) {
  // Zotero writes an attachment's path so; raptor skips the element and goes on.
  if (message->level >= RAPTOR_LOG_LEVEL_ERROR &&
      !text_starts(text_of(message->text), TEXT("rdf:resource is forbidden as a property element")))
    refuse(handle, message->text);
}

RdfXml *rdf_xml_new(void) {
  RdfXml *xml = NEW(RdfXml, 1);
  raptor_world *world = xml->world = must_exist(raptor_new_world());
  raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
  // Its handlers for libxml2 belong to one thread, but any worker may feed the next chunk.
  raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_LIBXML_GENERIC_ERROR_SAVE, 0);
  raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_LIBXML_STRUCTURED_ERROR_SAVE, 0);
  raptor_world_set_log_handler(world, xml, on_message);
  raptor_world_set_generate_bnodeid_parameters(world, "#", 1); // No rdf:nodeID can start so.
  return xml;
}

static void close_file(RdfXml *xml) {
  if (xml->guard) {
    xml_guard_free(xml->guard);
    raptor_free_parser(xml->raptor);
  }
}

void rdf_xml_open(RdfXml *xml, const char *base) {
  close_file(xml);
  raptor_world *world = xml->world;
  *xml = (RdfXml){xml_guard_new(), world};
  raptor_parser *raptor = xml->raptor = must_exist(raptor_new_parser(world, "rdfxml"));
  raptor_parser_set_option(raptor, RAPTOR_OPTION_NO_NET, NULL, 1);
  raptor_parser_set_option(raptor, RAPTOR_OPTION_NO_FILE, NULL, 1);
  raptor_parser_set_option(raptor, RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, NULL, 0);
  raptor_parser_set_statement_handler(raptor, xml, on_statement);
  raptor_uri *base_uri = must_exist(raptor_new_uri(world, (const uint8_t *)base));
  raptor_parser_parse_start(raptor, base_uri);
  raptor_free_uri(base_uri);
}

void rdf_xml_feed(RdfXml *xml, Chunk *chunk, TripleSink *sink) {
  if (xml->problem.is_fatal)
    return;
  xml->chunk = chunk;
  xml->sink = sink;
  Text whole = buffer_text(&chunk->text), text = whole;
  if (chunk->first) { // XML allows nothing before its declaration.
    text_skip(&text, BYTE_ORDER_MARK);
    while (is_space(text_at(text, 0)))
      text = text_from(text, 1);
  }
  uint64_t blank_lines = text_count(text_head(whole, whole.size - text.size), '\n');
  const Problem *broken = xml_guard_feed(xml->guard, text, chunk->last);
  if (broken)
    xml->problem = *broken;
  else if ((text.size &&
            raptor_parser_parse_chunk(xml->raptor, (const uint8_t *)text.data, text.size, false)) ||
           (chunk->last && raptor_parser_parse_chunk(xml->raptor, NULL, 0, true)))
    refuse(xml, "no detail");
  sink->settle(sink, true);
  if (xml->problem.is_fatal) {
    PUSH(chunk->outcome.problems, xml->problem);
    // This may wrap around, for a line of an earlier chunk. Adding their lines undoes that.
    LAST(chunk->outcome.problems).line += blank_lines - xml->lines_before;
  }
  xml->lines_before += text_count(text, '\n');
}

void rdf_xml_free(RdfXml *xml) {
  if (!xml)
    return;
  close_file(xml);
  raptor_free_world(xml->world);
  free(xml);
}
