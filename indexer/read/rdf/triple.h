// Where the parsers put triples.
#pragma once

#include "indexer/base/text.h"

#define RDF_NAMESPACE "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

typedef enum {
  TERM_IRI,
  TERM_LITERAL,
  TERM_LABELLED,  // a blank node with a label from the input
  TERM_ANONYMOUS, // a blank node whose label means something only until the sink's next `restart`
} TermKind;

typedef struct {
  TermKind kind;
  Text text, language;
} Term;

static inline Text term_iri(const Term *term) {
  return term->kind == TERM_IRI ? term->text : NO_TEXT;
}

// A hash of a node's IRI or label. The lowest bit is set for a labelled blank node.
typedef uint64_t NodeId;

static inline bool is_labelled(NodeId node) {
  return node & 1;
}

static inline NodeId iri_node(Text iri) {
  return text_hash(iri, 0) & ~UINT64_C(1);
}

static inline NodeId labelled_node(Text label) {
  return text_hash(label, 1) | 1;
}

// What a sink makes of a predicate and an object before they are parsed.
typedef struct {
  uint32_t predicate; // 0 drops the triple
  uint32_t object;    // If not 0, the sink needs no more of the object.
} Verdict;

typedef struct TripleSink TripleSink;
struct TripleSink {
  // The subject and the object are empty unless they are IRIs.
  Verdict (*judge)(TripleSink *sink, Text subject, Text predicate, Text object);
  // `subject` is NULL if it is that of the last triple added.
  void (*add)(TripleSink *sink, const Term *subject, Verdict verdict, const Term *object);
  // Keeps or drops what was added since the last of these calls.
  void (*settle)(TripleSink *sink, bool keep);
  void (*restart)(TripleSink *sink);
  // A statement about this node was skipped.
  void (*lose)(TripleSink *sink, const Term *subject);
  // Optional. A triple that was dropped has this label as its object.
  void (*mention)(TripleSink *sink, Text label);
  uint32_t stanza; // The parser keeps it at the index of the one that it reads; see stanzas.h.
};

// For parsing where only the errors matter.
TripleSink sink_that_drops_all(void);
