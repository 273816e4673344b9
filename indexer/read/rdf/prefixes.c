#include "indexer/read/rdf/prefixes.h"

#include <serd/serd.h>

static void replace_base(Prefixes *prefixes, Text base) {
  prefixes->base.count = 0;
  buffer_add(&prefixes->base, base);
  buffer_string(&prefixes->base);
  prefixes->digest = text_hash(base, prefixes->digest);
}

void prefixes_start(Prefixes *prefixes, const char *base) {
  prefixes_free(prefixes);
  replace_base(prefixes, text_of(base));
}

void prefixes_resolve(const Prefixes *prefixes, const char *iri, Buffer *out) {
  if (serd_uri_string_has_scheme((const uint8_t *)iri)) {
    buffer_add(out, text_of(iri));
    return;
  }
  SerdURI base;
  serd_uri_parse((const uint8_t *)prefixes->base.items, &base);
  SerdNode resolved = serd_node_new_uri_from_string((const uint8_t *)iri, &base, NULL);
  buffer_add(out, (Text){(const char *)resolved.buf, resolved.n_bytes});
  serd_node_free(&resolved);
}

bool prefixes_set_base(Prefixes *prefixes, const char *iri) {
  Buffer base = {0};
  prefixes_resolve(prefixes, iri, &base);
  bool fits = base.count <= MAX_BASE_BYTES;
  if (fits)
    replace_base(prefixes, buffer_text(&base));
  buffer_free(&base);
  return fits;
}

static Text iri_of(const Prefixes *prefixes, uint32_t name) {
  PrefixIri place = prefixes->places.items[name];
  return text_head(text_from(buffer_text(&prefixes->iris), place.start), place.size);
}

// Joined files define the same few names again and again, so an IRI reuses the old one's room.
static void store(Prefixes *prefixes, Text name, Text iri) {
  uint32_t id = catalog_intern(&prefixes->names, name);
  if (id == prefixes->places.count)
    PUSH(prefixes->places, (PrefixIri){0});
  else if (text_equal(iri, iri_of(prefixes, id)))
    return;
  PrefixIri *place = &prefixes->places.items[id];
  if (iri.size > place->room) {
    *place = (PrefixIri){prefixes->iris.count, .room = iri.size};
    buffer_extend(&prefixes->iris, iri.size);
  }
  place->size = iri.size;
  if (iri.size)
    memcpy(prefixes->iris.items + place->start, iri.data, iri.size);
  prefixes->digest = text_hash(iri, text_hash(name, prefixes->digest));
}

bool prefixes_define(Prefixes *prefixes, Text name, const char *iri) {
  Buffer absolute = {0};
  prefixes_resolve(prefixes, iri, &absolute);
  bool fits = prefixes->iris.count + prefixes->names.bytes.count + name.size + absolute.count <=
              MAX_PREFIX_BYTES;
  if (fits)
    store(prefixes, name, buffer_text(&absolute));
  buffer_free(&absolute);
  return fits;
}

bool prefixes_expand(const Prefixes *prefixes, Text prefixed_name, Buffer *out) {
  Text local = prefixed_name, name = text_split(&local, ':');
  uint32_t id = name.size < prefixed_name.size ? catalog_find(&prefixes->names, name) : NO_ID;
  if (id == NO_ID)
    return false;
  buffer_add(out, iri_of(prefixes, id));
  buffer_add(out, local);
  return true;
}

void prefixes_copy(Prefixes *to, const Prefixes *from) {
  if (to->digest == from->digest)
    return;
  prefixes_start(to, from->base.items);
  List names = catalog_list(&from->names);
  catalog_load(&to->names, &names);
  EACH (place, from->places)
    PUSH(to->places, *place);
  buffer_add(&to->iris, buffer_text(&from->iris));
  to->digest = from->digest;
}

void prefixes_free(Prefixes *prefixes) {
  buffer_free(&prefixes->base);
  catalog_free(&prefixes->names);
  free(prefixes->places.items);
  buffer_free(&prefixes->iris);
  *prefixes = (Prefixes){0};
}
