// How each file of lines uses each label: the evidence by which scopes.c tells a split dump from
// files that only happen to use the same labels.
#pragma once

#include "indexer/read/rdf/facts.h"

enum { CLAIM_NAMES = 2 };

typedef struct {
  uint32_t file;
  bool is_described;
  bool is_followed; // A path of the mapping leads to it.
  bool is_anchored; // It has a title, or some other statement refers to it.
  // A byte for a property such as foaf:name, above a hash of its value; 0 where unused.
  uint32_t names[CLAIM_NAMES];
} Claim;

// Lists node -> packed claim, for labels, and for IRIs too if `with_iris` is set.
bool claims_list(Partitions *claims, const Facts *facts, const Mapping *mapping, bool with_iris,
                 Error *error);
// Takes all that one file claims off the sorted pairs of one node.
Claim take_claim(const Pair **pairs, const Pair *end);

// Whether the file lacks the node's description, or anything that refers to it.
static inline bool claim_is_open(const Claim *claim) {
  return claim->is_described ? !claim->is_followed && !claim->is_anchored
                             : claim->is_followed || !claim->is_anchored;
}

// Whether they give the node different names.
bool claims_differ(const Claim *a, const Claim *b);
