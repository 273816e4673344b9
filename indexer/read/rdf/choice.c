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
    Text listed = name_in_dblp_path(iri, &assembly->record.arena);
    if (listed.size)
      return listed;
    Text name = arena_copy(&assembly->record.arena, percent_decode(iri, &assembly->record.arena));
    for (char *c = (char *)name.data; c < text_end(name); c++)
      *c = (char)(*c == '_' ? ' ' : naming->is_acronym ? to_upper(*c) : *c);
    return name;
  }
  return NO_TEXT;
}

Text value_label(Assembly *assembly, Value value) {
  if (is_literal(&value)) {
    Text text = markup_to_text(value.text, &assembly->record.arena), rest = text;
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

// "12" from "12", "+12" or "12.0".
static Text count_in(Text text) {
  uint64_t count;
  text = text_trim(text);
  text_skip(&text, TEXT("+"));
  text_drop(&text, TEXT(".0"));
  return text_to_number(text, &count) ? text : NO_TEXT;
}

static Text convert(Assembly *assembly, Value value, int role) {
  Arena *arena = &assembly->record.arena;
  switch (role) {
  case FIELD_DOI:
  case ROLE_SOLE_DOI:
    return doi_stated(value.text, arena);
  case FIELD_ARXIV:
    return arxiv_parse(value.text, arena);
  case ROLE_ORCID: // An ISNI looks the same, but has no hyphens.
    return text_count(value.text, '-') ? orcid_parse(value.text, arena) : NO_TEXT;
  case FIELD_CITATIONS:
    return count_in(value.text);
  case FIELD_TITLE:
  case ROLE_TYPED_TITLE:
  case FIELD_ABSTRACT:
    return is_literal(&value) ? title_clean(value.text, arena) : NO_TEXT;
  case FIELD_URL:
  case ROLE_HOMEPAGE:
    return is_web_url(text_trim(value.text)) ? join_lines(value.text, arena) : NO_TEXT;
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
  case FIELD_AFFILIATIONS:
  case ROLE_GENRE:
    return value_label(assembly, value);
  case ROLE_YEAR:
    return date_year(is_literal(&value) ? value.text : text_after_last(value.text, '/'));
  case FIELD_MONTH:
    return is_literal(&value) ? month_parse(value.text) : NO_TEXT;
  default:
    return is_literal(&value) ? markup_to_text(value.text, arena) : NO_TEXT;
  }
}

// Of a record's several DOIs or streams, the one that its page or its key has too.
static bool agrees(const Record *record, Text text, int role) {
  Text url = record->fields[FIELD_URL];
  if (role == FIELD_DOI)
    return url.size > text.size && text_equal_caseless(text_from(url, url.size - text.size), text);
  Text key = record->fields[FIELD_KEY];
  return role == FIELD_STREAM && text_starts(key, text) && text_at(key, text.size) == '/';
}

// Of equally good values, the least wins; but of counts, which only grow, the greatest.
static int compare_texts(Text a, Text b, int role) {
  if (role != FIELD_CITATIONS)
    return text_compare(a, b);
  return a.size != b.size ? COMPARE(b.size, a.size) : text_compare(b, a);
}

Choice choose_among(Assembly *assembly, Values values, int role) {
  Choice best = {0};
  uint64_t best_order = UINT64_MAX;
  for (size_t i = values.start; i < values.end; i++) {
    Value value = assembly->graph.stack.items[i];
    Text text = convert(assembly, value, role);
    if (!text.size)
      continue;
    bool agreeing = values.end - values.start == 1 || agrees(&assembly->record, text, role);
    uint64_t order = (uint64_t)value.rank << 8 | (uint64_t)!agreeing << 4 |
                     (role == ROLE_SOLE_DOI ? 0 : value.kind);
    int tie = order == best_order ? compare_texts(text, best.text, role) : 0;
    if (order <= best_order)
      best.has_rival =
          order == best_order && (best.has_rival || !text_equal_caseless(text, best.text));
    if (order < best_order || tie < 0 ||
        (order == best_order && !tie && text_compare(value.text, best.original) < 0)) {
      best.text = text;
      best.original = value.text;
      best_order = order;
    }
  }
  assembly->graph.stack.count = values.start;
  return best;
}

// A journal that has several volumes, issues or DOIs does not say which is this article's.
static bool is_undecided(const Choice *choice, int role) {
  return choice->has_rival &&
         (role == ROLE_SOLE_DOI ||
          ((role == FIELD_VOLUME || role == FIELD_NUMBER) && choice->rule->path.count > 1));
}

Choice choose(Assembly *assembly, Value from, int role) {
  const Node *node = graph_node(&assembly->graph, &from);
  if (!graph_may_find(&assembly->graph, node, role))
    return (Choice){NO_TEXT, NO_TEXT, NULL};
  EACH (rule, assembly->graph.mapping->rules[role]) {
    if (!graph_may_apply(node, rule))
      continue;
    Choice choice = choose_among(assembly, graph_apply(&assembly->graph, from, rule), role);
    choice.rule = rule;
    if (choice.text.size && !is_undecided(&choice, role))
      return choice;
  }
  return (Choice){NO_TEXT, NO_TEXT, NULL};
}

void gather(Assembly *assembly, Value from, int role, Texts *texts) {
  Graph *graph = &assembly->graph;
  const Node *node = graph_node(graph, &from);
  EACH (rule, graph->mapping->rules[role]) {
    if (!graph_may_apply(node, rule))
      continue;
    Values values = graph_apply(graph, from, rule);
    for (size_t i = values.start; i < values.end; i++) {
      Text text = convert(assembly, graph->stack.items[i], role);
      if (text.size)
        PUSH(*texts, text);
    }
    graph->stack.count = values.start;
    // The general rules would only find again what dblp states.
    if (texts->count && rule->is_dblps && rule < &LAST(graph->mapping->rules[role]) &&
        !rule[1].is_dblps)
      break;
  }
}
