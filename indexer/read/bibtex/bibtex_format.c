// An entry may use a macro or a crossref from any file of the run. So chunks are set aside while
// those are learnt, and become records at the end.
#include "indexer/read/bibtex/bibtex_format.h"

#include "indexer/read/bibtex/entry_record.h"
#include "indexer/read/held.h"

#include <stdio.h>

// Where a chunk starts. It stands before the chunk's text in the scratch file.
typedef struct {
  uint64_t offset, line;
} Start;

typedef struct {
  Reading *reading;
  BibLibrary library;
  Held held;
  Start next;  // of the chunk that is cut next
  Buffer text; // of the chunk that is being cut
} Bibliography;

static void free_bibliography(void *state) {
  Bibliography *bibliography = state;
  bib_library_free(&bibliography->library);
  held_close(&bibliography->held);
  buffer_free(&bibliography->text);
  free(bibliography);
}

static void *start(Reading *reading, Error *error) {
  Bibliography *bibliography = NEW(Bibliography, 1);
  bibliography->reading = reading;
  if (held_open(&bibliography->held, reading_options(reading)->scratch_directory, error))
    return bibliography;
  free_bibliography(bibliography);
  return NULL;
}

static bool cut(void *state, Chunk *chunk, size_t *size, Error *error) {
  Bibliography *bibliography = state;
  Text text = buffer_text(&chunk->text);
  *size = text.size = chunk->last ? text.size : bib_whole_size(text);
  if (chunk->first)
    bibliography->next = (Start){0};
  if (!text.size)
    return true;
  bib_library_learn(&bibliography->library, text,
                    (BibPlace){chunk->id.file, bibliography->next.offset});
  bibliography->text.count = 0;
  buffer_add(&bibliography->text, BYTES_OF(bibliography->next));
  buffer_add(&bibliography->text, text);
  chunk->outcome.lines = bib_line(&(BibParser){.source = text}, text_end(text)) - 1;
  bibliography->next.offset += text.size;
  bibliography->next.line += chunk->outcome.lines;
  return held_add(&bibliography->held, chunk->id, buffer_text(&bibliography->text), error);
}

static Problem problem_of(BibParser *parser, const BibEntry *entry, const char *reason) {
  bool is_fatal = entry->kind == BIB_NOT_UTF8;
  Problem problem = {
      bib_line(parser, is_fatal ? entry->problem_at : entry->span.data) - 1, is_fatal,
      .hides_record = !entry->key.size && !text_equal_caseless(entry->type, TEXT("string"))};
  size_t lines_on =
      entry->problem_at && !is_fatal ? bib_line(parser, entry->problem_at) - 1 - problem.line : 0;
  Buffer text = {0};
  if (entry->key.size && !is_fatal) {
    buffer_add(&text, TEXT("entry "));
    buffer_add_printable(&text, text_clip(entry->key, 80));
    buffer_add(&text, TEXT(": "));
  }
  buffer_add(&text, text_of(reason));
  if (lines_on)
    buffer_printf(&text, ", %zu line%s further down", lines_on, lines_on > 1 ? "s" : "");
  snprintf(problem.reason, sizeof problem.reason, "%s", buffer_string(&text));
  buffer_free(&text);
  return problem;
}

static bool parse(void *state, Chunk *chunk, Error *error) {
  (void)error;
  Bibliography *bibliography = state;
  BibParser parser = {.source = buffer_text(&chunk->text)};
  BibEntry entry = {0};
  while (chunk->outcome.problems.count <= MAX_PROBLEMS && bib_next(&parser, &entry)) {
    chunk->outcome.statements++;
    if (!entry.problem)
      continue;
    PUSH(chunk->outcome.problems, problem_of(&parser, &entry, entry.problem));
    reading_doubt(bibliography->reading, entry.key);
    if (chunk->last && parser.met_end && parser.at == parser.source.size)
      reading_suspect_cut(bibliography->reading, chunk->id.file);
  }
  free(entry.fields.items);
  return true;
}

static bool gather(void *state, unsigned worker, const HeldChunk *chunk, Text text, Error *error) {
  (void)worker, (void)error;
  Bibliography *bibliography = state;
  Start start;
  take_into(&text, &start, sizeof start);
  bib_library_gather(&bibliography->library, text, (BibPlace){chunk->id.file, start.offset});
  return true;
}

static void remark(Reading *reading, ChunkId chunk, uint64_t line, const BibEntry *entry,
                   const char *what, Text name, const char *advice) {
  reading_note(reading, chunk.file, "line %lu: entry %.*s: %s%.*s%s", line,
               TEXT_ARGS(text_clip(entry->key, 80)), what, TEXT_ARGS(text_clip(name, 80)), advice);
}

static bool deliver(void *state, unsigned worker, const HeldChunk *chunk, Text text, Error *error) {
  Bibliography *bibliography = state;
  Reading *reading = bibliography->reading;
  Start start;
  take_into(&text, &start, sizeof start);
  BibParser parser = {.source = text};
  BibEntry entry = {0};
  Record record = {0};
  bool good = true;
  while (good && bib_next(&parser, &entry)) {
    if (entry.kind != BIB_ENTRY || !bib_is_work(&entry))
      continue;
    BibPlace place = bib_place((BibPlace){chunk->id.file, start.offset}, text, &entry);
    BibRemarks remarks = bib_entry_record(&bibliography->library, &entry, place, &record);
    bool has_title = record.fields[FIELD_TITLE].size,
         lacks_part = remarks.undefined_macro.size || remarks.missing_parent.size;
    uint64_t line = lacks_part || !has_title ? start.line + bib_line(&parser, entry.span.data) : 0;
    if (remarks.too_long) {
      reading_add_problem(
          reading, chunk->id,
          problem_of(&parser, &entry,
                     "its macros and crossrefs add more than the limit of 256 KiB"));
      reading_doubt(reading, entry.key);
      continue;
    }
    if (remarks.undefined_macro.size)
      remark(reading, chunk->id, line, &entry, "no @string defines ", remarks.undefined_macro,
             "; name its file too");
    if (remarks.missing_parent.size)
      remark(reading, chunk->id, line, &entry, "no entry has the key ", remarks.missing_parent,
             "; name its file too");
    if (has_title)
      good = reading_deliver(reading, worker, &record,
                             (Provenance){chunk->id, .suspect = lacks_part}, error);
    else
      remark(reading, chunk->id, line, &entry, "it has no title; left out", NO_TEXT, "");
  }
  free(entry.fields.items);
  record_free(&record);
  return good;
}

static bool finish(void *state, Error *error) {
  Bibliography *bibliography = state;
  if (bibliography->library.parents.names.ends.count &&
      !held_replay(&bibliography->held, 1, gather, state, error))
    return false;
  bib_library_finish(&bibliography->library);
  return held_replay(&bibliography->held, reading_options(bibliography->reading)->workers, deliver,
                     state, error);
}

const Format bibtex_format = {
    "BibTeX",       .tolerates_problems = true, .start = start,           .cut = cut,
    .parse = parse, .finish = finish,           .free = free_bibliography};
