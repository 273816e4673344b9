#include "indexer/read/rdf/assemble.h"

#include "indexer/base/text_order.h"
#include "indexer/read/fields.h"
#include "indexer/read/rdf/people.h"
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

static int final_type(Graph *graph, Value root, int type) {
  const Node *node = graph_node(graph, &root);
  EACH (rule, graph->mapping->rules[ROLE_RETYPE]) {
    if ((rule->from_type != type && rule->from_type != ANY_TYPE) || !graph_may_apply(node, rule))
      continue;
    Values values = graph_apply(graph, root, rule);
    graph->stack.count = values.start;
    if (values.end > values.start)
      return rule->to_type;
  }
  return type;
}

static void fill_keywords(Assembly *assembly, Value root) {
  Graph *graph = &assembly->graph;
  const Node *node = graph_node(graph, &root);
  Buffer lines = {0};
  EACH (rule, graph->mapping->rules[FIELD_KEYWORDS])
    if (!lines.count && graph_may_apply(node, rule))
      for (Values values = graph_open_lists(graph, graph_apply_fully(graph, root, rule));
           values.start < values.end; values.start++)
        lines_add(&lines, value_label(assembly, graph->stack.items[values.start]));
  record_take_lines(&assembly->record, FIELD_KEYWORDS, &lines);
}

// The main value of a field, and the list of all its values.
static void fill_several(Assembly *assembly, Value root, Field main, Field list) {
  Texts *texts = &assembly->texts;
  texts->count = 0;
  gather(assembly, root, (int)main, texts);
  bool are_same = true;
  EACH (text, *texts)
    are_same &= text_equal(*text, *texts->items);
  if (texts->count)
    assembly->record.fields[main] =
        are_same ? *texts->items : choose(assembly, root, (int)main).text;
  if (are_same)
    return;
  SORT(*texts, texts_in_order);
  Buffer lines = {0};
  EACH (text, *texts)
    lines_add(&lines, *text);
  record_take_lines(&assembly->record, list, &lines);
}

static void fill_fields(Assembly *assembly, Value root) {
  static const Field chosen[] = {FIELD_VENUE, FIELD_PAGES,     FIELD_VOLUME, FIELD_NUMBER,
                                 FIELD_MONTH, FIELD_PUBLISHER, FIELD_SCHOOL, FIELD_SERIES,
                                 FIELD_ISBN,  FIELD_ABSTRACT,  FIELD_TOC,    FIELD_PART_OF,
                                 FIELD_ARXIV, FIELD_CITATIONS};
  Record *record = &assembly->record;
  Text *fields = record->fields;
  fill_several(assembly, root, FIELD_URL, FIELD_URLS);
  fill_several(assembly, root, FIELD_DOI, FIELD_DOIS);
  fill_several(assembly, root, FIELD_STREAM, FIELD_STREAMS);
  for (size_t i = 0; i < COUNT(chosen); i++)
    fields[chosen[i]] = choose(assembly, root, (int)chosen[i]).text;
  fill_keywords(assembly, root);
  Choice year = choose(assembly, root, ROLE_YEAR);
  record_set_date(record, is_web_url(year.original) ? year.text : year.original);
  if (!fields[FIELD_DOI].size)
    fields[FIELD_DOI] = choose(assembly, root, ROLE_SOLE_DOI).text;
  if (!fields[FIELD_PAGES].size) {
    Text first = choose(assembly, root, ROLE_FIRST_PAGE).text,
         last = choose(assembly, root, ROLE_LAST_PAGE).text;
    fields[FIELD_PAGES] =
        text_equal(first, last) ? first : arena_join_with(&record->arena, first, "-", last);
  }
}

static bool is_container(RecordType type) {
  return type == TYPE_BOOK || type == TYPE_PROCEEDINGS;
}

static bool editors_are_the_authors(const Record *record) {
  enum { MAX_EDITORS = 100 };
  size_t authors = record->author_count, found = 0;
  if (authors * 2 != record->people.count || authors > MAX_EDITORS)
    return false;
  for (size_t author = 0; author < authors; author++)
    for (size_t editor = authors; editor < 2 * authors; editor++)
      found += text_equal(record->people.items[author].name, record->people.items[editor].name);
  return authors && found >= authors;
}

// General properties, such as dcterms:isPartOf and foaf:maker, find what exact ones have found too.
static void drop_repeats(Record *record) {
  Text *fields = record->fields;
  bool stands_alone =
      !record->authority && (is_container(record->type) || record->type == TYPE_REPORT ||
                             record->type == TYPE_PHDTHESIS || record->type == TYPE_MASTERSTHESIS);
  if (text_equal(fields[FIELD_SERIES], fields[FIELD_VENUE]))
    fields[stands_alone ? FIELD_VENUE : FIELD_SERIES] = NO_TEXT;
  if (stands_alone && text_equal(fields[FIELD_VENUE], fields[FIELD_TITLE]))
    fields[FIELD_VENUE] = NO_TEXT;
  if (text_equal(fields[FIELD_PUBLISHER], fields[FIELD_SCHOOL]))
    fields[FIELD_PUBLISHER] = NO_TEXT;
  if (record->type == TYPE_PROCEEDINGS && editors_are_the_authors(record)) {
    record->people.count = record->author_count;
    record->author_count = 0;
    memcpy(record->people.items, record->people.items + record->people.count,
           record->people.count * sizeof(Person));
  }
}

// A title alone makes no publication of a node without a class, nor of a book that is only named
// as the venue of its chapters.
static bool is_described(const Record *record, bool has_class) {
  if (record->authority || record->people.count || record->fields[FIELD_DOI].size ||
      (has_class && !is_container(record->type)))
    return true;
  return record->year &&
         (has_class || record->fields[FIELD_VENUE].size || record->fields[FIELD_PUBLISHER].size);
}

// An export lists it as an item of its own.
static bool is_item(Graph *graph, Value root) {
  const Node *node = graph_node(graph, &root);
  for (size_t i = 0; node && i < node->fact_count; i++)
    if (graph->mapping->symbols.items[node->facts[i].predicate].marks_item)
      return true;
  return false;
}

NodeFinding assemble_record(Assembly *assembly, Value root) {
  Graph *graph = &assembly->graph;
  Record *record = &assembly->record;
  record_clear(record);
  const SymbolInfo *class = deciding_class(graph, root);
  int type = final_type(graph, root, class ? class->type : TYPE_OTHER);
  if (type == NOT_A_PUBLICATION)
    return NODE_IS_OTHER;
  Choice title = choose(assembly, root, FIELD_TITLE);
  if (!title.rule && class)
    title = choose(assembly, root, ROLE_TYPED_TITLE);
  if (!title.rule)
    return class ? NODE_LACKS_TITLE : NODE_IS_OTHER;
  record->type = (RecordType)type;
  record->fields[FIELD_TITLE] = title.text;
  record->fields[FIELD_IRI] = lasting_iri(root);
  record->fields[FIELD_KEY] = dblp_key_in_url(root.text, &record->arena);
  if (record->fields[FIELD_KEY].size)
    record->authority = title.rule->is_dblps ? AUTHORITY_DBLP : AUTHORITY_DBLP_COPY;
  fill_fields(assembly, root);
  graph->met_gap = false; // Only one among the people counts.
  assemble_people(assembly, root, ROLE_AUTHOR);
  record->author_count = record->people.count;
  assemble_people(assembly, root, ROLE_EDITOR);
  if (!is_described(record, class) && !is_item(graph, root))
    return class ? NODE_MAY_BE_VENUE : NODE_LACKS_CLASS;
  if (!class && type == TYPE_OTHER && record->fields[FIELD_VENUE].size &&
      record->fields[FIELD_VOLUME].size)
    record->type = TYPE_ARTICLE;
  if (type == TYPE_PHDTHESIS)
    record_refine_type(record, choose(assembly, root, ROLE_GENRE).text);
  if (record->authority != AUTHORITY_DBLP)
    drop_repeats(record);
  return NODE_IS_RECORD;
}
