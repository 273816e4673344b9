#include "indexer/read/rdf/choice.h"

#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"

Text lasting_iri(Value value) {
  Text iri = value.text;
  return value.kind == VALUE_IRI && !text_skip(&iri, TEXT("file:")) ? value.text : NO_TEXT;
}

Text name_in_iri(Assembly *assembly, Text iri) {
  EACH (naming, assembly->graph.mapping->naming_iris) {
    if (!text_skip(&iri, naming->start))
      continue;
    Text name = arena_copy(&assembly->record.arena, percent_decode(iri, &assembly->record.arena));
    for (char *c = (char *)name.data; c < text_end(name); c++)
      *c = (char)(*c == '_' ? ' ' : naming->is_acronym ? to_upper(*c) : *c);
    return name;
  }
  return NO_TEXT;
}

Text value_label(Assembly *assembly, Value value) {
  if (is_literal(&value)) {
    Text text = join_lines(value.text, &assembly->record.arena), rest = text;
    return is_web_url(text) || text_skip(&rest, TEXT("file:")) ? NO_TEXT : text;
  }
  Choice label = choose(assembly, value, ROLE_LABEL);
  return label.rule ? label.text : name_in_iri(assembly, value.text);
}

// "journals/tcc" from "https://dblp.org/streams/journals/tcc".
static Text dblp_path(Text url, Text folder, Arena *arena) {
  Text path = text_from(url, text_find(url, folder) + folder.size);
  text_drop(&path, TEXT(".html"));
  return percent_decode(path, arena);
}

static Text convert(Assembly *assembly, Value value, int role) {
  Arena *arena = &assembly->record.arena;
  switch (role) {
  case FIELD_DOI:
  case ROLE_SOLE_DOI:
    return doi_stated(value.text, arena);
  case FIELD_URL:
    return is_web_url(text_trim(value.text)) ? text_trim(value.text) : NO_TEXT;
  case FIELD_ISBN:
    return isbn_parse(text_trim(value.text));
  case FIELD_PART_OF:
    return dblp_key_in_url(value.text, arena);
  case FIELD_STREAM:
    return dblp_path(value.text, TEXT("/streams/"), arena);
  case FIELD_TOC:
    return dblp_path(value.text, TEXT("/db/"), arena);
  case FIELD_VENUE:
  case FIELD_PUBLISHER:
  case FIELD_SCHOOL:
  case FIELD_SERIES:
    return value_label(assembly, value);
  case ROLE_YEAR:
    return date_year(is_literal(&value) ? value.text : text_after_last(value.text, '/'));
  case FIELD_MONTH:
    return is_literal(&value) ? month_parse(value.text) : NO_TEXT;
  default:
    return is_literal(&value) ? join_lines(value.text, arena) : NO_TEXT;
  }
}

// Of a record's several DOIs or streams, the one that its page or its key has too.
static bool agrees(const Record *record, Text text, int role) {
  Text url = record->fields[FIELD_URL];
  if (role == FIELD_DOI)
    return url.size > text.size && text_equal_caseless(text_from(url, url.size - text.size), text);
  return role == FIELD_STREAM && text_starts(record->fields[FIELD_KEY], text);
}

Choice choose_among(Assembly *assembly, Values values, int role) {
  Choice best = {0};
  uint64_t best_order = UINT64_MAX;
  bool several = false;
  for (size_t i = values.start; i < values.end; i++) {
    Value value = assembly->graph.stack.items[i];
    Text text = convert(assembly, value, role);
    if (!text.size)
      continue;
    several |= best.text.size && !text_equal_caseless(text, best.text);
    uint64_t order = (uint64_t)value.rank << 8 |
                     (uint64_t)!agrees(&assembly->record, text, role) << 4 | value.kind;
    int tie = order == best_order ? text_compare(text, best.text) : 0;
    if (order < best_order || tie < 0 ||
        (order == best_order && !tie && text_compare(value.text, best.original) < 0)) {
      best = (Choice){.text = text, .original = value.text};
      best_order = order;
    }
  }
  assembly->graph.stack.count = values.start;
  return role == ROLE_SOLE_DOI && several ? (Choice){0} : best;
}

Choice choose(Assembly *assembly, Value from, int role) {
  const Node *node = graph_node(&assembly->graph, &from);
  EACH (rule, assembly->graph.mapping->rules[role]) {
    if (!graph_may_apply(node, rule))
      continue;
    Choice choice = choose_among(assembly, graph_apply(&assembly->graph, from, rule), role);
    choice.rule = rule;
    if (choice.text.size)
      return choice;
  }
  return (Choice){NO_TEXT, NO_TEXT, NULL};
}
