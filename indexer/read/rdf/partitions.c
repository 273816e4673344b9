#include "indexer/read/rdf/partitions.h"

bool partitions_open(Partitions *partitions, const char *directory, unsigned workers,
                     Error *error) {
  *partitions = (Partitions){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .unspilled = allocate(workers, sizeof *partitions->unspilled),
                             .workers = workers};
  return spill_open(&partitions->spill, directory, error);
}

bool partitions_add(Partitions *partitions, unsigned worker, Pair pair, Error *error) {
  size_t partition = partition_of(pair.key);
  Pairs *page = &partitions->unspilled[worker][partition];
  PUSH(*page, pair);
  if (page->count < PAGE_PAIRS)
    return true;
  uint64_t offset;
  if (!spill_write(&partitions->spill, BYTES_IN(*page), &offset, error))
    return false;
  page->count = 0;
  pthread_mutex_lock(&partitions->lock);
  PUSH(partitions->pages[partition], offset);
  pthread_mutex_unlock(&partitions->lock);
  return true;
}

bool partitions_load(const Partitions *partitions, size_t partition, Pairs *pairs, Error *error) {
  RESERVE(*pairs, partitions->pages[partition].count * PAGE_PAIRS);
  EACH (offset, partitions->pages[partition]) {
    if (!spill_read(&partitions->spill, *offset, PAGE_PAIRS * sizeof(Pair),
                    pairs->items + pairs->count, error))
      return false;
    pairs->count += PAGE_PAIRS;
  }
  for (unsigned worker = 0; worker < partitions->workers; worker++)
    EACH (pair, partitions->unspilled[worker][partition])
      PUSH(*pairs, *pair);
  pairs_sort(pairs->items, pairs->count);
  return true;
}

bool partitions_replace(Partitions *partitions, size_t partition, const Pairs *pairs,
                        Error *error) {
  Text rest = BYTES_IN(*pairs);
  for (size_t page = 0; rest.size; page++) {
    Text bytes = take_bytes(&rest, PAGE_PAIRS * sizeof(Pair));
    uint64_t offset;
    if (page < partitions->pages[partition].count) {
      if (!file_write_at(partitions->spill.fd, bytes, partitions->pages[partition].items[page]))
        return FAIL(error, "cannot write a scratch file in %s: %m", partitions->spill.directory);
    } else if (spill_write(&partitions->spill, bytes, &offset, error)) {
      PUSH(partitions->pages[partition], offset);
    } else {
      return false;
    }
  }
  return true;
}

bool partitions_read(const Partitions *partitions, size_t partition, size_t first, size_t count,
                     Pair *pairs, Error *error) {
  uint64_t page = partitions->pages[partition].items[first / PAGE_PAIRS];
  return spill_read(&partitions->spill, page + first % PAGE_PAIRS * sizeof *pairs,
                    count * sizeof *pairs, pairs, error);
}

void partitions_close(Partitions *partitions) {
  spill_close(&partitions->spill);
  for (size_t partition = 0; partition < PARTITIONS; partition++) {
    free(partitions->pages[partition].items);
    for (unsigned worker = 0; worker < partitions->workers; worker++)
      free(partitions->unspilled[worker][partition].items);
  }
  free(partitions->unspilled);
  *partitions = (Partitions){0};
}
