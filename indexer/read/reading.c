// What format.h lets a format call.
#include "indexer/read/reading.h"

#include "indexer/read/complete.h"

const ReadOptions *reading_options(const Reading *reading) {
  return reading->options;
}

uint32_t reading_file_count(const Reading *reading) {
  return (uint32_t)reading->inputs.files.count;
}

const char *reading_file_name(const Reading *reading, uint32_t file) {
  return input_name(reading->inputs.files.items[file].path);
}

bool reading_deliver(Reading *reading, unsigned worker, Record *record, ChunkId chunk, bool suspect,
                     Error *error) {
  if (record->people.count > MAX_PEOPLE) {
    Text name = record->fields[record->fields[FIELD_KEY].size ? FIELD_KEY : FIELD_TITLE];
    return FAIL(error, "%.*s has %zu authors and editors; the limit is %d",
                TEXT_ARGS(text_clip(name, 200)), record->people.count, MAX_PEOPLE);
  }
  if (record->is_profile && !profile_complete(record))
    return true;
  if (!reading->files[chunk.file].format->is_verbatim && !record->is_profile)
    record_complete(record);
  WorkerState *state = &reading->workers[worker];
  state->found_publication |= !record->is_profile || reading->options->profiles_suffice;
  Origin origin = {reading->inputs.files.items[chunk.file].argument,
                   (uint64_t)chunk.number << 32 | state->delivered++, suspect};
  return reading->options->take(reading->options->context, worker, record, origin, error);
}

void reading_add_problem(Reading *reading, ChunkId chunk, Problem problem) {
  pthread_mutex_lock(&reading->lock);
  PUSH(reading->ledger.items[chunk.number].outcome.problems, problem);
  pthread_mutex_unlock(&reading->lock);
}

void reading_doubt(Reading *reading, Text name) {
  pthread_mutex_lock(&reading->lock);
  PUSH(reading->result->doubtful, (Pair){text_hash(name, 0), 0});
  pthread_mutex_unlock(&reading->lock);
}

void reading_trust_end(Reading *reading, uint32_t file) {
  reading->files[file].end_is_unchecked = false;
}

void reading_suspect_cut(Reading *reading, uint32_t file) {
  pthread_mutex_lock(&reading->lock);
  reading->result->arguments[reading->inputs.files.items[file].argument].looks_cut_off |=
      reading->files[file].end_is_unchecked;
  pthread_mutex_unlock(&reading->lock);
}

void reading_note(Reading *reading, uint32_t file, const char *format, ...) {
  Error note;
  va_list arguments;
  va_start(arguments, format);
  error_set_list(&note, format, arguments);
  va_end(arguments);
  pthread_mutex_lock(&reading->lock);
  if (++reading->notes <= MAX_NOTES) {
    Buffer *notes = &reading->result->notes;
    buffer_printf(notes, "%s: ", reading_file_name(reading, file));
    buffer_add_printable(notes, text_of(note.message));
    buffer_add_byte(notes, '\n');
  }
  pthread_mutex_unlock(&reading->lock);
}
