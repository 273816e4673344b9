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

// The slot for the first eight bytes of a text, or those before its colon.
static size_t short_slot(Text text, uint64_t *name, size_t *size) {
  uint64_t bytes = 0;
  size_t at = 0;
  for (; at < MIN(text.size, sizeof bytes) && text.data[at] != ':'; at++)
    bytes = bytes << 8 | (unsigned char)text.data[at];
  *name = bytes;
  *size = at;
  return bytes * UINT64_C(0x9E3779B97F4A7C15) >> 56;
}

// Joined files define the same few names again and again, so an IRI reuses the old one's room.
static void store(Prefixes *prefixes, Text name, Text iri) {
  uint32_t id = catalog_intern(&prefixes->names, name);
  uint64_t bytes;
  size_t size, slot = short_slot(name, &bytes, &size);
  if (size == name.size)
    prefixes->short_names[slot] = (ShortName){bytes, id + 1};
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
  uint64_t bytes;
  size_t size;
  const ShortName *known = &prefixes->short_names[short_slot(prefixed_name, &bytes, &size)];
  uint32_t id = known->id - 1;
  if (known->name != bytes || id == NO_ID || text_at(prefixed_name, size) != ':') {
    size = text_find(prefixed_name, TEXT(":"));
    id = size < prefixed_name.size ? catalog_find(&prefixes->names, text_head(prefixed_name, size))
                                   : NO_ID;
  }
  if (id == NO_ID)
    return false;
  if (out) {
    buffer_add(out, iri_of(prefixes, id));
    buffer_add(out, text_from(prefixed_name, size + 1));
  }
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
  memcpy(to->short_names, from->short_names, sizeof to->short_names);
  to->digest = from->digest;
}

void prefixes_free(Prefixes *prefixes) {
  buffer_free(&prefixes->base);
  catalog_free(&prefixes->names);
  free(prefixes->places.items);
  buffer_free(&prefixes->iris);
  *prefixes = (Prefixes){0};
}
