// RDF/XML, through raptor2, which may read nothing but the input.
#pragma once

#include "indexer/read/rdf/chunker.h"

// Parses the rest of an input, calling `flush` after each part of it. Any error ends it.
bool rdf_xml_parse(Chunker *input, TripleSink *sink, bool (*flush)(TripleSink *, Error *),
                   Outcome *outcome, Error *error);
