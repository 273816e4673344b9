#include "indexer/read/rdf/assemble.h"

#include "indexer/read/rdf/people.h"
#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"

// The class that decides the type, or NULL.
static const SymbolInfo *deciding_class(Graph *graph, Value root) {
  const SymbolInfo *best = NULL;
  const Node *node = graph_node(graph, &root);
  EACH (rule, graph->mapping->rules[ROLE_TYPE]) {
    if (!graph_may_apply(node, rule))
      continue;
    Values values = graph_apply(graph, root, rule);
    for (size_t i = values.start; i < values.end; i++) {
      const SymbolInfo *class = &graph->mapping->symbols.items[graph->stack.items[i].symbol];
      if (class->class_order && (!best || class->class_order < best->class_order))
        best = class;
    }
    graph->stack.count = values.start;
  }
  return best;
}

static int by_text(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

static Text keywords(Assembly *assembly, Value root) {
  Graph *graph = &assembly->graph;
  const Node *node = graph_node(graph, &root);
  Texts found = {0};
  EACH (rule, graph->mapping->rules[FIELD_KEYWORDS]) {
    if (found.count || !graph_may_apply(node, rule))
      continue;
    for (Values values = graph_open_lists(graph, graph_apply(graph, root, rule));
         values.start < values.end; values.start++) {
      Text keyword = value_label(assembly, graph->stack.items[values.start]);
      if (keyword.size)
        PUSH(found, keyword);
    }
  }
  if (!found.count)
    return NO_TEXT;
  SORT(found, by_text);
  Buffer lines = {0};
  for (size_t i = 0; i < found.count; i++)
    if (!i || !text_equal(found.items[i], found.items[i - 1]))
      buffer_printf(&lines, "%s%.*s", i ? "\n" : "", TEXT_ARGS(found.items[i]));
  Text joined = arena_copy(&assembly->record.arena, buffer_text(&lines));
  buffer_free(&lines);
  free(found.items);
  return joined;
}

static void fill_fields(Assembly *assembly, Value root) {
  static const Field chosen[] = {FIELD_URL,    FIELD_DOI,    FIELD_VENUE,  FIELD_PAGES,
                                 FIELD_VOLUME, FIELD_NUMBER, FIELD_MONTH,  FIELD_PUBLISHER,
                                 FIELD_SCHOOL, FIELD_SERIES, FIELD_ISBN,   FIELD_ABSTRACT,
                                 FIELD_STREAM, FIELD_TOC,    FIELD_PART_OF};
  Record *record = &assembly->record;
  Text *fields = record->fields;
  for (size_t i = 0; i < COUNT(chosen); i++)
    fields[chosen[i]] = choose(assembly, root, (int)chosen[i]).text;
  fields[FIELD_KEYWORDS] = keywords(assembly, root);
  Choice date = choose(assembly, root, ROLE_YEAR);
  uint64_t year = 0;
  text_to_number(date.text, &year);
  record->year = (unsigned)year;
  if (!fields[FIELD_MONTH].size)
    fields[FIELD_MONTH] = date_month(date.original);
  if (!fields[FIELD_DOI].size)
    fields[FIELD_DOI] = choose(assembly, root, ROLE_SOLE_DOI).text;
  if (!fields[FIELD_PAGES].size) {
    Text first = choose(assembly, root, ROLE_FIRST_PAGE).text,
         last = choose(assembly, root, ROLE_LAST_PAGE).text;
    fields[FIELD_PAGES] =
        text_equal(first, last) ? first : arena_join_with(&record->arena, first, "-", last);
  }
  // L3S has a resolver's URL that leads nowhere beside the right one.
  if (fields[FIELD_DOI].size &&
      (!fields[FIELD_URL].size || text_contains(fields[FIELD_URL], TEXT("doi.org%2F"))))
    fields[FIELD_URL] = doi_url(fields[FIELD_DOI], &record->arena);
  if (text_equal(fields[FIELD_SERIES], fields[FIELD_VENUE]) && record->authority != AUTHORITY_DBLP)
    fields[FIELD_SERIES] = NO_TEXT;
}

// A title alone makes no publication of a node without a class, nor of a book that is only named
// as the venue of its chapters.
static bool is_described(const Record *record, bool has_class) {
  bool is_container = record->type == TYPE_BOOK || record->type == TYPE_PROCEEDINGS;
  if (record->authority || record->people.count || record->fields[FIELD_DOI].size ||
      (has_class && !is_container))
    return true;
  return record->year &&
         (has_class || record->fields[FIELD_VENUE].size || record->fields[FIELD_PUBLISHER].size);
}

bool assemble_record(Assembly *assembly, Value root) {
  Record *record = &assembly->record;
  record_clear(record);
  const SymbolInfo *class = deciding_class(&assembly->graph, root);
  if (class && class->type == NOT_A_PUBLICATION)
    return false;
  Choice title = choose(assembly, root, FIELD_TITLE);
  if (!title.rule && class)
    title = choose(assembly, root, ROLE_TYPED_TITLE);
  if (!title.rule)
    return false;
  record->type = class ? (RecordType) class->type : TYPE_OTHER;
  record->fields[FIELD_TITLE] = title.text;
  record->fields[FIELD_IRI] = lasting_iri(root);
  record->fields[FIELD_KEY] = dblp_key_in_url(root.text, &record->arena);
  if (record->fields[FIELD_KEY].size)
    record->authority = title.rule->is_dblps ? AUTHORITY_DBLP : AUTHORITY_DBLP_COPY;
  fill_fields(assembly, root);
  assemble_people(assembly, root, ROLE_AUTHOR);
  record->author_count = record->people.count;
  assemble_people(assembly, root, ROLE_EDITOR);
  if (!is_described(record, class))
    return false;
  if (!class && record->fields[FIELD_VENUE].size && record->fields[FIELD_VOLUME].size)
    record->type = TYPE_ARTICLE;
  return true;
}
