#include "indexer/read/rdf/join.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/assemble.h"

typedef struct {
  Reading *reading;
  Facts *facts;
  Directory directory;
  Assembly *assemblies; // by worker
  bool lines_were_skipped;
} Join;

static bool join_root(Join *join, Assembly *assembly, size_t number, Task *task) {
  Graph *graph = &assembly->graph;
  ChunkId chunk = graph->roots.items[number].chunk;
  Value root = graph_begin(graph, number);
  bool is_record = assemble_record(assembly, root);
  if (graph->failed)
    return FAIL(task->error, "<%.*s>: %s", TEXT_ARGS(text_clip(root.text, 200)),
                graph->error.message);
  if (is_record)
    return reading_deliver(join->reading, task->worker, &assembly->record, chunk, graph->met_loss,
                           task->error);
  return true;
}

// A skipped line may have been the title that made a record of any of the block's nodes.
static void doubt_nodes(Join *join, Text block) {
  while (block.size) {
    Text iri = take_fragment(&block).iri;
    if (iri.size)
      reading_doubt(join->reading, iri);
  }
}

static bool join_block(Task *task) {
  Join *join = task->shared;
  const Block *block = &join->facts->blocks.items[task->number];
  Assembly *assembly = &join->assemblies[task->worker];
  if (!block->has_candidates && !join->lines_were_skipped)
    return true;
  reading_options(join->reading)->progress->done += block->has_candidates ? block->size : 0;
  if (!graph_load(&assembly->graph, block, task->error))
    return false;
  if (join->lines_were_skipped)
    doubt_nodes(join, buffer_text(&assembly->graph.block));
  for (size_t root = 0; root < assembly->graph.roots.count; root++)
    if (!join_root(join, assembly, root, task))
      return false;
  return true;
}

static bool join_blocks(Join *join, Error *error) {
  const ReadOptions *options = reading_options(join->reading);
  EACH (block, join->facts->blocks)
    options->progress->total += block->has_candidates ? block->size : 0;
  join->assemblies = NEW(Assembly, options->workers);
  for (unsigned i = 0; i < options->workers; i++)
    join->assemblies[i].graph = (Graph){.directory = &join->directory, .mapping = options->mapping};
  bool joined = parallel_run(join->facts->blocks.count, options->workers, join_block, join, error);
  for (unsigned i = 0; i < options->workers; i++) {
    graph_free(&join->assemblies[i].graph);
    record_free(&join->assemblies[i].record);
  }
  free(join->assemblies);
  return joined;
}

bool join_facts(Reading *reading, Facts *facts, bool lines_were_skipped, Error *error) {
  const ReadOptions *options = reading_options(reading);
  progress_begin(options->progress, STAGE_JOINING, 0);
  Join join = {reading, facts, .lines_were_skipped = lines_were_skipped};
  bool joined =
      directory_build(&join.directory, facts, options->workers, error) && join_blocks(&join, error);
  directory_close(&join.directory);
  return joined;
}
