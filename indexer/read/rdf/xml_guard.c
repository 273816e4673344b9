#include "indexer/read/rdf/xml_guard.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdio.h>

// A level of RDF is two elements: a node and a property. Names are looked up in lists, so those
// must be short for the time to be linear.
enum { MAX_DEPTH = 2 * MAX_NESTING + 3, MAX_NAMES = 1000, SLICE_BYTES = 1 << 16 };

// raptor takes dozens of bytes for each byte of a literal that is XML.
enum { MAX_XML_LITERAL_BYTES = 4 << 20 };

struct XmlGuard {
  xmlParserCtxtPtr context;
  size_t depth, namespaces[MAX_DEPTH + 2]; // in scope, by depth
  size_t text_bytes, fed_bytes;            // since the last tag
  size_t literal_depth;                    // of the open element whose content is XML, or 0
  Problem problem;
};

static XmlGuard *guard_of(void *context) {
  return ((xmlParserCtxtPtr)context)->_private;
}

static void refuse(XmlGuard *guard, const char *start, Text cause, const char *end) {
  if (guard->problem.is_fatal)
    return;
  guard->problem = (Problem){(uint64_t)MAX(guard->context->inputTab[0]->line, 1) - 1, true};
  snprintf(guard->problem.reason, sizeof guard->problem.reason, "%s%.*s%s", start,
           TEXT_ARGS(text_clip(cause, 140)), end);
}

static void pass_tag(XmlGuard *guard) {
  if (!guard->literal_depth)
    guard->text_bytes = guard->fed_bytes = 0;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted, const xmlChar **attributes) {
  (void)name, (void)prefix, (void)uri, (void)namespaces, (void)defaulted;
  XmlGuard *guard = guard_of(context);
  if (guard->problem.is_fatal)
    return;
  size_t in_scope = guard->namespaces[guard->depth] + (size_t)namespace_count;
  guard->namespaces[++guard->depth] = in_scope;
  if (guard->depth > MAX_DEPTH)
    refuse(guard, "nodes are nested more than 64 deep, which is the limit", NO_TEXT, "");
  if (in_scope > MAX_NAMES || attribute_count > MAX_NAMES)
    refuse(guard, "an element has more than 1,000 attributes or namespaces, which is the limit",
           NO_TEXT, "");
  pass_tag(guard);
  // Each attribute is five pointers: its name, prefix and namespace, and its value's two ends.
  for (const xmlChar **at = attributes; attribute_count--; at += 5)
    if (!guard->literal_depth && !strcmp((const char *)at[0], "parseType") && *at[3] == 'L')
      guard->literal_depth = guard->depth;
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
  (void)name, (void)prefix, (void)uri;
  XmlGuard *guard = guard_of(context);
  if (guard->problem.is_fatal)
    return;
  if (guard->depth-- == guard->literal_depth)
    guard->literal_depth = 0;
  pass_tag(guard);
}

static void on_text(void *context, const xmlChar *text, int size) {
  (void)text;
  guard_of(context)->text_bytes += (size_t)size;
}

static void on_error(void *context, const xmlError *error) {
  Text message = text_of(error->message);
  if (text_contains(message, TEXT("Huge input")))
    refuse(guard_of(context),
           "a tag, comment or CDATA section has more than 10 MB, which is the limit", NO_TEXT, "");
  if (error->level == XML_ERR_FATAL)
    refuse(guard_of(context), "it is RDF/XML that is invalid or cut off (",
           text_split(&message, '\n'), "); mend it, or export or download it again");
}

// raptor's options do not cover parameter entities, which its libxml2 would read from any file.
static xmlParserInputPtr load_nothing(const char *url, const char *id, xmlParserCtxtPtr context) {
  (void)url, (void)id, (void)context;
  return NULL;
}

XmlGuard *xml_guard_new(void) {
  xmlSetExternalEntityLoader(load_nothing);
  xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                           .startDocument = xmlSAX2StartDocument,
                           .internalSubset = xmlSAX2InternalSubset,
                           .entityDecl = xmlSAX2EntityDecl,
                           .getEntity = xmlSAX2GetEntity,
                           .getParameterEntity = xmlSAX2GetParameterEntity,
                           .startElementNs = on_start,
                           .endElementNs = on_end,
                           .characters = on_text,
                           .cdataBlock = on_text,
                           .serror = (xmlStructuredErrorFunc)on_error};
  XmlGuard *guard = NEW(XmlGuard, 1);
  guard->context = must_exist(xmlCreatePushParserCtxt(&handler, NULL, NULL, 0, NULL));
  guard->context->_private = guard;
  xmlCtxtUseOptions(guard->context, XML_PARSE_NONET | XML_PARSE_NOENT);
  return guard;
}

const Problem *xml_guard_feed(XmlGuard *guard, Text text, bool last) {
  // Errors of decoding do not come through the parser.
  xmlSetStructuredErrorFunc(guard->context, (xmlStructuredErrorFunc)on_error);
  do {
    Text slice = take_bytes(&text, SLICE_BYTES);
    guard->fed_bytes += slice.size;
    if (xmlParseChunk(guard->context, slice.data, (int)slice.size, last && !text.size) &&
        !guard->context->wellFormed)
      refuse(guard, "it is RDF/XML that is invalid or cut off; export it again", NO_TEXT, "");
    if (guard->literal_depth && MAX(guard->fed_bytes, guard->text_bytes) > MAX_XML_LITERAL_BYTES)
      refuse(guard, "it has an XML literal of more than 4 MiB, which is the limit", NO_TEXT, "");
    if (MAX(guard->fed_bytes, guard->text_bytes) > MAX_STATEMENT_BYTES)
      refuse(guard, TOO_LONG, NO_TEXT, "");
  } while (text.size && !guard->problem.is_fatal);
  xmlSetStructuredErrorFunc(NULL, NULL);
  return guard->problem.is_fatal ? &guard->problem : NULL;
}

void xml_guard_free(XmlGuard *guard) {
  xmlFreeDoc(guard->context->myDoc);
  xmlFreeParserCtxt(guard->context);
  free(guard);
}
