// Parses a piece of dblp's XML with libxml2, into the elements of each record.
#pragma once

#include "indexer/read/chunk.h"

typedef enum {
  TAG_AUTHOR,
  TAG_EDITOR,
  TAG_TITLE,
  TAG_PAGES,
  TAG_YEAR,
  TAG_EE,
  TAG_URL,
  TAG_BOOKTITLE,
  TAG_CROSSREF,
  TAG_JOURNAL,
  TAG_VOLUME,
  TAG_NUMBER,
  TAG_MONTH,
  TAG_PUBLISHER,
  TAG_SCHOOL,
  TAG_SERIES,
  TAG_ISBN,
  TAG_NOTE,
  TAG_STREAM,
  TAG_COUNT,
} DblpTag;

// A child of a record. Its text has lost any markup.
typedef struct {
  DblpTag tag;
  Text text;
  Text pid, orcid, type; // attributes
} DblpElement;

typedef struct {
  Text tag, key, publtype;
  VECTOR(DblpElement) elements;
} DblpItem;

// Whether this is the tag of a record, such as "article" or "www".
bool dblp_is_record_tag(Text tag);

// The three texts together make a document. `take` gets each record, which is valid only during the
// call. False if the XML is not well-formed, with the problem filled in. No DTD or external entity
// is loaded: the entities of dblp.dtd are those of HTML, which libxml2 knows.
bool dblp_parse(const Text pieces[3], void (*take)(void *context, const DblpItem *item),
                void *context, Problem *problem);
