#include "search/handles.h"

Pubdex *pubdex_open(const char *path, Error *error) {
  Index *index = index_open(path, error);
  if (!index)
    return NULL;
  Pubdex *pubdex = NEW(Pubdex, 1);
  *pubdex = (Pubdex){.whole = index, .index = index};
  return pubdex;
}

void pubdex_close(Pubdex *pubdex) {
  if (!pubdex)
    return;
  restriction_free(pubdex->restriction);
  index_close(pubdex->whole);
  free(pubdex);
}

bool pubdex_verify(const Pubdex *pubdex, Error *error) {
  return pubdex->whole->was_verified || index_verify(pubdex->whole, error);
}

bool pubdex_verify_again(const Pubdex *pubdex, Error *error) {
  return index_verify(pubdex->whole, error);
}

bool pubdex_is_intact(const Pubdex *pubdex, Error *error) {
  return index_is_intact(pubdex->whole, error);
}

int pubdex_fd(const Pubdex *pubdex) {
  return pubdex->whole->mapped.fd;
}

PubdexInfo pubdex_info(const Pubdex *pubdex) {
  const Index *whole = pubdex->whole;
  return (PubdexInfo){.path = whole->path,
                      .records = pubdex->index->counts.records,
                      .hidden = whole->counts.hidden,
                      .dead = whole->counts.dead,
                      .bytes = whole->file.size,
                      .format_version = whole->footer.version,
                      .updated = whole->counts.updated,
                      .has_citations = whole->citations.count};
}
