#include "indexer/read/recall.h"

#include "indexer/base/bitset.h"

#include <fcntl.h>
#include <libxml/parser.h>
#include <time.h>
#include <unistd.h>
#include <utf8proc.h>

// Any other build of pubdex may read a stanza in another way, and so may other tables of characters
// and entities.
static uint64_t program_hash(void) {
  uint64_t hash = text_hash(text_of(utf8proc_version()), text_hash(text_of(xmlParserVersion), 0));
  char page[1 << 16];
  int fd = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  ssize_t got;
  while ((got = read(fd, page, sizeof page)) > 0)
    hash = long_text_hash((Text){page, (size_t)got}, hash);
  close(fd);
  return got ? hash + (uint64_t)time(NULL) : hash; // A program that is unknown equals no other.
}

void recall_start(Recall *recall, const Index *old, const Mapping *mapping, const char *source) {
  *recall = (Recall){text_hash(text_of(source), program_hash() ^ mapping->digest)};
  if (old && old->sections[SECTION_FINGERPRINTS].size) {
    recall->index = old;
    recall->disputed = NEW(_Atomic uint64_t, old->blocks);
  }
}

void recall_free(Recall *recall) {
  free((void *)recall->disputed);
}

void recall_prefetch(const Recall *recall, Text key) {
  if (recall->index && key.size)
    id_table_prefetch(&recall->index->by_key, text_hash(key, 0));
}

uint32_t recall_find(const Recall *recall, Text key, Fingerprint fingerprint, Ids *found) {
  const Index *index = recall->index;
  if (!index || !fingerprint)
    return NO_ID;
  id_table_find(&index->by_key, text_hash(key, 0), index->counts.docs, found);
  EACH (doc, *found)
    if (fingerprint_at(index->sections[SECTION_FINGERPRINTS], *doc) == fingerprint &&
        bitset_has(index->stored, *doc) && !(recall->disputed[*doc / 64] >> (*doc % 64) & 1))
      return *doc;
  return NO_ID;
}

void recall_dispute(Recall *recall, uint32_t doc) {
  recall->has_disputes = true;
  if (doc != NO_ID)
    recall->disputed[doc / 64] |= UINT64_C(1) << (doc % 64);
  else
    for (size_t block = 0; block < recall->index->blocks; block++)
      recall->disputed[block] = UINT64_MAX;
}

bool recall_needs_rereading(Recall *recall) {
  if (!recall->has_disputes)
    return false;
  recall->has_disputes = false;
  // A stanza that is parsed after all may lead to others, and those to more.
  if (++recall->rereadings > 1)
    recall->index = NULL;
  return true;
}
