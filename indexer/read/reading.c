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

static Origin take_origin(Reading *reading, unsigned worker, Provenance provenance,
                          bool is_profile) {
  WorkerState *state = &reading->workers[worker];
  state->found_publication |= !is_profile || reading->options->profiles_suffice;
  uint32_t place = provenance.stanza ? provenance.stanza : state->delivered++;
  return (Origin){reading->inputs.files.items[provenance.chunk.file].argument,
                  (uint64_t)provenance.chunk.number << 32 | place, provenance.fingerprint,
                  provenance.suspect};
}

bool reading_deliver(Reading *reading, unsigned worker, Record *record, Provenance provenance,
                     Error *error) {
  if (record->people.count > MAX_PEOPLE) {
    Text name = record->fields[record->fields[FIELD_KEY].size ? FIELD_KEY : FIELD_TITLE];
    return FAIL(error, "%.*s has %zu authors and editors; the limit is %d",
                TEXT_ARGS(text_clip(name, 200)), record->people.count, MAX_PEOPLE);
  }
  if (record->is_profile && !profile_complete(record))
    return true;
  if (!reading->files[provenance.chunk.file].format->is_verbatim && !record->is_profile)
    record_complete(record);
  return reading_deliver_completed(reading, worker, record, provenance, error);
}

bool reading_deliver_completed(Reading *reading, unsigned worker, Record *record,
                               Provenance provenance, Error *error) {
  Origin origin = take_origin(reading, worker, provenance, record->is_profile);
  return reading->options->take(reading->options->context, worker, record, origin, error);
}

uint32_t reading_recall(Reading *reading, unsigned worker, Text key, Fingerprint fingerprint) {
  return recall_find(reading->options->recall, key, fingerprint, &reading->workers[worker].found);
}

bool reading_deliver_known(Reading *reading, unsigned worker, uint32_t doc, Text key,
                           Provenance provenance, Error *error) {
  Origin origin = take_origin(reading, worker, provenance, false);
  return reading->options->take_known(reading->options->context, worker, doc, key, origin, error);
}

void reading_draw_on(Reading *reading, Fingerprint fingerprint) {
  pthread_mutex_lock(&reading->lock);
  PUSH(reading->result->drawn_on, (Pair){fingerprint, 0});
  pthread_mutex_unlock(&reading->lock);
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
