#include "indexer/read/rdf/census.h"

#include "indexer/base/commonest.h"

enum { LISTED = 10 };

static void count(IriCounts *counts, Text iri) {
  uint32_t id = catalog_intern(&counts->iris, text_clip(iri, 100));
  if (id == counts->counts.count)
    PUSH(counts->counts, 0);
  counts->counts.items[id]++;
}

void census_count(Census *census, Text predicate, Text object) {
  if (text_equal(predicate, TEXT(RDF_NAMESPACE "type")))
    count(&census->classes, object);
  else
    count(&census->properties, predicate);
}

static void describe(const IriCounts *counts, const char *heading, size_t most, Buffer *out) {
  Counted top[LISTED] = {{0}};
  List iris = catalog_list(&counts->iris);
  for (uint32_t id = 0; id < iris.count; id++)
    commonest_offer(top, most, (Counted){id, counts->counts.items[id]}, &iris);
  if (top[0].count)
    buffer_printf(out, "\nThe commonest %s at its start:", heading);
  for (size_t i = 0; i < most && top[i].count; i++)
    buffer_printf(out, "\n%7u <%.*s>", top[i].count, TEXT_ARGS(list_key(&iris, top[i].id)));
}

void census_describe(const Census *census, Buffer *out) {
  describe(&census->classes, "classes", LISTED / 2, out);
  describe(&census->properties, "properties", LISTED, out);
}

void census_free(Census *census) {
  catalog_free(&census->classes.iris);
  catalog_free(&census->properties.iris);
  free(census->classes.counts.items);
  free(census->properties.counts.items);
}
