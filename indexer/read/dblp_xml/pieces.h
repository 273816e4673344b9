// Cuts dblp's XML between records, and gives each piece what it lacks to be a document.
#pragma once

#include "indexer/base/buffer.h"

// Whether the start of a file is that of dblp.xml, of a part of it, or of a person's export.
bool dblp_xml_starts(Text head);

typedef struct {
  Text opening; // the file's XML declaration and its root's start tag, on one line
  Text closing; // the root's end tag
} DblpFrame;

DblpFrame dblp_xml_frame(Text head, Arena *arena);
// The size up to the end of the last record, or 0.
size_t dblp_xml_whole_size(Text text);
// Whether it has a comment, a CDATA section or an instruction, in which tags are only text.
bool dblp_xml_has_opaque(Text text);
// Takes the record that a text without those starts with, and finds its key, if it is plain to see
// where the record ends. Else returns nothing. The text must be followed by CHUNK_SLACK zeros.
Text dblp_xml_take_record(Text *text, Text *key);
