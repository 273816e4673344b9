#include "indexer/read/dblp_xml/document.h"

#include "indexer/text/markup.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdio.h>

// libxml2 takes quadratic time over many attributes of one tag, and over many different names.
enum { MAX_ATTRIBUTES = 64, MAX_NAMES = 1000, POINTERS_AN_ATTRIBUTE = 5 };

static const char *const tag_names[TAG_COUNT] = {
    "author",    "editor",   "title",   "pages",  "year",   "ee",    "url",
    "booktitle", "crossref", "journal", "volume", "number", "month", "publisher",
    "school",    "series",   "isbn",    "note",   "stream"};

typedef struct {
  xmlParserCtxt *parser;
  Text pieces[3];
  void (*take)(void *context, const DblpItem *item);
  void *context;
  Problem *problem;
  unsigned depth, item_depth; // 0 outside a record
  bool in_element;
  const xmlChar *known_tags[TAG_COUNT]; // libxml2 has one copy of each name
  DblpItem item;
  Buffer text;
  Arena arena;
  xmlEntity entity;
} Document;

bool dblp_is_record_tag(Text tag) {
  static const char *const tags[] = {"article", "inproceedings", "www",       "proceedings",
                                     "book",    "incollection",  "phdthesis", "mastersthesis",
                                     "data",    "person"};
  return text_choice(tag, tags, COUNT(tags)) >= 0;
}

static Text text_of_xml(const xmlChar *string) {
  return text_of((const char *)string);
}

static void set_problem(Document *document, int line, const char *what, Text detail) {
  Problem *problem = document->problem;
  if (problem->is_fatal)
    return;
  *problem = (Problem){.line = (uint64_t)MAX(line, 1) - 1, .is_fatal = true};
  snprintf(problem->reason, sizeof problem->reason, "%s%.*s", what,
           TEXT_ARGS(text_clip(detail, 140)));
}

// The parser then finds that its input has ended.
static void stop(Document *document, const char *what, Text detail) {
  set_problem(document, xmlSAX2GetLineNumber(document->parser), what, detail);
}

static int read_bytes(void *context, char *bytes, int room) {
  Document *document = context;
  if (document->parser && xmlDictSize(document->parser->dict) > MAX_NAMES)
    stop(document, "its tags and attributes have more than the limit of 1,000 different names",
         NO_TEXT);
  size_t size = 0;
  for (size_t i = 0; i < COUNT(document->pieces) && !document->problem->is_fatal; i++) {
    Text part = take_bytes(&document->pieces[i], (size_t)room - size);
    if (part.size)
      memcpy(bytes + size, part.data, part.size);
    size += part.size;
  }
  return (int)size;
}

static Text attribute(Document *document, const char *name, int count, const xmlChar **attributes) {
  for (; count--; attributes += POINTERS_AN_ATTRIBUTE) {
    if (strcmp((const char *)attributes[0], name) != 0)
      continue;
    Text value = text_between((const char *)attributes[3], (const char *)attributes[4]);
    if (text_is_utf8(value))
      return join_lines(arena_copy(&document->arena, value), &document->arena);
    stop(document, "a named entity stands in the attribute ", text_of(name));
  }
  return NO_TEXT;
}

static int tag_named(Document *document, const xmlChar *name) {
  for (int tag = 0; tag < TAG_COUNT; tag++)
    if (document->known_tags[tag] == name)
      return tag;
  int tag = text_choice(text_of_xml(name), tag_names, TAG_COUNT);
  if (tag >= 0)
    document->known_tags[tag] = name;
  return tag;
}

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int count, int defaulted, const xmlChar **attributes) {
  (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
  Document *document = context;
  DblpItem *item = &document->item;
  int tag;
  if (++document->depth > MAX_NESTING) {
    stop(document, "elements are nested deeper than the limit of 64", NO_TEXT);
  } else if (count > MAX_ATTRIBUTES) {
    stop(document, "a tag has more than the limit of 64 attributes", NO_TEXT);
  } else if (!document->item_depth && dblp_is_record_tag(text_of_xml(name))) {
    document->item_depth = document->depth;
    arena_clear(&document->arena);
    item->tag = text_of_xml(name);
    item->key = attribute(document, "key", count, attributes);
    item->publtype = attribute(document, "publtype", count, attributes);
    item->elements.count = 0;
  } else if (document->item_depth && document->depth == document->item_depth + 1 &&
             (tag = tag_named(document, name)) >= 0) {
    PUSH(item->elements,
         (DblpElement){(DblpTag)tag, NO_TEXT, attribute(document, "pid", count, attributes),
                       attribute(document, "orcid", count, attributes),
                       attribute(document, "type", count, attributes)});
    document->in_element = true;
    document->text.count = 0;
  }
}

static void end_element(void *context, const xmlChar *name, const xmlChar *prefix,
                        const xmlChar *uri) {
  (void)name, (void)prefix, (void)uri;
  Document *document = context;
  if (document->in_element && document->depth == document->item_depth + 1) {
    LAST(document->item.elements).text = arena_copy(&document->arena, buffer_text(&document->text));
    document->in_element = false;
  } else if (document->depth == document->item_depth) {
    document->item_depth = 0;
    if (!document->problem->is_fatal)
      document->take(document->context, &document->item);
  }
  document->depth--;
}

static void add_characters(void *context, const xmlChar *characters, int size) {
  Document *document = context;
  if (document->in_element)
    buffer_add(&document->text, (Text){(const char *)characters, (size_t)size});
}

// As a predefined entity, its content is passed on as text and not parsed again.
static xmlEntity *find_entity(void *context, const xmlChar *name) {
  Document *document = context;
  const htmlEntityDesc *known = htmlEntityLookup(name);
  if (!known)
    stop(document, "pubdex knows the entities of dblp.dtd and loads no others, such as &",
         text_of_xml(name));
  Buffer content = {0};
  buffer_add_character(&content, known ? (int32_t)known->value : '?');
  document->entity =
      (xmlEntity){.type = XML_ENTITY_DECL,
                  .name = name,
                  .etype = XML_INTERNAL_PREDEFINED_ENTITY,
                  .content = (xmlChar *)arena_copy(&document->arena, buffer_text(&content)).data,
                  .length = (int)content.count};
  buffer_free(&content);
  return &document->entity;
}

static void note_error(void *context, const xmlError *error) {
  Document *document = context;
  Text message = text_of(error->message);
  message = text_split(&message, '\n');
  if (error->level == XML_ERR_FATAL)
    set_problem(document, error->line,
                "it is not well-formed XML: ", text_is_utf8(message) ? message : NO_TEXT);
}

bool dblp_parse(const Text pieces[3], void (*take)(void *context, const DblpItem *item),
                void *context, Problem *problem) {
  xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                           .startElementNs = start_element,
                           .endElementNs = end_element,
                           .characters = add_characters,
                           .ignorableWhitespace = add_characters,
                           .cdataBlock = add_characters,
                           .getEntity = find_entity,
                           .serror = (xmlStructuredErrorFunc)note_error};
  Document document = {.pieces = {pieces[0], pieces[1], pieces[2]},
                       .take = take,
                       .context = context,
                       .problem = problem};
  *problem = (Problem){0};
  // Errors of decoding do not come through the parser.
  xmlSetStructuredErrorFunc(&document, handler.serror);
  document.parser = must_exist(xmlCreateIOParserCtxt(&handler, &document, read_bytes, NULL,
                                                     &document, XML_CHAR_ENCODING_NONE));
  // With this option "&amp;" in an attribute is resolved. Entities come only from find_entity.
  xmlCtxtUseOptions(document.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
  if (xmlParseDocument(document.parser))
    stop(&document, "it is not well-formed XML", NO_TEXT);
  xmlSetStructuredErrorFunc(NULL, NULL);
  xmlFreeDoc(document.parser->myDoc); // It holds the declarations of an inner DTD.
  xmlFreeParserCtxt(document.parser);
  free(document.item.elements.items);
  buffer_free(&document.text);
  arena_free(&document.arena);
  return !problem->is_fatal;
}
