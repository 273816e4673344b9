// What the readers share in filling a record.
#pragma once

#include "indexer/format/record.h"
#include "indexer/text/names.h"

// Appends a line to a list such as FIELD_URLS, unless it is empty.
void lines_add(Buffer *lines, Text line);
// Makes the lines a field of the record, and frees them.
void record_take_lines(Record *record, Field field, Buffer *lines);
// Appends the keywords of "a, b, c", or of "a, b; c", a line each.
void keywords_add(Buffer *lines, Text list);
// The address if others can follow it; not a file: address, which tells where a copy is kept.
Text public_address(Text url, Arena *arena);

// A person whose name's parts the source states.
Person person_from_parts(NameParts parts, Arena *arena);
Person person_organization(Text name, Arena *arena);
// These add such a person, unless the name is empty.
void record_add_name(Record *record, Text given, Text family, Text suffix);
void record_add_organization(Record *record, Text name);
// Takes the year and any month from a date in any spelling.
void record_set_date(Record *record, Text date);
// "1--9" and "1 – 9" become "1-9".
void record_set_pages(Record *record, Text pages);
// A key of the form "DBLP:conf/sosp/GhemawatGL03" makes the record a copy of dblp's.
void record_set_citation_key(Record *record, Text key);
// Settles the type of a thesis by what its source calls it, that of a preprint by its venue, and
// that of a conference's volume by its dblp key.
void record_refine_type(Record *record, Text genre);
