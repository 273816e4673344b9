#include "search/match/filters.h"

#include "search/match/compile.h"

static const DocSet *kept_docs(const Resources *resources, const Filters *filters) {
  return filters->kept ? filters->kept : &resources->visible;
}

// As many of these alternatives as one plan can hold, as a clause of their own and not negated.
// The part borrows the query's words; the caller frees its items.
static Query take_part(const Query *query, size_t *next, size_t end) {
  Query part = {.text = query->text, .words = query->words, .is_filter = true};
  for (size_t words = 0; *next < end && part.items.count < MAX_QUERY_WORDS; ++*next) {
    Item item = query->items.items[*next];
    if ((words += MAX(item.word_count, 1)) > MAX_QUERY_WORDS && part.items.count)
      break;
    item.negated = false;
    item.alternative = part.items.count;
    PUSH(part.items, item);
  }
  return part;
}

static DocSet *match_long_clause(Resources *resources, const Query *query, size_t first, size_t end,
                                 const DocSet *within) {
  DocSet *any = set_take(resources);
  for (size_t next = first; any && next < end;) {
    Query part = take_part(query, &next, end);
    Plan *plan = compile(resources, &part, SPELLING_AS_TYPED);
    DocSet *docs = plan ? match_docs(resources, plan, ALL_CLAUSES, within) : NULL;
    if (docs)
      doc_set_add_common(any, docs, docs->bits);
    else
      set_replace(resources, &any, NULL);
    set_return(resources, docs);
    plan_return(resources, plan);
    free(part.items.items);
  }
  if (any && query->items.items[first].negated) {
    DocSet *others = set_copy(resources, within);
    doc_set_subtract(others, any->bits);
    set_replace(resources, &any, others);
  }
  if (any)
    doc_set_count(any);
  return any;
}

// A filter that is too long for one plan is matched at once, a part at a time.
static bool keep_by_long_filter(Resources *resources, const Query *query, Filters *filters) {
  for (size_t first = 0, end; first < query->items.count; first = end) {
    end = first + query_clause_size(query, first);
    if (!set_replace(
            resources, &filters->kept,
            match_long_clause(resources, query, first, end, kept_docs(resources, filters))))
      return false;
  }
  return true;
}

bool filters_compile(Resources *resources, const Texts *texts, Filters *filters) {
  *filters = (Filters){0};
  if (texts->count > MAX_FILTERS) {
    resources->refused = true;
    return FAIL(resources->error, "there are too many filters: the limit is %d", MAX_FILTERS);
  }
  EACH (text, *texts) {
    PUSH(filters->list, (Filter){0});
    Filter *filter = &LAST(filters->list);
    if (!parse_for_index(resources, &filter->query, *text, (QueryOptions){.filter = true}))
      return false;
    if (!filter->query.items.count)
      query_free(&filters->list.items[--filters->list.count].query);
    else if (query_fits_one_plan(&filter->query)
                 ? !(filter->plan = compile(resources, &filter->query, SPELLING_AS_TYPED))
                 : !keep_by_long_filter(resources, &filter->query, filters))
      return false;
  }
  return true;
}

void filters_free(Resources *resources, Filters *filters) {
  EACH (filter, filters->list) {
    plan_return(resources, filter->plan);
    query_free(&filter->query);
  }
  free(filters->list.items);
  set_return(resources, filters->kept);
}

static bool apply_plans(Resources *resources, const Filters *filters, DocSet **docs) {
  EACH (filter, filters->list)
    if (filter->plan && (*docs)->count &&
        !set_replace(resources, docs, match_docs(resources, filter->plan, ALL_CLAUSES, *docs)))
      return false;
  return true;
}

bool filters_apply(Resources *resources, const Filters *filters, DocSet **docs) {
  if (filters->kept) {
    DocSet *common = set_take(resources);
    doc_set_add_common(common, *docs, filters->kept->bits);
    doc_set_count(common);
    set_replace(resources, docs, common);
  }
  return apply_plans(resources, filters, docs);
}

// The filter that is best matched next, if that comes before the plan.
static Filter *filter_before(const Filters *filters, const Plan *plan, ClauseSet clauses,
                             const DocSet *within) {
  Filter *first = NULL;
  uint64_t lowest = filters->list.count ? match_priority(plan, clauses, within) : 0, priority;
  EACH (filter, filters->list)
    if (filter->plan && (priority = match_priority(filter->plan, ALL_CLAUSES, within)) < lowest) {
      lowest = priority;
      first = filter;
    }
  return first;
}

DocSet *filters_match(Resources *resources, Filters *filters, Plan *plan, ClauseSet clauses) {
  for (Filter *filter;
       (filter = filter_before(filters, plan, clauses, kept_docs(resources, filters)));) {
    if (!set_replace(
            resources, &filters->kept,
            match_docs(resources, filter->plan, ALL_CLAUSES, kept_docs(resources, filters))))
      return NULL;
    plan_return(resources, filter->plan);
    filter->plan = NULL;
  }
  DocSet *docs = match_docs(resources, plan, clauses, kept_docs(resources, filters));
  return docs && apply_plans(resources, filters, &docs) ? docs : NULL;
}

bool count_matches(Resources *resources, Text filter, size_t *count) {
  Filters filters;
  Plan *everything = plan_take(resources);
  DocSet *docs = filters_compile(resources, &(Texts){&filter, 1}, &filters)
                     ? filters_match(resources, &filters, everything, ALL_CLAUSES)
                     : NULL;
  *count = docs ? docs->count : 0;
  set_return(resources, docs);
  plan_return(resources, everything);
  filters_free(resources, &filters);
  return docs;
}
