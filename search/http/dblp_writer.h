// Writes a reply of dblp's search API as XML, or as the JSON that dblp derives from that XML:
// attributes start with @, and the text beside them is called "text".
#pragma once

#include "indexer/base/json.h"

#include <libxml/xmlwriter.h>

typedef struct {
  Json json;
  xmlBufferPtr xml_buffer;
  xmlTextWriterPtr xml; // NULL for JSON
  Buffer scratch;
} DblpWriter;

void dblp_writer_start(DblpWriter *writer, bool as_xml, Buffer *out);
void dblp_writer_finish(DblpWriter *writer);

// An element of a list, which is an array in JSON, is opened with `in_list`.
void dblp_open(DblpWriter *writer, const char *name, bool in_list);
void dblp_close(DblpWriter *writer);
// It takes more than one element to make a list.
void dblp_open_list(DblpWriter *writer, const char *name, size_t count);
void dblp_close_list(DblpWriter *writer, size_t count);
// The name starts with @.
void dblp_attribute(DblpWriter *writer, const char *name, Text value);
void dblp_count(DblpWriter *writer, const char *name, uint64_t count);
void dblp_text(DblpWriter *writer, Text text);
// An element with only text, which is left out if that is empty.
void dblp_leaf(DblpWriter *writer, const char *name, Text text);
// An element with one attribute and text.
void dblp_labelled(DblpWriter *writer, const char *name, const char *attribute, Text value,
                   Text text);
