#include "indexer/read/rdf/join.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/assemble.h"
#include "indexer/read/rdf/profile.h"

// A node that looks like a publication, but makes no record. It matters only if no record draws on
// it, which is known when all are made.
typedef struct {
  NodeId node;
  Fragment root; // without its facts
  NodeFinding finding;
  Text title;
} Leftover;

typedef struct {
  Reading *reading;
  Facts *facts;
  Directory directory;
  Assembly *assemblies; // by worker
  bool lines_were_skipped;
  pthread_mutex_t lock; // for what follows
  VECTOR(Leftover) leftovers;
  Arena texts;
} Join;

static void add_leftover(Join *join, Leftover leftover) {
  pthread_mutex_lock(&join->lock);
  leftover.root.facts = NO_TEXT;
  leftover.root.iri = arena_copy(&join->texts, leftover.root.iri);
  leftover.title = arena_copy(&join->texts, text_clip(leftover.title, 100));
  PUSH(join->leftovers, leftover);
  pthread_mutex_unlock(&join->lock);
}

static bool deliver(Join *join, unsigned worker, const Fragment *root, Error *error) {
  Assembly *assembly = &join->assemblies[worker];
  const Graph *graph = &assembly->graph;
  bool stands_alone = assembly->record.authority == AUTHORITY_DBLP && !graph->left_stanza;
  Provenance provenance = {root->chunk, root->stanza, stands_alone ? root->fingerprint : 0,
                           graph->met_loss};
  return reading_deliver(join->reading, worker, &assembly->record, provenance, error);
}

static bool join_root(Join *join, const Fragment *fragment, Task *task) {
  Assembly *assembly = &join->assemblies[task->worker];
  Graph *graph = &assembly->graph;
  Value root = graph_begin(graph, fragment);
  NodeFinding finding = assemble_record(assembly, root);
  bool is_torn = finding == NODE_IS_RECORD
                     ? graph->met_gap
                     : finding == NODE_LACKS_TITLE && ends_file(join->facts, fragment);
  // Turtle has a record in one statement, so a cut between statements leaves no such trace.
  if (is_torn && join->facts->files[fragment->chunk.file].is_lines)
    reading_suspect_cut(join->reading, fragment->chunk.file);
  if (finding == NODE_IS_OTHER && assemble_profile(assembly, root))
    finding = NODE_IS_RECORD;
  if (graph->failed)
    return FAIL(task->error, "<%.*s>: %s", TEXT_ARGS(text_clip(root.text, 200)),
                graph->error.message);
  if (finding != NODE_IS_RECORD && finding != NODE_IS_OTHER)
    add_leftover(join,
                 (Leftover){root.node, *fragment, finding, assembly->record.fields[FIELD_TITLE]});
  return finding != NODE_IS_RECORD || deliver(join, task->worker, fragment, task->error);
}

static int by_place(const void *a, const void *b) {
  const Leftover *first = a, *second = b;
  int order = COMPARE(first->root.chunk.number, second->root.chunk.number);
  order = order ? order : text_compare(first->title, second->title);
  return order ? order : text_compare(first->root.iri, second->root.iri);
}

static bool is_drawn_on(const Join *join, NodeId node) {
  for (unsigned i = 0; i < reading_options(join->reading)->workers; i++)
    if (node_map_has(&join->assemblies[i].graph.visited, node))
      return true;
  return false;
}

// A book that is nobody's venue is a publication after all. The others are named to the user.
static bool settle_leftovers(Join *join, Error *error) {
  SORT(join->leftovers, by_place);
  Assembly *assembly = join->assemblies;
  EACH (leftover, join->leftovers) {
    uint32_t file = leftover->root.chunk.file;
    if (is_drawn_on(join, leftover->node))
      continue;
    Value root = graph_begin(&assembly->graph, &leftover->root);
    if (leftover->finding == NODE_LACKS_CLASS) {
      reading_note(join->reading, file,
                   "\"%s\" has a title, but no known class, author or DOI; left out",
                   leftover->title.data);
    } else if (leftover->finding == NODE_LACKS_TITLE) {
      reading_note(join->reading, file, "%s has no title; left out",
                   lasting_iri(root).size ? root.text.data : "a publication");
    } else {
      assemble_record(assembly, root);
      if (assembly->graph.failed)
        return FAIL(error, "%s", assembly->graph.error.message);
      if (!deliver(join, 0, &leftover->root, error))
        return false;
    }
  }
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
  if (!nodes_load_block(&assembly->graph.nodes, block, task->error))
    return false;
  if (join->lines_were_skipped)
    doubt_nodes(join, buffer_text(&assembly->graph.nodes.block));
  EACH (root, assembly->graph.nodes.roots)
    if (!join_root(join, root, task))
      return false;
  return true;
}

static bool join_blocks(Join *join, Error *error) {
  const ReadOptions *options = reading_options(join->reading);
  EACH (block, join->facts->blocks)
    options->progress->total += block->has_candidates ? block->size : 0;
  join->assemblies = NEW(Assembly, options->workers);
  for (unsigned i = 0; i < options->workers; i++)
    join->assemblies[i].graph = (Graph){{&join->directory, options->mapping}, options->mapping};
  bool joined =
      parallel_run(join->facts->blocks.count, options->workers, join_block, join, error) &&
      settle_leftovers(join, error);
  for (unsigned i = 0; i < options->workers; i++) {
    const NodeMap *drawn_on = &join->assemblies[i].graph.drawn_on;
    for (size_t slot = 0; slot < drawn_on->size; slot++)
      if (drawn_on->slots[slot].value)
        reading_draw_on(join->reading, drawn_on->slots[slot].key);
    graph_free(&join->assemblies[i].graph);
    record_free(&join->assemblies[i].record);
    free(join->assemblies[i].texts.items);
  }
  free(join->assemblies);
  return joined;
}

bool join_facts(Reading *reading, Facts *facts, bool lines_were_skipped, Error *error) {
  const ReadOptions *options = reading_options(reading);
  progress_begin(options->progress, STAGE_JOINING, 0);
  Join join = {reading, facts, .lines_were_skipped = lines_were_skipped,
               .lock = PTHREAD_MUTEX_INITIALIZER};
  bool joined = directory_build(&join.directory, facts, options->mapping, options->recall,
                                options->workers, error) &&
                join_blocks(&join, error);
  directory_close(&join.directory);
  free(join.leftovers.items);
  arena_free(&join.texts);
  return joined;
}
