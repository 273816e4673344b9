#include "indexer/read/rdf/rdf_xml.h"

#include <libxml/parser.h>
#include <raptor2.h>

typedef struct {
  TripleSink *sink;
  Outcome *outcome;
  Error *error;
  bool failed;
} XmlReading;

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
  XmlReading *reading = handle;
  Term subject = to_term(statement->subject), object = to_term(statement->object);
  Verdict verdict = reading->sink->judge(reading->sink, term_iri(&subject),
                                         to_term(statement->predicate).text, term_iri(&object));
  if (verdict.predicate)
    reading->sink->add(reading->sink, &subject, verdict, &object);
  reading->outcome->statements++;
}

static void on_message(void *handle, raptor_log_message *message) {
  XmlReading *reading = handle;
  if (message->level < RAPTOR_LOG_LEVEL_ERROR || reading->failed)
    return;
  // Zotero writes an attachment's path so; raptor skips the element and goes on.
  if (text_starts(text_of(message->text), TEXT("rdf:resource is forbidden as a property element")))
    return;
  reading->failed = true;
  int line = message->locator ? message->locator->line : 0;
  error_set(
      reading->error,
      "it is RDF/XML that is invalid or cut off (after line %d: %s); export or download it again",
      MAX(line, 1), message->text);
}

static bool feed(Chunker *input, raptor_parser *parser, XmlReading *reading,
                 bool (*flush)(TripleSink *, Error *)) {
  Text text = buffer_text(&input->carry);
  text_skip(&text, BYTE_ORDER_MARK);
  while (is_space(text_at(text, 0))) // XML allows nothing before its declaration.
    text = text_from(text, 1);
  for (;;) {
    input->ended = unpacker_ended(input->unpacker);
    int status = raptor_parser_parse_chunk(parser, (const uint8_t *)text.data, text.size, false);
    if (!status && input->ended)
      status = raptor_parser_parse_chunk(parser, NULL, 0, true);
    if (reading->failed)
      return false;
    if (status)
      return FAIL(reading->error,
                  "it is RDF/XML that is invalid or cut off; export or download it again");
    reading->sink->settle(reading->sink, true);
    if (!flush(reading->sink, reading->error))
      return false;
    if (input->ended)
      return true;
    input->carry.count = 0;
    if (!unpacker_fill(input->unpacker, &input->carry, input->chunk_bytes, reading->error))
      return false;
    text = buffer_text(&input->carry);
  }
}

// raptor's options do not cover parameter entities, which its libxml2 would read from any file.
static xmlParserInputPtr load_nothing(const char *url, const char *id, xmlParserCtxtPtr context) {
  (void)url, (void)id, (void)context;
  return NULL;
}

bool rdf_xml_parse(Chunker *input, TripleSink *sink, bool (*flush)(TripleSink *, Error *),
                   Outcome *outcome, Error *error) {
  xmlSetExternalEntityLoader(load_nothing);
  XmlReading reading = {sink, outcome, error, false};
  raptor_world *world = must_exist(raptor_new_world());
  raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
  raptor_world_set_log_handler(world, &reading, on_message);
  raptor_world_set_generate_bnodeid_parameters(world, "#", 1); // No rdf:nodeID can start so.
  raptor_parser *parser = must_exist(raptor_new_parser(world, "rdfxml"));
  raptor_parser_set_option(parser, RAPTOR_OPTION_NO_NET, NULL, 1);
  raptor_parser_set_option(parser, RAPTOR_OPTION_NO_FILE, NULL, 1);
  raptor_parser_set_option(parser, RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, NULL, 0);
  raptor_parser_set_statement_handler(parser, &reading, on_statement);
  raptor_uri *base =
      must_exist(raptor_new_uri(world, serd_env_get_base_uri(input->env, NULL)->buf));
  sink->restart(sink);
  raptor_parser_parse_start(parser, base);
  bool parsed = feed(input, parser, &reading, flush);
  raptor_free_uri(base);
  raptor_free_parser(parser);
  raptor_free_world(world);
  return parsed;
}
