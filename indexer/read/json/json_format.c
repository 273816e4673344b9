#include "indexer/read/json/json_format.h"

#include "indexer/read/complete.h"
#include "indexer/read/json/item_record.h"
#include "indexer/read/json/items.h"

#include <stdio.h>

// The items that a worker has just cut. The chunk's text may move before they are parsed.
typedef struct {
  VECTOR(JsonItem) items;
  Ids offsets;
  uint64_t first_line; // of the chunk, from 0
} Cut;

typedef struct {
  Reading *reading;
  JsonItems next; // the position at the start of the next chunk
  uint64_t lines; // before that chunk
  Cut *cuts;      // by worker
} JsonFiles;

static void *start(Reading *reading, Error *error) {
  (void)error;
  JsonFiles *files = NEW(JsonFiles, 1);
  *files = (JsonFiles){reading, .cuts = NEW(Cut, reading_options(reading)->workers)};
  return files;
}

static void free_files(void *state) {
  JsonFiles *files = state;
  for (unsigned i = 0; i < reading_options(files->reading)->workers; i++) {
    free(files->cuts[i].items.items);
    free(files->cuts[i].offsets.items);
  }
  free(files->cuts);
  free(files);
}

static bool cut(void *state, Chunk *chunk, size_t *size, Error *error) {
  (void)error;
  JsonFiles *files = state;
  Cut *found = &files->cuts[chunk->worker];
  if (chunk->first)
    *files = (JsonFiles){files->reading, .cuts = files->cuts};
  JsonItems items = {buffer_text(&chunk->text), !chunk->last, 0, files->next.position,
                     files->next.is_wrapped};
  found->items.count = found->offsets.count = 0;
  found->first_line = files->lines;
  for (JsonItem item; json_items_next(&items, &item);) {
    PUSH(found->items, item);
    PUSH(found->offsets, (uint32_t)(item.span.data - items.source.data));
  }
  files->next = items;
  *size = chunk->last ? items.source.size : items.at;
  files->lines += chunk->outcome.lines = text_count(text_head(items.source, *size), '\n');
  return true;
}

typedef struct {
  size_t offset;
  uint64_t line;
} LineCounter;

static uint64_t line_at(LineCounter *counter, Text text, size_t offset) {
  counter->line += text_count(text_from(text_head(text, offset), counter->offset), '\n');
  counter->offset = offset;
  return counter->line;
}

static void add_problem(Chunk *chunk, uint64_t line, bool is_fatal, const char *reason) {
  Problem problem = {line, is_fatal, .hides_record = true};
  snprintf(problem.reason, sizeof problem.reason, "%.*s", (int)sizeof problem.reason - 1, reason);
  PUSH(chunk->outcome.problems, problem);
}

static bool parse(void *state, Chunk *chunk, Error *error) {
  JsonFiles *files = state;
  const Cut *found = &files->cuts[chunk->worker];
  Text text = buffer_text(&chunk->text);
  JsonReader reader = {0};
  Record record = {0};
  LineCounter lines = {0};
  bool good = true;
  for (size_t i = 0;
       good && i < found->items.count && chunk->outcome.problems.count <= MAX_PROBLEMS; i++) {
    const JsonItem *item = &found->items.items[i];
    size_t offset = found->offsets.items[i];
    Text span = text_head(text_from(text, offset), item->span.size);
    if (item->problem) {
      add_problem(chunk, line_at(&lines, text, offset), true, item->problem);
    } else if (!json_item_record(&reader, span, &record, error)) {
      add_problem(chunk, line_at(&lines, text, offset + reader.fault_at),
                  !item->is_line || !text_is_utf8(span), error->message);
    } else if (!record.fields[FIELD_TITLE].size) {
      reading_note(files->reading, chunk->id.file, "line %lu: an item has no title; left out",
                   found->first_line + line_at(&lines, text, offset) + 1);
    } else {
      if (!reader.is_own || !record.fields[FIELD_SOURCE].size) // What pubdex wrote is complete.
        record_complete(&record);
      good =
          reading_deliver(files->reading, chunk->worker, &record, (Provenance){chunk->id}, error);
    }
    chunk->outcome.statements++;
  }
  json_reader_free(&reader);
  record_free(&record);
  return good;
}

const Format json_format = {
    "JSON",     .is_verbatim = true, .tolerates_problems = true, .start = start,
    .cut = cut, .parse = parse,      .free = free_files};
