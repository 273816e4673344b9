// The triples that matter, in a compact form. A fragment is what one chunk says of one node; a
// block is a chunk's fragments, written to the log together.
#pragma once

#include "indexer/format/fingerprint.h"
#include "indexer/read/chunk.h"
#include "indexer/read/rdf/mapping.h"
#include "indexer/read/rdf/partitions.h"
#include "indexer/read/rdf/triple.h"

typedef enum {
  // Literals, in the order in which their languages are preferred.
  VALUE_PLAIN,
  VALUE_ENGLISH,
  VALUE_FOREIGN,
  VALUE_IRI,
  VALUE_BLANK,  // a BlankReference
  VALUE_SYMBOL, // a Symbol
} ValueKind;

typedef struct __attribute__((packed)) {
  NodeId id;
  uint32_t file;
} BlankReference;

// Stored as the predicate, the kind and the sized value. A member's value starts with its rank as
// a varint.
typedef struct {
  Text value;
  Symbol predicate;
  uint8_t kind;
} Fact;

enum { MIN_FACT_BYTES = sizeof(Symbol) + 2 };

// Facts are this process's own writing, so they are not checked.
static inline Fact take_fact(Text *facts) {
  Fact fact = {.kind = (uint8_t)facts->data[sizeof(Symbol)]};
  memcpy(&fact.predicate, facts->data, sizeof(Symbol));
  Text rest = {facts->data + sizeof(Symbol) + 1, facts->size - sizeof(Symbol) - 1};
  size_t size = take_varint(&rest);
  fact.value = (Text){rest.data, size};
  *facts = (Text){rest.data + size, rest.size - size};
  return fact;
}

static inline Symbol fact_symbol(Fact fact) {
  Symbol symbol;
  take_into(&fact.value, &symbol, sizeof symbol);
  return symbol;
}

static inline BlankReference fact_reference(Fact fact) {
  BlankReference reference;
  take_into(&fact.value, &reference, sizeof reference);
  return reference;
}

// Takes a member's rank off its value. It is 0 for other facts.
static inline uint32_t fact_take_rank(Fact *fact) {
  return fact->predicate == SYMBOL_MEMBER ? (uint32_t)take_varint(&fact->value) : 0;
}

typedef struct {
  NodeId id;
  ChunkId chunk;           // of its first part, if it was merged
  uint32_t stanza;         // likewise; from 1 in the chunk
  Fingerprint fingerprint; // of that stanza, if nothing else says anything of the node
  bool is_candidate;       // It may be a publication or a profile.
  Text iri, facts;
} Fragment;

bool fragment_write(const Fragment *fragment, Buffer *out, Error *error);
Fragment take_fragment(Text *block);

typedef struct {
  uint64_t offset;
  uint32_t size;
  ChunkId chunk; // Merged fragments have a block of their own, which has no chunk.
  bool has_candidates;
} Block;

// Takes the next fragment off the rest of a block that is in the log.
Place take_placed_fragment(Text *rest, const Block *block, Fragment *fragment);

// What stands in `places` for a node of a stanza that was skipped.
typedef struct {
  uint32_t doc, file;
  bool is_drawn_on; // The doc's record may depend on what is said of the node.
} SkipMark;

// Its top bit tells it from a place.
static inline uint64_t skip_mark(SkipMark mark) {
  return UINT64_C(1) << 63 | (uint64_t)mark.is_drawn_on << 62 | (uint64_t)mark.file << 32 |
         mark.doc;
}

static inline bool is_skip_mark(uint64_t packed) {
  return packed >> 63;
}

static inline SkipMark skip_mark_in(uint64_t packed) {
  return (SkipMark){(uint32_t)packed, (uint32_t)(packed << 2 >> 34), packed >> 62 & 1};
}

// The subject of a file's first or last statement that matters.
typedef struct {
  NodeId node;
  uint64_t said[16]; // a filter: bit (symbol % 1024) of each of its predicates and classes there
} FileEnd;

typedef struct {
  bool is_lines; // N-Triples or N-Quads
  _Atomic bool is_self_contained;
  FileEnd first, last;
} FileFacts;

typedef struct {
  Spill log;
  pthread_mutex_t lock;
  VECTOR(Block) blocks;
  Partitions places; // node -> the place of a fragment, or a SkipMark
  _Atomic bool has_skipped;
  FileFacts *files;
  uint32_t file_count;
} Facts;

bool facts_open(Facts *facts, const char *directory, unsigned workers, uint32_t file_count,
                Error *error);
static inline bool ends_file(const Facts *facts, const Fragment *fragment) {
  return facts->files[fragment->chunk.file].last.node == fragment->id;
}

// Replaces `bytes` with the block's.
bool block_load(const Facts *facts, const Block *block, Buffer *bytes, Error *error);
// Appends `bytes` to the log, and completes and lists the block.
bool facts_add_block(Facts *facts, Text bytes, Block *block, Error *error);
void facts_close(Facts *facts);
