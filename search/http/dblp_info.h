// The <info> of each kind of hit in dblp's search API.
#pragma once

#include "indexer/format/index.h"
#include "search/http/dblp_writer.h"

void dblp_write_publication(DblpWriter *writer, const Record *record, Text public_url);
void dblp_write_author(DblpWriter *writer, const Index *index, uint32_t person);
void dblp_write_venue(DblpWriter *writer, const Index *index, const Volume *volume);
