// The stored records. A zstd frame has the own texts of FRAME_DOCS records, each after its size.
// A record's people and what it shares with its volume are numbers that lead to tables.
#pragma once

#include "indexer/format/index.h"

// Frames are stored without zstd's magic number.
enum { FRAME_MAGIC_BYTES = 4 };

// Appends a record's part of a frame, without its size.
void store_frame_text(const Record *record, Buffer *out);

// Reads records on one thread.
typedef struct Store Store;

Store *store_new(const Index *index);
void store_free(Store *store);
// A frame, decompressed. It is valid until the next read.
bool store_read_frame(Store *store, uint32_t frame, Text *text, Error *error);
// Likewise, a doc's part of its frame.
bool store_read_text(Store *store, uint32_t doc, Text *text, Error *error);
// Likewise, its title alone.
bool store_read_title(Store *store, uint32_t doc, Text *title, Error *error);
// The record is the store's, and valid until the next read. NULL if it is damaged.
const Record *store_read(Store *store, uint32_t doc, Error *error);
// The same as its source gave it, without a count from a file of citations.
const Record *store_read_stated(Store *store, uint32_t doc, Error *error);

// Replaces `found` with the docs among `docs` that have this key, DOI, arXiv id or URL, as `kind`
// says. Those whose own key it is come first, and the order is the same in every index.
void store_find_all(Store *store, Field kind, Text value, const uint64_t *docs, Ids *found);
// The first of those, or NO_ID.
uint32_t store_find(Store *store, Field kind, Text value, const uint64_t *docs);
// The doc of the profile of the person with this IRI, or NO_ID.
uint32_t store_find_profile(Store *store, Text person_id);

// A stored text leaves out how a field usually starts, which earlier fields or the volume tell.
Text field_with_usual_start(Record *record, Field field, Text rest);
