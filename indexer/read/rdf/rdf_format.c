#include "indexer/read/rdf/rdf_format.h"

#include "indexer/read/rdf/collector.h"
#include "indexer/read/rdf/join.h"
#include "indexer/read/rdf/rdf_xml.h"
#include "indexer/read/rdf/skipping.h"
#include "indexer/read/rdf/syntax.h"

#include <stdio.h>

typedef struct {
  Reading *reading;
  unsigned number;
  TripleSink *sink;
  CutChunk cut;
  bool is_parsed; // RDF/XML is parsed as it is cut.
} RdfWorker;

typedef struct {
  Reading *reading;
  Facts facts;
  RdfWorker *workers;
  Census census;         // of the first chunk
  uint32_t census_chunk; // NO_ID before that
  _Atomic bool lines_were_skipped;
  RdfXml *xml; // NULL before the first such file
  // The current file:
  Cursor cursor;
  bool is_xml;
  uint32_t first_chunk;
} RdfRun;

static void free_run(void *state) {
  RdfRun *run = state;
  for (unsigned i = 0; i < reading_options(run->reading)->workers; i++) {
    collector_free(run->workers[i].sink);
    cut_chunk_free(&run->workers[i].cut);
  }
  free(run->workers);
  facts_close(&run->facts);
  census_free(&run->census);
  prefixes_free(&run->cursor.prefixes);
  rdf_xml_free(run->xml);
  free(run);
}

static bool is_known_statement(void *context, Text statement, const Prefixes *prefixes) {
  RdfWorker *worker = context;
  Stanza stanza = stanza_of_statement(&worker->cut.stanzas, statement, prefixes);
  return reading_recall(worker->reading, worker->number, stanza.key, stanza.fingerprint) != NO_ID;
}

static void *start_run(Reading *reading, Error *error) {
  const ReadOptions *options = reading_options(reading);
  RdfRun *run = NEW(RdfRun, 1);
  *run = (RdfRun){reading, .workers = NEW(RdfWorker, options->workers), .census_chunk = NO_ID};
  for (unsigned i = 0; i < options->workers; i++) {
    RdfWorker *worker = &run->workers[i];
    *worker = (RdfWorker){reading, i, collector_new(options->mapping, &run->facts)};
    worker->cut.stanzas.seed = options->recall->seed;
    worker->cut.outline.is_known = options->recall->index ? is_known_statement : NULL;
    worker->cut.outline.context = worker;
  }
  if (facts_open(&run->facts, options->scratch_directory, options->workers,
                 reading_file_count(reading), error))
    return run;
  free_run(run);
  return NULL;
}

static bool open_file(void *state, uint32_t file, Text head, bool is_whole, Error *error) {
  (void)error;
  RdfRun *run = state;
  char base[48]; // Relative IRIs of different files are different nodes.
  snprintf(base, sizeof base, "file:///%u/input", file);
  run->is_xml = is_rdf_xml(head);
  if (run->is_xml) {
    run->xml = run->xml ? run->xml : rdf_xml_new();
    rdf_xml_open(run->xml, base);
    reading_trust_end(run->reading, file);
    return true;
  }
  syntax_open(&run->cursor, head, is_whole, base);
  run->facts.files[file].is_lines = run->cursor.syntax == SYNTAX_LINES;
  return true;
}

static bool cut_chunk(void *state, Chunk *chunk, size_t *size, Error *error) {
  RdfRun *run = state;
  RdfWorker *worker = &run->workers[chunk->worker];
  if (chunk->first || !run->is_xml)
    run->first_chunk = chunk->id.number;
  run->census_chunk = MIN(run->census_chunk, chunk->id.number);
  collector_begin(worker->sink, chunk->id, run->first_chunk,
                  chunk->id.number == run->census_chunk ? &run->census : NULL);
  worker->is_parsed = run->is_xml;
  if (!run->is_xml)
    return syntax_cut(&run->cursor, chunk, &worker->cut, size, error);
  rdf_xml_feed(run->xml, chunk, worker->sink);
  *size = chunk->text.count;
  return true;
}

static bool parse_chunk(void *state, Chunk *chunk, Error *error) {
  RdfRun *run = state;
  RdfWorker *worker = &run->workers[chunk->worker];
  Stanzas *stanzas = &worker->cut.stanzas;
  stanzas->list.count = 0;
  if (!worker->is_parsed) {
    syntax_find_stanzas(chunk, &worker->cut);
    if (!skip_known_stanzas(run->reading, &run->facts, chunk, worker->sink, stanzas, error))
      return false;
    syntax_parse(chunk, &worker->cut, worker->sink);
  }
  if (chunk->outcome.problems.count && (chunk->outcome.statements || !chunk->first))
    run->lines_were_skipped = true;
  return collector_flush(worker->sink, chunk, stanzas, error);
}

static bool finish_run(void *state, Error *error) {
  RdfRun *run = state;
  return join_facts(run->reading, &run->facts, run->lines_were_skipped, error);
}

static void advise(void *state, Buffer *out) {
  buffer_printf(out, " If its vocabulary is one that pubdex does not know, describe that with "
                     "--mapping FILE (see `man pubdex-mapping`).");
  census_describe(&((RdfRun *)state)->census, out);
}

const Format rdf_format = {.name = "RDF",
                           .start = start_run,
                           .open = open_file,
                           .cut = cut_chunk,
                           .parse = parse_chunk,
                           .finish = finish_run,
                           .advise = advise,
                           .free = free_run};
