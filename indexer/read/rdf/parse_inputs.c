#include "indexer/read/rdf/parse_inputs.h"

#include "indexer/base/parallel.h"
#include "indexer/read/rdf/collector.h"
#include "indexer/read/rdf/rdf_xml.h"

#include <stdio.h>

enum { CHUNK_BYTES = 1 << 19 };

typedef struct {
  const ReadOptions *options;
  const Inputs *inputs;
  Facts *facts;
  Census *census;
  _Atomic bool stop;
  _Atomic size_t hopeless_file; // + 1; it has too many bad lines to go on with
  pthread_mutex_t input_lock;
  Chunker chunker;
  size_t opened; // files
  pthread_mutex_t ledger_lock;
  Ledger ledger;
  size_t *problems; // by file
} Parsing;

static bool name_the_file(const Parsing *parsing, size_t file, Error *error) {
  return FAIL(error, "%s: %s", input_name(parsing->inputs->files.items[file].path), error->message);
}

static size_t open_entry(Parsing *parsing, TripleSink *sink) {
  pthread_mutex_lock(&parsing->ledger_lock);
  size_t entry = parsing->ledger.count;
  PUSH(parsing->ledger, (LedgerEntry){.file = parsing->opened - 1});
  pthread_mutex_unlock(&parsing->ledger_lock);
  collector_begin(sink, (uint32_t)parsing->opened - 1, entry ? NULL : parsing->census);
  return entry;
}

// Returns the entry's file.
static size_t close_entry(Parsing *parsing, size_t entry, Outcome outcome) {
  pthread_mutex_lock(&parsing->ledger_lock);
  parsing->ledger.items[entry].outcome = outcome;
  size_t file = parsing->ledger.items[entry].file;
  parsing->problems[file] += outcome.problems.count;
  if (parsing->problems[file] > (parsing->options->strict ? 0 : MAX_PROBLEMS))
    parsing->hopeless_file = file + 1;
  pthread_mutex_unlock(&parsing->ledger_lock);
  return file;
}

static bool open_next_file(Parsing *parsing, TripleSink *sink, Error *error) {
  const Input *input = &parsing->inputs->files.items[parsing->opened++];
  char base[48]; // Relative IRIs of different files are different nodes.
  snprintf(base, sizeof base, "file:///%zu/input", parsing->opened);
  Chunker *chunker = &parsing->chunker;
  chunker_close(chunker);
  bool opened =
      chunker_open(chunker, input->path, base, CHUNK_BYTES, parsing->options->progress, error);
  if (!opened && !(chunker->foreign && input->optional))
    return false;
  if (opened && chunker->syntax != SYNTAX_XML)
    return true;
  Outcome outcome = {0};
  size_t entry = open_entry(parsing, sink);
  bool parsed = !opened || rdf_xml_parse(chunker, sink, collector_flush, &outcome, error);
  close_entry(parsing, entry, outcome);
  chunker->ended = true;
  return parsed;
}

// Leaves *entry at SIZE_MAX when all is read.
static bool cut_chunk(Parsing *parsing, TripleSink *sink, Chunk *chunk, size_t *entry,
                      Error *error) {
  *entry = SIZE_MAX;
  while (!parsing->stop && (parsing->chunker.ended || parsing->hopeless_file == parsing->opened)) {
    if (parsing->opened == parsing->inputs->files.count)
      return true;
    if (!open_next_file(parsing, sink, error))
      return name_the_file(parsing, parsing->opened - 1, error);
  }
  if (parsing->stop)
    return true;
  if (!chunker_next(&parsing->chunker, chunk, error))
    return name_the_file(parsing, parsing->opened - 1, error);
  *entry = open_entry(parsing, sink);
  return true;
}

static bool parse_chunks(Task *task) {
  Parsing *parsing = task->shared;
  TripleSink *sink = collector_new(parsing->options->mapping, parsing->facts, task->worker);
  Chunk chunk = {0};
  bool good = true;
  for (size_t entry; good;) {
    pthread_mutex_lock(&parsing->input_lock);
    good = cut_chunk(parsing, sink, &chunk, &entry, task->error);
    parsing->stop |= !good;
    pthread_mutex_unlock(&parsing->input_lock);
    if (entry == SIZE_MAX)
      break;
    Outcome outcome = {0};
    chunk_parse(&chunk, sink, &outcome);
    size_t file = close_entry(parsing, entry, outcome);
    good = collector_flush(sink, task->error) || name_the_file(parsing, file, task->error);
  }
  parsing->stop = true;
  chunk_free(&chunk);
  collector_free(sink);
  return good;
}

bool parse_inputs(const ReadOptions *options, const Inputs *inputs, Facts *facts, Census *census,
                  Review *review, Error *error) {
  Parsing parsing = {options,
                     inputs,
                     facts,
                     census,
                     .input_lock = PTHREAD_MUTEX_INITIALIZER,
                     .ledger_lock = PTHREAD_MUTEX_INITIALIZER,
                     .problems = NEW(size_t, inputs->files.count),
                     .chunker = {.ended = true}};
  progress_begin(options->progress, STAGE_READING, inputs->bytes);
  bool parsed = parallel_run(options->workers, options->workers, parse_chunks, &parsing, error) &&
                ledger_review(&parsing.ledger, inputs, options->strict, review, error);
  chunker_close(&parsing.chunker);
  ledger_free(&parsing.ledger);
  free(parsing.problems);
  return parsed;
}
