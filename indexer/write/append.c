#include "indexer/write/append.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "indexer/format/identifiers.h"
#include "indexer/format/row.h"
#include "indexer/format/store.h"
#include "indexer/text/fold.h"
#include "indexer/text/tokenizer.h"
#include "indexer/write/numbering.h"
#include "indexer/write/record_traits.h"
#include "indexer/write/sample.h"

#include <zstd.h>

// Long runs take fewer reads of the scratch file, but every worker should have a few.
enum { MAX_RUN_RECORDS = 16384, MIN_RUN_RECORDS = 1024, RUNS_A_WORKER = 4 };
// A large index has more shortcuts for each record, and makes up for some of them: with dblp's
// records, the higher level saves two bytes of 46, and adds 1% to the time of a build.
enum { USUAL_LEVEL = 4, HIGHER_LEVEL = 5, DOCS_FOR_HIGHER_LEVEL = 2000000 };

typedef struct Run Run;

typedef struct {
  Draft *draft;
  const Pending *pending;
  Progress *progress;
  ZSTD_CDict *dictionary;
  // The draft's last frame, if it has room for more. The first run is that much shorter.
  Buffer open_frame;
  size_t docs_in_open_frame;
  size_t run_records;
  Run *runs; // by worker
} Appending;

// In a run's bytes it is followed by its sized text for the frame, packed record, words and
// TableEntry array.
typedef struct {
  uint64_t digest;
  Annotations annotations;
  Traits traits;
} Prepared;

typedef struct {
  Section table;
  uint32_t hash;
} TableEntry;

struct Run {
  ZSTD_CCtx *zstd;
  Record record;
  Buffer bytes, text, words, frames;
  Identifiers identifiers;
  Numbering numbering;
  AcronymCounts acronyms;
  VECTOR(TableEntry) entries;
  VECTOR(size_t) frame_ends;
  VECTOR(size_t) starts; // of the records in `bytes`
  char padding[64];      // keeps workers off each other's cache lines
};

// Appends sized forms and an empty one.
static void add_forms(Text text, Run *run) {
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words);) {
    buffer_add_sized(&run->words, words.form);
    expect_key(&run->numbering.words, words.form);
  }
  buffer_add_sized(&run->words, NO_TEXT);
}

static void add_frame(Run *run) {
  size_t size = run->text.count, room = ZSTD_compressBound(size);
  char *frame = buffer_extend(&run->text, room);
  size_t written = ZSTD_compress2(run->zstd, frame, room, run->text.items, size);
  must_exist(ZSTD_isError(written) ? NULL : frame); // With this much room, only memory can lack.
  buffer_add(&run->frames, text_from((Text){frame, written}, FRAME_MAGIC_BYTES));
  PUSH(run->frame_ends, run->frames.count);
  run->text.count = 0;
}

static void compress(Run *run, Text open_frame, size_t docs) {
  run->text.count = 0;
  buffer_add(&run->text, open_frame);
  EACH (start, run->starts) {
    Text bytes = text_from(buffer_text(&run->bytes), *start + sizeof(Prepared));
    buffer_add_sized(&run->text, take_sized(&bytes));
    if (++docs % FRAME_DOCS == 0)
      add_frame(run);
  }
  if (run->text.count)
    add_frame(run);
}

// For the folded title in the run's text.
static void add_title_entry(Run *run) {
  PUSH(run->entries,
       (TableEntry){SECTION_BY_TITLE, (uint32_t)text_hash(buffer_text(&run->text), 0)});
}

static void list_table_entries(Run *run) {
  Record *record = &run->record;
  run->entries.count = 0;
  record_identifiers(record, &record->arena, &run->identifiers);
  EACH (identifier, run->identifiers)
    PUSH(run->entries, (TableEntry){identifier_section(identifier->kind),
                                    (uint32_t)identifier_hash(*identifier)});
  if (!record->is_profile) {
    run->text.count = 0;
    fold_tokenized_title(record->fields[FIELD_TITLE], buffer_text(&run->words), &run->text);
    add_title_entry(run);
  }
  for (size_t i = 0; record->is_profile && i < record->people.count; i++) {
    run->text.count = 0;
    fold_title(name_without_number(record->people.items[i].name), &run->text);
    add_title_entry(run);
  }
}

static void prepare(void *context, Text packed, Annotations annotations) {
  Run *run = context;
  Record *record = &run->record;
  record_unpack(record, packed);
  run->words.count = 0;
  add_forms(record->fields[FIELD_TITLE], run);
  // The empty form after each part keeps phrases within it.
  for (Text keywords = record->fields[FIELD_KEYWORDS]; keywords.size;)
    add_forms(text_split(&keywords, '\n'), run);
  if (record->fields[FIELD_ABSTRACT].size)
    add_forms(record->fields[FIELD_ABSTRACT], run);
  for (Text lines = record->fields[FIELD_TWIN_TEXT]; lines.size;)
    add_forms(text_split(&lines, '\n'), run);
  run->words.count--;
  EACH (person, record->people)
    expect_key(&run->numbering.names, person->name);
  if (!record->is_profile)
    acronym_counts_add(&run->acronyms, record->fields[FIELD_TITLE], 1);
  list_table_entries(run);
  if (!annotations.citations.is_from_file)
    annotations.citations = citation_count(record_citations(record), false);
  Prepared prepared = {record_digest(record, packed), annotations, record_traits(record)};
  PUSH(run->starts, run->bytes.count);
  buffer_add(&run->bytes, BYTES_OF(prepared));
  run->text.count = 0;
  store_frame_text(record, &run->text);
  buffer_add_sized(&run->bytes, buffer_text(&run->text));
  buffer_add_sized(&run->bytes, packed);
  buffer_add_sized(&run->bytes, buffer_text(&run->words));
  buffer_add_sized(&run->bytes, BYTES_IN(run->entries));
}

static void add_number(Draft *draft, Section section, uint32_t number) {
  buffer_add(&draft->sections[section], BYTES_OF(number));
}

// An index without any count has no column of them.
static void add_citations(Draft *draft, uint32_t doc, CitationCount count) {
  Buffer *column = &draft->sections[SECTION_CITATIONS];
  if (count.count_plus_one && !column->count)
    draft_widen(draft, SECTION_CITATIONS, doc * sizeof count);
  if (count.count_plus_one || column->count)
    buffer_add(column, BYTES_OF(count));
}

static void note_used_tags(Counts *counts, const Record *record) {
  counts->used_types |= UINT64_C(1) << record->type;
  for (Field field = 0; field < FIELD_COUNT; field++)
    counts->used_fields |= (uint64_t)(record->fields[field].size > 0) << field;
  EACH (person, record->people)
    for (Detail detail = 0; person->details.size && detail < DETAIL_COUNT; detail++)
      counts->used_details |= (uint64_t)(person_detail(person, detail).size > 0) << detail;
}

static void number_doc(Numbering *numbering, Record *record, Text bytes) {
  Draft *draft = numbering->draft;
  uint32_t doc = draft->view.counts.docs++;
  Prepared prepared;
  take_into(&bytes, &prepared, sizeof prepared);
  take_sized(&bytes);
  record_unpack(record, take_sized(&bytes));

  Buffer *rows = &draft->sections[SECTION_ROWS];
  Buffer *words = &numbering->row_words;
  words->count = 0;
  for (Text forms = take_sized(&bytes); forms.size;) {
    Text form = take_sized(&forms);
    buffer_add_word(words, form.size ? number_expected_word(numbering, form) : NO_ID);
  }
  add_number(draft, SECTION_DOC_VOLUMES, number_volume(numbering, record));
  number_people(numbering, record, rows);
  buffer_add(rows, buffer_text(words));
  list_ends_add(&draft->row_ends, rows->count);
  buffer_add(&draft->sections[SECTION_DIGESTS], BYTES_OF(prepared.digest));
  buffer_add(&draft->sections[SECTION_TRAITS], BYTES_OF(prepared.traits));
  buffer_add_byte(&draft->sections[SECTION_MONTHS], (int)record_month(record));
  add_citations(draft, doc, prepared.annotations.citations);
  PUSH(draft->origins, prepared.annotations.origins);
  fingerprint_set(&draft->sections[SECTION_FINGERPRINTS], doc, prepared.annotations.fingerprint);
  note_used_tags(&draft->view.counts, record);
  for (Text entries = take_sized(&bytes); entries.size;) {
    TableEntry entry;
    take_into(&entries, &entry, sizeof entry);
    draft_list_id(draft, entry.table, entry.hash, doc);
  }
}

static bool within_limits(const Draft *draft, Error *error) {
  size_t most =
      MAX(draft->view.counts.docs, MAX(draft->people.ends.count, draft->words.ends.count));
  return most < MAX_DOCS ||
         FAIL(error,
              "an index is limited to %d million records, names or words; split the input over "
              "several",
              MAX_DOCS / 1000000);
}

static bool number_run(Draft *draft, Run *run, Error *error) {
  run->numbering.draft = draft;
  EACH (end, run->frame_ends)
    list_ends_add(&draft->frame_ends, draft->frames.size + *end);
  EACH (start, run->starts)
    number_doc(&run->numbering, &run->record, text_from(buffer_text(&run->bytes), *start));
  numbering_free(&run->numbering);
  run->numbering = (Numbering){0};
  uint64_t offset;
  return spill_write(&draft->frames, buffer_text(&run->frames), &offset, error) &&
         within_limits(draft, error);
}

static bool append_run(Task *task) {
  const Appending *appending = task->shared;
  size_t records = appending->pending->order.count, size = appending->run_records;
  Run *run = &appending->runs[task->worker];
  if (!run->zstd) {
    run->zstd = must_exist(ZSTD_createCCtx());
    ZSTD_CCtx_refCDict(run->zstd, appending->dictionary);
    ZSTD_CCtx_setParameter(run->zstd, ZSTD_c_dictIDFlag, 0);
  }
  run->bytes.count = run->frames.count = run->frame_ends.count = run->starts.count = 0;
  size_t carried = appending->docs_in_open_frame;
  if (!pending_visit(appending->pending, task->number ? task->number * size - carried : 0,
                     MIN((task->number + 1) * size - carried, records), prepare, run, task->error))
    return false;
  compress(run, task->number ? NO_TEXT : buffer_text(&appending->open_frame),
           task->number ? 0 : carried);
  appending->progress->done += run->starts.count;
  return !task_await_turn(task) || number_run(appending->draft, run, task->error);
}

static void run_free(Run *run) {
  ZSTD_freeCCtx(run->zstd);
  record_free(&run->record);
  numbering_free(&run->numbering);
  acronym_counts_free(&run->acronyms);
  buffer_free(&run->bytes);
  buffer_free(&run->text);
  buffer_free(&run->words);
  buffer_free(&run->frames);
  free(run->identifiers.items);
  free(run->entries.items);
  free(run->frame_ends.items);
  free(run->starts.items);
}

static bool reopen_last_frame(Appending *appending, Error *error) {
  Draft *draft = appending->draft;
  appending->docs_in_open_frame = draft->view.counts.docs % FRAME_DOCS;
  if (!appending->docs_in_open_frame)
    return true;
  List frames = draft->view.frames;
  Store *store = store_new(&draft->view);
  Text text;
  bool read = store_read_frame(store, frames.count - 1, &text, error);
  buffer_add(&appending->open_frame, text);
  store_free(store);
  draft->frames.size = list_offset(&frames, frames.count - 1);
  list_ends_drop_last(&draft->frame_ends);
  List *inherited = &draft->view.inherited_frames;
  inherited->count = MIN(inherited->count, frames.count - 1);
  return read;
}

static size_t choose_run_size(size_t records, unsigned workers) {
  size_t even = records / ((size_t)workers * RUNS_A_WORKER) + 1,
         size = MIN(MAX(even, MIN_RUN_RECORDS), threshold(MAX_RUN_RECORDS));
  return (size + FRAME_DOCS - 1) / FRAME_DOCS * FRAME_DOCS;
}

bool append_records(Draft *draft, Pending *pending, unsigned workers, Progress *progress,
                    Error *error) {
  pairs_sort(pending->order.items, pending->order.count);
  if ((!draft->view.counts.docs && !draft->old && !sample_learn(draft, pending, workers, error)) ||
      !draft_map_frames(draft, error))
    return false;
  if (!pending->order.count)
    return true;
  bool is_large =
      draft->view.counts.docs + pending->records.count > threshold(DOCS_FOR_HIGHER_LEVEL);
  Text dictionary = buffer_text(&draft->sections[SECTION_DICTIONARY]);
  Appending appending = {draft,
                         pending,
                         progress,
                         must_exist(ZSTD_createCDict(dictionary.data, dictionary.size,
                                                     is_large ? HIGHER_LEVEL : USUAL_LEVEL)),
                         .run_records = choose_run_size(pending->records.count, workers),
                         .runs = NEW(Run, workers)};
  progress_begin(progress, STAGE_STORING, pending->records.count);
  bool appended = reopen_last_frame(&appending, error) &&
                  parallel_run((appending.docs_in_open_frame + pending->records.count +
                                appending.run_records - 1) /
                                   appending.run_records,
                               workers, append_run, &appending, error) &&
                  draft_map_frames(draft, error);
  for (unsigned worker = 0; worker < workers; worker++) {
    acronym_counts_merge(&draft->acronyms, &appending.runs[worker].acronyms);
    run_free(&appending.runs[worker]);
  }
  free(appending.runs);
  buffer_free(&appending.open_frame);
  ZSTD_freeCDict(appending.dictionary);
  return appended;
}
