// Divides a chunk into stanzas (see recall.h): in N-Triples, a dblp record's lines with those of
// the blank nodes among them; in Turtle, its statement. What lies between two of them is one more.
#pragma once

#include "indexer/format/fingerprint.h"
#include "indexer/read/chunk.h"
#include "indexer/read/rdf/node_map.h"
#include "indexer/read/rdf/outline.h"
#include "indexer/read/rdf/triple.h"

typedef struct {
  Text text;
  Text subject, key; // the record's IRI, and the dblp key in that
  // Whoever finds that the stanza is not plain, or says something of other nodes, sets it to 0.
  Fingerprint fingerprint;
  uint32_t lines;                  // of N-Triples
  uint32_t first_label, end_label; // in `labels`
  bool is_skipped;
} Stanza;

// A labelled blank node of one stanza.
typedef struct {
  NodeId node;
  Text predicate; // by which the record refers to it, if it does
  bool has_other_referrers;
} StanzaLabel;

typedef struct {
  uint64_t seed; // of the fingerprints
  VECTOR(Stanza) list;
  VECTOR(StanzaLabel) labels;
  Ids line_ends; // of N-Triples
  // Private:
  NodeMap label_numbers;
  Buffer unlabelled;
  Ids label_uses;
  Arena keys;
} Stanzas;

// Where the last stanza of these whole lines starts, or their size if they have only one.
size_t stanzas_last_start(Text lines);
// The text must be followed by CHUNK_SLACK zeros.
void stanzas_of_lines(Stanzas *stanzas, Text text);
// The stanza that a statement without labels would be.
Stanza stanza_of_statement(Stanzas *stanzas, Text statement, const Prefixes *prefixes);
void stanzas_of_turtle(Stanzas *stanzas, Text text, const Outline *outline);
void stanzas_free(Stanzas *stanzas);
