#include "indexer/read/complete.h"

// dblp's keys start with their stream, which older dumps and L3S do not state.
static Text stream_in_key(Text key) {
  size_t last = text_after_last(key, '/').size;
  bool has_stream = (text_starts(key, TEXT("conf/")) || text_starts(key, TEXT("journals/"))) &&
                    text_count(key, '/') == 2;
  return has_stream ? text_head(key, key.size - last - 1) : NO_TEXT;
}

void record_complete(Record *record) {
  if (!record->fields[FIELD_STREAM].size)
    record->fields[FIELD_STREAM] = stream_in_key(record->fields[FIELD_KEY]);
}

bool profile_is_worth_keeping(const Record *profile) {
  return profile->people.count > 1 || profile->fields[FIELD_URL].size ||
         profile->fields[FIELD_AFFILIATIONS].size ||
         (profile->people.count && person_detail(profile->people.items, DETAIL_ORCID).size);
}
