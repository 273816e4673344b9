#include "search/match/resources.h"

#include "search/match/lookup.h"

// A request with many filters takes more, which are not worth keeping.
enum { MAX_IDLE_PLANS = 4 };

void resources_init(Resources *resources, const Index *index) {
  *resources = (Resources){.index = index,
                           .visible = doc_set_view(index->visible, index->counts.docs,
                                                   MIN(index->counts.records, index->counts.docs)),
                           .store = store_new(index),
                           .postings = {.index = index},
                           .tally = {.index = index, .deadline = &resources->deadline}};
}

void resources_free(Resources *resources) {
  store_free(resources->store);
  postings_close(&resources->postings);
  tally_free(&resources->tally);
  EACH (set, resources->idle_sets) {
    doc_set_free(*set);
    free(*set);
  }
  EACH (plan, resources->idle_plans)
    plan_free(*plan);
  free(resources->idle_sets.items);
  free(resources->idle_plans.items);
  free(resources->visible.used);
  free(resources->doc_weights);
  free(resources->fillers.items);
}

DocSet *set_take(Resources *resources) {
  if (resources->idle_sets.count) {
    DocSet *set = resources->idle_sets.items[--resources->idle_sets.count];
    doc_set_clear(set);
    return set;
  }
  DocSet *set = NEW(DocSet, 1);
  *set = doc_set_new(resources->index->counts.docs);
  return set;
}

void set_return(Resources *resources, DocSet *set) {
  if (set)
    PUSH(resources->idle_sets, set);
}

DocSet *set_copy(Resources *resources, const DocSet *set) {
  DocSet *copy = set_take(resources);
  doc_set_add_common(copy, set, set->bits);
  copy->count = set->count;
  return copy;
}

bool set_replace(Resources *resources, DocSet **set, DocSet *next) {
  set_return(resources, *set);
  *set = next;
  return next;
}

Plan *plan_take(Resources *resources) {
  if (!resources->idle_plans.count)
    return plan_new(resources->index);
  Plan *plan = resources->idle_plans.items[--resources->idle_plans.count];
  plan_clear(plan);
  return plan;
}

void plan_return(Resources *resources, Plan *plan) {
  if (plan && resources->idle_plans.count < MAX_IDLE_PLANS)
    PUSH(resources->idle_plans, plan);
  else
    plan_free(plan);
}

bool has_time(Resources *resources) {
  if (!deadline_has_passed(&resources->deadline))
    return true;
  resources->refused = true;
  return FAIL(resources->error, "the query takes too long; use fewer or rarer words");
}

bool had_time(Resources *resources) {
  return !resources->deadline.has_passed || has_time(resources);
}

static bool is_record(void *resources, Text text) {
  Ids docs = {0};
  lookup_identifier(resources, text, &docs);
  free(docs.items);
  return docs.count;
}

bool parse_for_index(Resources *resources, Query *query, Text text, QueryOptions options) {
  options.is_record = is_record;
  options.context = resources;
  resources->refused = !query_parse(query, text, &options, resources->error);
  return !resources->refused;
}
