// serd, with its traps closed: a passage of text in memory -> triples in a sink.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/rdf/prefixes.h"
#include "indexer/read/rdf/triple.h"

#include <serd/serd.h>

// serd renames labels like its own, b1, b2..., so this letter goes before each of ours.
enum { LABEL_GUARD = 'x' };

typedef struct {
  Text before, text, after;
  ARRAY(uint32_t) labels; // ascending positions in `text` that get a LABEL_GUARD...
  uint32_t label_base;    // ...once this is subtracted

  Texts unwanted; // ascending parts of `text` that are left out; borrowed
} Passage;

// It reads TriG, which contains Turtle and N-Triples. serd's N-Quads reader is never used: from
// version 0.32.4 on, a stray token makes that loop for ever.
typedef struct {
  TripleSink *sink;
  Prefixes *prefixes; // borrowed; directives change them. Without them, IRIs must be absolute.
  // Results of the last passage:
  size_t statements;
  Problem problem;
  bool passed_limit; // of the prefixes
  TermKind first_subject_kind;
  Buffer first_subject; // empty if no triple was read
  // Private:
  Passage passage;
  bool failed;
  size_t position;
  SerdReader *serd;
  TermKind last_subject_kind;
  Buffer last_subject; // that the sink got
  Buffer expanded[3];
} PassageReader;

// On an error, the sink gets none of the passage's triples.
bool passage_read(PassageReader *reader, Passage passage);
void passage_reader_free(PassageReader *reader);
// Tells the sink whose statement the last passage lost. False if that cannot be made out.
bool passage_report_loss(PassageReader *reader, Text statement);

// dblp has DOIs with \u003C in their IRIs, which serd refuses. This rewrites such escapes of "<",
// ">" and the space as %3C, %3E and %20. `end` is the IRI's closing bracket; spaces fill the gap.
void iri_mend_escapes(char *start, char *end);
// Makes a problem fatal if its cause is that the text is in another encoding.
void problem_blame_encoding(Problem *problem, Text text);
