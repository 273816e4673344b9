// A candidate node -> a record, by the mapping's rules.
#pragma once

#include "indexer/read/rdf/choice.h"

typedef enum {
  NODE_IS_RECORD,
  NODE_IS_OTHER,    // a journal, a person...
  NODE_LACKS_TITLE, // but has a publication's class
  // These have a record with little but a title:
  NODE_LACKS_CLASS,
  NODE_MAY_BE_VENUE, // a book or proceedings, which may be there only for its parts to name
} NodeFinding;

// Fills the assembly's record, if the node is a publication.
NodeFinding assemble_record(Assembly *assembly, Value root);
