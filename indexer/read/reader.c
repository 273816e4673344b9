#include "indexer/read/reader.h"

#include "indexer/read/ledger.h"
#include "indexer/read/parse_files.h"

static bool finish_formats(Reading *reading, Error *error) {
  EACH (started, reading->formats)
    if (started->format->finish && !started->format->finish(started->state, error))
      return false;
  return true;
}

static bool require_publication(const Reading *reading, Error *error) {
  const ReadOptions *options = reading->options;
  for (unsigned worker = 0; worker < options->workers; worker++)
    if (reading->workers[worker].found_publication)
      return true;
  Buffer advice = {0};
  EACH (started, reading->formats)
    if (started->format->advise)
      started->format->advise(started->state, &advice);
  error_set(error, "%s%s: no publication found. Check that it is the right file.%s",
            input_name(options->inputs[0]), options->input_count > 1 ? " and the other inputs" : "",
            buffer_string(&advice));
  buffer_free(&advice);
  return false;
}

bool read_records(const ReadOptions *options, ReadResult *result, Error *error) {
  Reading reading = {options, .workers = NEW(WorkerState, options->workers),
                     .lock = PTHREAD_MUTEX_INITIALIZER, .result = result};
  result->arguments = NEW(ArgumentOutcome, options->input_count);
  bool read = inputs_list(&reading.inputs, options->inputs, options->input_count, error);
  reading.files = NEW(FileState, reading.inputs.files.count);
  if (!reading.inputs.can_be_read_again)
    options->recall->index = NULL;
  read = read && parse_files(&reading, error) && ledger_check(&reading, error) &&
         finish_formats(&reading, error) && ledger_report(&reading, error) &&
         require_publication(&reading, error);
  if (reading.notes > MAX_NOTES)
    buffer_printf(&result->notes, "%zu more notes are not shown\n", reading.notes - MAX_NOTES);
  pairs_sort(result->doubtful.items, result->doubtful.count);
  pairs_sort(result->drawn_on.items, result->drawn_on.count);

  EACH (started, reading.formats)
    started->format->free(started->state);
  free(reading.formats.items);
  ledger_free(&reading);
  free(reading.files);
  for (unsigned worker = 0; worker < options->workers; worker++)
    free(reading.workers[worker].found.items);
  free(reading.workers);
  inputs_free(&reading.inputs);
  return read;
}

void read_result_free(ReadResult *result) {
  buffer_free(&result->notes);
  free(result->arguments);
  free(result->doubtful.items);
  free(result->drawn_on.items);
}

bool read_result_doubts(const ReadResult *result, Text name) {
  return pairs_have_key(&result->doubtful, text_hash(name, 0));
}

bool read_result_drew_on(const ReadResult *result, Fingerprint fingerprint) {
  return pairs_have_key(&result->drawn_on, fingerprint);
}
