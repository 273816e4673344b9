#include "indexer/read/rdf/person_name.h"

#include "indexer/read/fields.h"
#include "indexer/text/markup.h"
#include "indexer/text/names.h"

static Text stated_name(Assembly *assembly, Value person) {
  return is_literal(&person) ? markup_to_text(person.text, &assembly->record.arena)
                             : choose(assembly, person, ROLE_NAME).text;
}

Text whole_name(Assembly *assembly, Value person) {
  Text name = stated_name(assembly, person);
  return name.size ? name : name_in_iri(assembly, person.text);
}

static bool is_organization(Graph *graph, Value value) {
  FactRange types = node_facts(graph_node(graph, &value), SYMBOL_TYPE);
  EACH (fact, types)
    if (fact->predicate == SYMBOL_TYPE && fact->kind == VALUE_SYMBOL &&
        graph->mapping->symbols.items[fact_symbol(*fact)].is_organization)
      return true;
  return false;
}

// Zotero has an organization as a person with a family name only.
static bool is_single_field(NameParts parts) {
  name_take_particles(&parts.family);
  return !parts.given.size && text_count(parts.family, ' ');
}

// The whole name may have more than the parts, such as a middle name.
static NameParts with_rest_of_name(NameParts parts, Text name) {
  Text given = name;
  if (text_drop(&given, parts.family) && text_drop(&given, TEXT(" ")) &&
      text_starts(given, parts.given))
    parts.given = given;
  return parts;
}

Person person_at(Assembly *assembly, Value person, Text name) {
  Arena *arena = &assembly->record.arena;
  if (!name.size)
    name = stated_name(assembly, person);
  NameParts parts = {NO_TEXT, choose(assembly, person, ROLE_FAMILY).text, NO_TEXT}, inverted;
  if (parts.family.size || !name.size) {
    parts.given = choose(assembly, person, ROLE_GIVEN).text;
    parts.suffix = choose(assembly, person, ROLE_SUFFIX).text;
  }
  if (!name.size && !parts.family.size)
    name = parts.given.size ? parts.given : name_in_iri(assembly, person.text);
  if (is_organization(&assembly->graph, person) || (!name.size && is_single_field(parts)))
    return person_organization(name.size ? name : name_join(parts, arena), arena);
  if (!name.size)
    return person_from_parts(parts, arena);
  if (text_count(name, ',') && name_parse_inverted(name, &inverted))
    return person_from_parts(inverted, arena);
  parts = with_rest_of_name(parts, name);
  Text details =
      parts.family.size && parts.given.size ? person_from_parts(parts, arena).details : NO_TEXT;
  return (Person){name, NO_TEXT, details};
}
