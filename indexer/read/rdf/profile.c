#include "indexer/read/rdf/profile.h"

#include "indexer/read/fields.h"

static bool describes_person(const Mapping *mapping, const Node *node) {
  for (size_t i = 0; i < node->fact_count; i++) {
    const SymbolInfo *use = &mapping->symbols.items[node->facts[i].predicate];
    if (use->is_alias || use->is_about_person)
      return true;
  }
  return false;
}

bool assemble_profile(Assembly *assembly, Value root) {
  Record *record = &assembly->record;
  Text *fields = record->fields;
  record_clear(record);
  record->is_profile = true;
  const Node *node = graph_node(&assembly->graph, &root);
  if (!node || !describes_person(assembly->graph.mapping, node))
    return false;
  Text iri = fields[FIELD_IRI] = lasting_iri(root);
  fields[FIELD_TITLE] = choose(assembly, root, ROLE_NAME).text;
  if (!iri.size || !fields[FIELD_TITLE].size)
    return false;
  fields[FIELD_URL] = choose(assembly, root, ROLE_HOMEPAGE).text;

  Texts *texts = &assembly->texts;
  texts->count = 0;
  PUSH(*texts, fields[FIELD_TITLE]);
  gather(assembly, root, ROLE_ALIAS, texts);
  EACH (name, *texts)
    PUSH(record->people, (Person){*name, iri, NO_TEXT});
  person_add_detail(record->people.items, DETAIL_ORCID, choose(assembly, root, ROLE_ORCID).text,
                    &record->arena);

  texts->count = 0;
  PUSH(*texts, choose(assembly, root, FIELD_AFFILIATIONS).text);
  gather(assembly, root, FIELD_AFFILIATIONS, texts);
  Buffer lines = {0};
  EACH (affiliation, *texts)
    lines_add(&lines, *affiliation);
  record_take_lines(record, FIELD_AFFILIATIONS, &lines);
  return true;
}
