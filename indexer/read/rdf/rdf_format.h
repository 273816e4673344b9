// RDF, in two parallel phases: chunks are parsed into facts, then the facts are joined to records.
#pragma once

#include "indexer/read/format.h"

extern const Format rdf_format;
