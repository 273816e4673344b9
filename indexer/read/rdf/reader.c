#include "indexer/read/rdf/reader.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/assemble.h"
#include "indexer/read/rdf/parse_inputs.h"

typedef struct {
  const ReadOptions *options;
  Facts facts;
  Directory directory;
  Assembly *assemblies; // by worker
  bool lines_were_skipped;
  _Atomic bool found_any;
} Join;

static bool join_root(Join *join, Assembly *assembly, Value root, Task *task) {
  bool is_record = assemble_record(assembly, root);
  Record *record = &assembly->record;
  if (assembly->graph.failed)
    return FAIL(task->error, "<%.*s>: %s", TEXT_ARGS(text_clip(root.text, 200)),
                assembly->graph.error.message);
  if (!is_record) {
    if (join->lines_were_skipped)
      facts_doubt(&join->facts, root.node);
    return true;
  }
  if (record->people.count > MAX_PEOPLE)
    return FAIL(task->error, "%.*s has %zu authors and editors; the limit is %d",
                TEXT_ARGS(text_clip(record->fields[FIELD_KEY].size ? record->fields[FIELD_KEY]
                                                                   : record->fields[FIELD_TITLE],
                                    200)),
                record->people.count, MAX_PEOPLE);
  if (!join->found_any)
    join->found_any = true;
  return join->options->take(join->options->context, task->worker, record, assembly->graph.met_loss,
                             task->error);
}

static bool join_block(Task *task) {
  Join *join = task->shared;
  const Block *block = &join->facts.blocks.items[task->number];
  Assembly *assembly = &join->assemblies[task->worker];
  if (!block->has_candidates)
    return true;
  join->options->progress->done += block->size;
  if (!graph_load(&assembly->graph, block, task->error))
    return false;
  for (size_t root = 0; root < assembly->graph.roots.count; root++)
    if (!join_root(join, assembly, graph_begin(&assembly->graph, root), task))
      return false;
  return true;
}

static bool join_facts(Join *join, Error *error) {
  const ReadOptions *options = join->options;
  progress_begin(options->progress, STAGE_JOINING, 0);
  if (!directory_build(&join->directory, &join->facts, options->workers, error))
    return false;
  EACH (block, join->facts.blocks)
    options->progress->total += block->has_candidates ? block->size : 0;
  join->assemblies = NEW(Assembly, options->workers);
  for (unsigned i = 0; i < options->workers; i++)
    join->assemblies[i].graph = (Graph){.directory = &join->directory, .mapping = options->mapping};
  bool joined = parallel_run(join->facts.blocks.count, options->workers, join_block, join, error);
  for (unsigned i = 0; i < options->workers; i++) {
    graph_free(&join->assemblies[i].graph);
    record_free(&join->assemblies[i].record);
  }
  free(join->assemblies);
  return joined;
}

static bool explain_no_publication(const ReadOptions *options, const Census *census, Error *error) {
  Buffer terms = {0};
  census_describe(census, &terms);
  error_set(error,
            "%s%s: no publication found. Check that it is the right file; if its vocabulary is one "
            "that pubdex does not know, "
            "describe that with --mapping FILE (see `man pubdex-mapping`).%s",
            input_name(options->inputs[0]), options->input_count > 1 ? " and the other inputs" : "",
            buffer_string(&terms));
  buffer_free(&terms);
  return false;
}

bool read_records(const ReadOptions *options, ReadResult *result, Error *error) {
  Inputs inputs = {0};
  Census census = {0};
  Join *join = NEW(Join, 1);
  join->options = options;
  bool read = inputs_list(&inputs, options->inputs, options->input_count, error) &&
              facts_open(&join->facts, options->scratch_directory, options->workers,
                         (uint32_t)inputs.files.count, error) &&
              parse_inputs(options, &inputs, &join->facts, &census, &result->review, error);
  join->lines_were_skipped = result->review.skipped_lines;
  read = read && join_facts(join, error) &&
         (join->found_any || explain_no_publication(options, &census, error));
  result->doubtful = join->facts.doubtful;
  join->facts.doubtful = (Pairs){0};
  pairs_sort(result->doubtful.items, result->doubtful.count);
  directory_close(&join->directory);
  facts_close(&join->facts);
  free(join);
  census_free(&census);
  inputs_free(&inputs);
  return read;
}

void read_result_free(ReadResult *result) {
  buffer_free(&result->review.notes);
  free(result->doubtful.items);
}

bool read_result_doubts(const ReadResult *result, Text iri) {
  size_t at = pairs_lower_bound(result->doubtful.items, result->doubtful.count, iri_node(iri));
  return at < result->doubtful.count && result->doubtful.items[at].key == iri_node(iri);
}
