// RDF/XML, through raptor2, which may read nothing but the input. A document cannot be cut into
// parts that parse alone, so its chunks are fed to one parser in order.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/rdf/triple.h"

typedef struct RdfXml RdfXml;

// Whether a file that starts so is RDF/XML, in UTF-8 or any other encoding of XML.
bool is_rdf_xml(Text head);
// One serves all files of a run: freeing it shuts libxml2 down, which other threads may be using.
RdfXml *rdf_xml_new(void);
void rdf_xml_open(RdfXml *xml, const char *base);
// Any error is a fatal problem of the chunk, and later chunks are ignored.
void rdf_xml_feed(RdfXml *xml, Chunk *chunk, TripleSink *sink);
void rdf_xml_free(RdfXml *xml);
