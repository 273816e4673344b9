#include "search/http/dblp_writer.h"

#include "search/render/snippet.h"

void dblp_writer_start(DblpWriter *writer, bool as_xml, Buffer *out) {
  *writer = (DblpWriter){.json = {.out = out}};
  if (!as_xml) {
    json_open(&writer->json, NULL, '{');
    return;
  }
  writer->xml_buffer = must_exist(xmlBufferCreate());
  xmlBufferSetAllocationScheme(writer->xml_buffer, XML_BUFFER_ALLOC_DOUBLEIT);
  writer->xml = must_exist(xmlNewTextWriterMemory(writer->xml_buffer, 0));
  xmlTextWriterStartDocument(writer->xml, NULL, "UTF-8", NULL);
}

void dblp_writer_finish(DblpWriter *writer) {
  if (writer->xml) {
    xmlTextWriterEndDocument(writer->xml);
    xmlFreeTextWriter(writer->xml);
    buffer_add(writer->json.out, text_of((const char *)xmlBufferContent(writer->xml_buffer)));
    xmlBufferFree(writer->xml_buffer);
  } else {
    json_close(&writer->json, '}');
  }
  buffer_free(&writer->scratch);
}

void dblp_open(DblpWriter *writer, const char *name, bool in_list) {
  if (writer->xml)
    xmlTextWriterStartElement(writer->xml, BAD_CAST name);
  else
    json_open(&writer->json, in_list ? NULL : name, '{');
}

void dblp_close(DblpWriter *writer) {
  if (writer->xml)
    xmlTextWriterEndElement(writer->xml);
  else
    json_close(&writer->json, '}');
}

void dblp_open_list(DblpWriter *writer, const char *name, size_t count) {
  if (!writer->xml && count > 1)
    json_open(&writer->json, name, '[');
}

void dblp_close_list(DblpWriter *writer, size_t count) {
  if (!writer->xml && count > 1)
    json_close(&writer->json, ']');
}

// XML 1.0 cannot hold control characters at all.
static const xmlChar *xml_string(DblpWriter *writer, Text text) {
  writer->scratch.count = 0;
  buffer_add_printable(&writer->scratch, text);
  return BAD_CAST buffer_string(&writer->scratch);
}

// dblp's JSON keeps the entities of its XML, and clients decode them.
static void write_json_text(DblpWriter *writer, const char *name, Text text) {
  writer->scratch.count = 0;
  html_escape(&writer->scratch, text);
  json_text(&writer->json, name, buffer_text(&writer->scratch));
}

void dblp_attribute(DblpWriter *writer, const char *name, Text value) {
  if (writer->xml)
    xmlTextWriterWriteAttribute(writer->xml, BAD_CAST name + 1, xml_string(writer, value));
  else
    write_json_text(writer, name, value);
}

void dblp_count(DblpWriter *writer, const char *name, uint64_t count) {
  dblp_attribute(writer, name, text_of_number(count, &(Digits){0}));
}

void dblp_text(DblpWriter *writer, Text text) {
  if (writer->xml)
    xmlTextWriterWriteString(writer->xml, xml_string(writer, text));
  else
    write_json_text(writer, "text", text);
}

void dblp_leaf(DblpWriter *writer, const char *name, Text text) {
  if (text.size && writer->xml)
    xmlTextWriterWriteElement(writer->xml, BAD_CAST name, xml_string(writer, text));
  else if (text.size)
    write_json_text(writer, name, text);
}

void dblp_labelled(DblpWriter *writer, const char *name, const char *attribute, Text value,
                   Text text) {
  dblp_open(writer, name, false);
  dblp_attribute(writer, attribute, value);
  dblp_text(writer, text);
  dblp_close(writer);
}
