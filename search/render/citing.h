// A record's parts in the shape that citation formats share.
#pragma once

#include "indexer/format/record.h"

typedef struct {
  Text whole;                 // without dblp's homonym number
  Text given, family, suffix; // With no given name, it is cited whole.
  bool is_stated;             // The source says how it splits, or that it is an organization's.
} CitedName;

CitedName cited_name(const Person *person);
// Appends the keywords with commas between them, or semicolons if one of them has a comma.
void keywords_join(const Record *record, Buffer *out);
