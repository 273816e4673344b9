#include "indexer/read/rdf/skipping.h"

// No path leads to a node that only unwanted statements refer to. dblp has such nodes for
// identifiers, which two records with one DOI share.
static bool may_be_drawn_on(const StanzaLabel *label, const Stanza *stanza, TripleSink *sink) {
  return label->has_other_referrers ||
         (label->predicate.size &&
          sink->judge(sink, stanza->subject, label->predicate, NO_TEXT).predicate);
}

static bool mark_nodes(Facts *facts, const Chunk *chunk, TripleSink *sink, const Stanzas *stanzas,
                       const Stanza *stanza, uint32_t doc, Error *error) {
  Pair mark = {iri_node(stanza->subject), skip_mark((SkipMark){doc, chunk->id.file, true})};
  bool marked = partitions_add(&facts->places, chunk->worker, mark, error);
  for (uint32_t i = stanza->first_label; marked && i < stanza->end_label; i++) {
    const StanzaLabel *label = &stanzas->labels.items[i];
    mark = (Pair){label->node,
                  skip_mark((SkipMark){doc, chunk->id.file, may_be_drawn_on(label, stanza, sink)})};
    marked = partitions_add(&facts->places, chunk->worker, mark, error);
  }
  return marked;
}

bool skip_known_stanzas(Reading *reading, Facts *facts, const Chunk *chunk, TripleSink *sink,
                        Stanzas *stanzas, Error *error) {
  // How a file starts and ends shows whether it is a part of a dump, or cut off.
  if (chunk->first || chunk->last)
    return true;
  EACH (stanza, stanzas->list)
    recall_prefetch(reading_options(reading)->recall, stanza->key);
  for (uint32_t i = 0; i < stanzas->list.count; i++) {
    Stanza *stanza = &stanzas->list.items[i];
    uint32_t doc = reading_recall(reading, chunk->worker, stanza->key, stanza->fingerprint);
    if (doc == NO_ID)
      continue;
    stanza->is_skipped = true;
    Provenance provenance = {chunk->id, i + 1, stanza->fingerprint};
    if (!mark_nodes(facts, chunk, sink, stanzas, stanza, doc, error) ||
        !reading_deliver_known(reading, chunk->worker, doc, stanza->key, provenance, error))
      return false;
    facts->has_skipped = true;
  }
  return true;
}
