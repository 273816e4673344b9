#include "search/match/volume_docs.h"

#include "indexer/base/cpu.h"

// From this many docs in a block, a plain loop over all 64 is quicker than picking them out.
enum { BUSY_BLOCK = 24 };

// For many docs, each volume is decided once.
PER_CPU static void add_decided(const Index *index, const bool *decided, const DocSet *within,
                                DocSet *out) {
  const uint32_t last = (uint32_t)index->volumes.count - 1;
  EACH_BIT (block, within->used, (uint32_t)index->blocks) {
    uint64_t members = within->bits[block], found = 0;
    if (__builtin_popcountll(members) >= BUSY_BLOCK && block + 1 < index->blocks) {
      const uint32_t *volumes = index->doc_volumes + (size_t)block * 64;
#pragma GCC unroll 64
      for (unsigned i = 0; i < 64; i++)
        found |= (uint64_t)decided[MIN(volumes[i], last)] << i;
    } else {
      for (uint64_t bits = members; bits; bits &= bits - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        found |= (uint64_t)decided[index_volume_id(index, block * 64 + bit)] << bit;
      }
    }
    doc_set_add_block(out, block, found & members);
  }
}

// In batches, so that the cache misses of docs that are far apart overlap.
static void add_one_by_one(const Index *index, const Atom *atom, const DocSet *within,
                           DocSet *out) {
  enum { BATCH = 256 };
  uint32_t docs[BATCH], volumes[BATCH], next = 0;
  for (size_t count; (count = doc_set_list(within, &next, within->end, docs, BATCH));) {
    for (size_t i = 0; i < count; i++)
      volumes[i] = index_volume_id(index, docs[i]);
    for (size_t i = 0; i < count; i++)
      doc_set_add_block(out, docs[i] / 64,
                        (uint64_t)atom_has_volume(index, atom, volumes[i]) << docs[i] % 64);
  }
}

void volume_docs_add(const Index *index, const Atom *atom, const DocSet *within, DocSet *out) {
  if (within->count <= index->volumes.count) {
    add_one_by_one(index, atom, within, out);
    return;
  }
  bool *decided = NEW(bool, index->volumes.count), all = true;
  for (uint32_t volume = 0; volume < index->volumes.count; volume++)
    all &= decided[volume] = atom_has_volume(index, atom, volume);
  if (all)
    doc_set_add_common(out, within, within->bits);
  else
    add_decided(index, decided, within, out);
  free(decided);
}
