// The <info> of each kind of hit in dblp's search API.
#pragma once

#include "search/http/dblp_writer.h"
#include "search/people/people.h"

void dblp_write_publication(DblpWriter *writer, const Record *record, Text public_url);
void dblp_write_author(DblpWriter *writer, const CountedValue *person,
                       const PersonSummary *profile);
void dblp_write_venue(DblpWriter *writer, const CountedValue *venue);
