#include "indexer/read/parse_files.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "indexer/read/chunker.h"
#include "indexer/read/sniff.h"

enum { CHUNK_BYTES = 1 << 19 };

typedef struct {
  Reading *reading;
  _Atomic bool stop;
  _Atomic uint32_t hopeless_file; // + 1; it has too many bad lines to go on with
  pthread_mutex_t next_in_line;
  pthread_mutex_t turn; // for what follows
  uint32_t opened;      // files
  Chunker chunker;
  StartedFormat current;
} Parsing;

static bool name_the_file(const Parsing *parsing, uint32_t file, Error *error) {
  return FAIL(error, "%s: %s", reading_file_name(parsing->reading, file), error->message);
}

static void *state_of(Reading *reading, const Format *format, Error *error) {
  EACH (started, reading->formats)
    if (started->format == format)
      return started->state;
  void *state = format->start(reading, error);
  if (state)
    PUSH(reading->formats, (StartedFormat){format, state});
  return state;
}

static bool open_next_file(Parsing *parsing, Error *error) {
  Reading *reading = parsing->reading;
  uint32_t file = parsing->opened++;
  const Input *input = &reading->inputs.files.items[file];
  Chunker *chunker = &parsing->chunker;
  chunker_close(chunker);
  if (!chunker_open(chunker, input->path, threshold(CHUNK_BYTES), reading->options->progress,
                    error))
    return false;
  Text head = buffer_text(&chunker->carry);
  const char *refusal = NULL;
  const Format *format = sniff_format(head, &refusal);
  if (!format || (input->optional && sniff_may_be_prose(format, head))) {
    chunker->ended = true;
    if (input->optional)
      reading_note(reading, file, "not a format that pubdex reads; ignored");
    return input->optional || FAIL(error, "%s", refusal);
  }
  reading->files[file] =
      (FileState){format, !format->has_closing_mark && !unpacker_is_compressed(chunker->unpacker)};
  parsing->current = (StartedFormat){format, state_of(reading, format, error)};
  return parsing->current.state &&
         (!format->open || format->open(parsing->current.state, file, head,
                                        unpacker_ended(chunker->unpacker), error));
}

// Leaves `cut_by` empty when all is read, or when an optional file turns out to be no input.
static bool cut_chunk(Parsing *parsing, Chunk *chunk, StartedFormat *cut_by, Error *error) {
  Reading *reading = parsing->reading;
  while (!parsing->stop && (parsing->chunker.ended || parsing->hopeless_file == parsing->opened)) {
    if (parsing->opened == reading->inputs.files.count)
      parsing->stop = true;
    else if (!open_next_file(parsing, error))
      return name_the_file(parsing, parsing->opened - 1, error);
  }
  if (parsing->stop)
    return true;
  pthread_mutex_lock(&reading->lock);
  chunk->id = (ChunkId){parsing->opened - 1, (uint32_t)reading->ledger.count};
  PUSH(reading->ledger, (LedgerEntry){chunk->id.file});
  pthread_mutex_unlock(&reading->lock);
  if (!chunker_next(&parsing->chunker, parsing->current.format->cut, parsing->current.state, chunk,
                    error)) {
    parsing->chunker.ended = true;
    return (chunk->first && reading->inputs.files.items[chunk->id.file].optional) ||
           name_the_file(parsing, chunk->id.file, error);
  }
  *cut_by = parsing->current;
  return true;
}

static void enter_outcome(Parsing *parsing, Chunk *chunk) {
  Reading *reading = parsing->reading;
  Outcome outcome = chunk->outcome;
  chunk->outcome = (Outcome){0};
  if (!outcome.lines)
    outcome.lines = text_count(buffer_text(&chunk->text), '\n');
  pthread_mutex_lock(&reading->lock);
  reading->ledger.items[chunk->id.number].outcome = outcome;
  size_t *problems = &reading->files[chunk->id.file].problems;
  EACH (problem, outcome.problems)
    if (++*problems > MAX_PROBLEMS || problem->is_fatal || reading->options->strict)
      parsing->hopeless_file = chunk->id.file + 1;
  pthread_mutex_unlock(&reading->lock);
}

// When unpacking sets the pace, waking a thread for each turn would add a quarter to the time. So
// the next in line stays awake for about as long as a usual turn takes.
static void await_turn(Parsing *parsing) {
  const double awake_seconds = 0.0003;
  pthread_mutex_lock(&parsing->next_in_line);
  for (double start = clock_seconds(); pthread_mutex_trylock(&parsing->turn);)
    if (clock_seconds() - start > awake_seconds) {
      pthread_mutex_lock(&parsing->turn);
      break;
    }
  pthread_mutex_unlock(&parsing->next_in_line);
}

static bool parse_chunks(Task *task) {
  Parsing *parsing = task->shared;
  Chunk chunk = {.worker = task->worker};
  bool good = true;
  while (good && !parsing->stop) {
    StartedFormat cut_by = {0};
    await_turn(parsing);
    good = cut_chunk(parsing, &chunk, &cut_by, task->error);
    parsing->stop |= !good;
    pthread_mutex_unlock(&parsing->turn);
    if (!cut_by.format)
      continue;
    good = cut_by.format->parse(cut_by.state, &chunk, task->error) ||
           name_the_file(parsing, chunk.id.file, task->error);
    enter_outcome(parsing, &chunk);
  }
  parsing->stop = true;
  buffer_free(&chunk.text);
  free(chunk.outcome.problems.items);
  return good;
}

bool parse_files(Reading *reading, Error *error) {
  const ReadOptions *options = reading->options;
  Parsing parsing = {reading, .next_in_line = PTHREAD_MUTEX_INITIALIZER,
                     .turn = PTHREAD_MUTEX_INITIALIZER, .chunker = {.ended = true}};
  progress_begin(options->progress, STAGE_READING, reading->inputs.bytes);
  bool parsed = parallel_run(options->workers, options->workers, parse_chunks, &parsing, error);
  chunker_close(&parsing.chunker);
  return parsed;
}
