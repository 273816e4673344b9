// serd, with its traps closed: text in memory -> triples in a sink.
#pragma once

#include "indexer/read/rdf/chunk.h"
#include "indexer/read/rdf/triple.h"

// serd renames Turtle labels like its own, b1, b2..., so this letter goes before each of ours.
enum { LABEL_GUARD = 'x' };

typedef struct {
  Text before, text, after;
  ARRAY(uint32_t) labels; // ascending positions in `text` that get a LABEL_GUARD...
  uint32_t label_base;    // ...once this is subtracted

  Texts unwanted; // ascending parts of `text` that are left out; borrowed
} Passage;

typedef struct {
  TripleSink *sink;
  SerdSyntax syntax;
  SerdEnv *env; // borrowed; directives change it
  // Results of the last passage:
  size_t statements;
  Problem problem;
  TermKind first_subject_kind;
  Buffer first_subject; // empty if no triple was read
  // Private:
  Passage passage;
  bool failed;
  size_t position;
  SerdReader *reader;
  Buffer expanded[3];
} Parser;

// Parses a passage. On an error, the sink gets none of its triples.
bool parser_read(Parser *parser, Passage passage);
void parser_free(Parser *parser);

// Notes the last passage's error, at `line`, and tells the sink whose statement was lost.
void parser_skip(Parser *parser, Text statement, uint64_t line, bool cut_off, Outcome *outcome);
