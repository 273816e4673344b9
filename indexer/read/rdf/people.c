#include "indexer/read/rdf/people.h"

#include "indexer/read/key_order.h"
#include "indexer/read/rdf/person_name.h"

enum { UNRANKED = 1 << 30 };

typedef struct {
  Person person;
  uint32_t rank;
  NodeId node, next; // of the item that names the person
} Contributor;

typedef VECTOR(Contributor) Contributors;

// The value at the end of an option's path that is not the publication itself, else `fallback`.
static Value other_end(Graph *graph, Value item, const Path *path, NodeId root, Value fallback) {
  if (!path)
    return fallback;
  Values values = graph_follow(graph, item, path);
  bool found = false;
  for (size_t i = values.start; i < values.end; i++) {
    Value value = graph->stack.items[i];
    if (value_node(&value) != root && (!found || text_compare(value.text, fallback.text) > 0)) {
      fallback = value;
      found = true;
    }
  }
  graph->stack.count = values.start;
  return fallback;
}

static Text option_text(Assembly *assembly, Value item, const Path *path, int role) {
  return path ? choose_among(assembly, graph_follow(&assembly->graph, item, path), role).text
              : NO_TEXT;
}

// "first", "middle" and "last" count too. 0 if it is no rank.
static uint32_t literal_rank(Text text) {
  static const char *const words[] = {"first", "middle", "last"};
  uint64_t rank;
  return text_to_number(text, &rank) ? (uint32_t)MIN(rank, MAX_PEOPLE) + 1
                                     : (uint32_t)(text_choice(text, words, COUNT(words)) + 1);
}

static Contributor contributor_at(Assembly *assembly, Value item, const Rule *rule, Value root) {
  Graph *graph = &assembly->graph;
  Value person = other_end(graph, item, rule->options[OPTION_PERSON], root.node, item);
  Value next = other_end(graph, item, rule->options[OPTION_NEXT], root.node, (Value){0});
  Text name = option_text(assembly, item, rule->options[OPTION_NAME], ROLE_NAME),
       orcid = option_text(assembly, item, rule->options[OPTION_ORCID], ROLE_ORCID);
  // dblp states no parts of names, and its people are far away in the dump.
  Person found = rule->is_dblps
                     ? (Person){name.size ? name : whole_name(assembly, person), NO_TEXT, NO_TEXT}
                     : person_at(assembly, person, name);
  if (!orcid.size && !rule->is_dblps)
    orcid = choose(assembly, person, ROLE_ORCID).text;
  person_add_detail(&found, DETAIL_ORCID, orcid, &assembly->record.arena);
  bool is_role = rule->options[OPTION_PERSON] && !found.name.size &&
                 value_node(&person) == value_node(&item) && graph_node(graph, &item);
  found.id = is_role ? NO_TEXT : lasting_iri(person);
  uint32_t rank = literal_rank(option_text(assembly, item, rule->options[OPTION_RANK], ROLE_NAME));
  Contributor contributor = {found, rank ? rank : item.rank ? item.rank : UNRANKED};
  if (rule->options[OPTION_NEXT]) {
    contributor.node = value_node(&item);
    contributor.next = value_node(&next);
  }
  return contributor;
}

static int by_person(const Contributor *a, const Contributor *b) {
  int order = text_compare(a->person.name, b->person.name);
  if (!order)
    order = text_compare(b->person.id, a->person.id);
  return order ? order : text_compare(b->person.details, a->person.details);
}

static int by_rank(const void *a, const void *b) {
  const Contributor *first = a, *second = b;
  return first->rank != second->rank ? COMPARE(first->rank, second->rank)
                                     : by_person(first, second);
}

// Ranks people who point to the next: each chain from its head, then any loops.
static void rank_by_links(Contributors *found) {
  SORT(*found, by_rank);
  NodeMap numbers = {0};
  uint32_t count = (uint32_t)found->count, rank = 0;
  uint32_t *next = NEW(uint32_t, count);
  bool *follows = NEW(bool, count + 1);
  for (uint32_t i = 0; i < count; i++)
    if (node_map_intern(&numbers, found->items[i].node, i) != i)
      found->items[i].person = (Person){NO_TEXT, NO_TEXT}; // a repeated statement
  for (uint32_t i = 0; i < count; i++)
    follows[next[i] = node_map_intern(&numbers, found->items[i].next, count)] = true;
  for (int loops = 0; loops < 2; loops++)
    for (uint32_t head = 0; head < count; head++)
      for (uint32_t at = head;
           (loops || !follows[head]) && at < count && found->items[at].rank == UNRANKED;
           at = next[at])
        found->items[at].rank = ++rank;
  free(numbers.slots);
  free(next);
  free(follows);
}

// "Abel, Amy; Young, Zed" is a list, but "Andr&eacute; Gide" is not.
static bool lists_names(Value item) {
  return is_literal(&item) && !item.rank && text_contains(item.text, TEXT("; ")) &&
         !text_contains(item.text, TEXT("&"));
}

static void find_contributors(Assembly *assembly, Value root, const Rule *rule,
                              Contributors *found) {
  Graph *graph = &assembly->graph;
  size_t bottom = graph->stack.count;
  NodeMap among = {0};
  if (rule->options[OPTION_AMONG])
    for (Values values = graph_follow(graph, root, rule->options[OPTION_AMONG]);
         values.start < values.end; values.start++)
      node_map_intern(&among, value_node(&graph->stack.items[values.start]), 1);
  for (Values items = graph_open_lists(graph, graph_apply_fully(graph, root, rule));
       items.start < items.end; items.start++) {
    Value item = graph->stack.items[items.start];
    if (text_equal(item.text, TEXT(RDF_NAMESPACE "nil")))
      continue;
    if (rule->options[OPTION_AMONG] && !node_map_intern(&among, value_node(&item), 0))
      continue;
    if (rule->is_dblps || !lists_names(item)) {
      PUSH(*found, contributor_at(assembly, item, rule, root));
      continue;
    }
    for (Text names = item.text; names.size && item.rank++ <= MAX_PEOPLE;) {
      item.text = text_split(&names, ';');
      PUSH(*found, contributor_at(assembly, item, rule, root));
    }
  }
  graph->stack.count = bottom;
  free(among.slots);
  if (rule->options[OPTION_NEXT])
    rank_by_links(found);
  for (size_t i = 1; i < found->count; i++)
    if (by_rank(&found->items[i - 1], &found->items[i]) > 0) { // Most come in order.
      SORT(*found, by_rank);
      break;
    }
}

static uint64_t person_hash(Person person) {
  return text_hash(person.name.size ? person.name : person.id, 0);
}

// One name can stand twice at different ranks, or for two identifiers.
static bool repeats(const Contributor *earlier, const Contributor *later) {
  return earlier->rank == later->rank && text_equal(earlier->person.name, later->person.name) &&
         (!later->person.id.size || text_equal(earlier->person.id, later->person.id));
}

// People who are ranked, or were found by an earlier rule, are not added again without a rank.
static void add_new(Record *record, size_t first, const Contributors *found) {
  NodeMap known = {0};
  bool continues = record->people.count > first, known_listed = false;
  for (size_t i = 0; i < found->count; i++) {
    const Contributor *one = &found->items[i];
    if ((!one->person.name.size && !one->person.id.size) || (i && repeats(one - 1, one)))
      continue;
    if (!known_listed && (continues || one->rank == UNRANKED)) {
      for (size_t at = first; at < record->people.count; at++)
        node_map_intern(&known, person_hash(record->people.items[at]), 1);
      known_listed = true;
    }
    if (!known.count || !node_map_intern(&known, person_hash(one->person), 0))
      PUSH(record->people, one->person);
  }
  free(known.slots);
}

static bool has_a_name(const Contributors *found) {
  EACH (one, *found)
    if (one->person.name.size)
      return true;
  return false;
}

void assemble_people(Assembly *assembly, Value root, Role role) {
  Graph *graph = &assembly->graph;
  const Node *node = graph_node(graph, &root);
  if (!graph_may_find(graph, node, (int)role))
    return;
  size_t first = assembly->record.people.count;
  Contributors found = {0}, nameless = {0};
  EACH (rule, graph->mapping->rules[role]) {
    if (!graph_may_apply(node, rule))
      continue;
    graph->met_broken_list = false;
    found.count = 0;
    find_contributors(assembly, root, rule, &found);
    // Bare IRIs are the last resort: a later rule may have the names.
    if (!rule->is_dblps && !has_a_name(&found)) {
      if (!nameless.count) {
        free(nameless.items);
        nameless = found;
        found = (Contributors){0};
      }
      continue;
    }
    add_new(&assembly->record, first, &found);
    Record *record = &assembly->record;
    if (role == ROLE_AUTHOR && record->authority && found.count > 1 &&
        found.items->rank == UNRANKED && record->people.count <= found.count)
      order_by_dblp_key(record->people.items, record->people.count, record->fields[FIELD_KEY]);
    // What a broken list lacks may come from a later rule.
    if (assembly->record.people.count > first && !graph->met_broken_list)
      break;
  }
  if (assembly->record.people.count == first)
    add_new(&assembly->record, first, &nameless);
  free(found.items);
  free(nameless.items);
}
