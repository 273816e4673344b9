// In dblp.xml a publication has only its authors' names. Each name belongs to one person record,
// which may stand anywhere. So publications are set aside, and get their authors' IRIs at the end.
#include "indexer/read/dblp_xml/dblp_xml_format.h"

#include "indexer/base/catalog.h"
#include "indexer/read/dblp_xml/item_record.h"
#include "indexer/read/dblp_xml/pieces.h"
#include "indexer/read/held.h"
#include "indexer/text/identifier.h"

#include <libxml/parser.h>
#include <stdio.h>

typedef struct {
  DblpFrame frame;
  _Atomic bool has_publications, has_streams, lacks_people;
} DumpFile;

typedef struct {
  Reading *reading;
  DumpFile *files;
  Arena arena;
  Held publications; // packed records
  Held names;        // each with its person's pid
  Catalog pids;      // by name
} Dump;

static void free_dump(void *state) {
  Dump *dump = state;
  held_close(&dump->publications);
  held_close(&dump->names);
  catalog_free(&dump->pids);
  arena_free(&dump->arena);
  free(dump->files);
  free(dump);
}

static void *start(Reading *reading, Error *error) {
  const char *directory = reading_options(reading)->scratch_directory;
  Dump *dump = NEW(Dump, 1);
  *dump = (Dump){reading, NEW(DumpFile, reading_file_count(reading))};
  xmlInitParser();
  if (held_open(&dump->publications, directory, error) && held_open(&dump->names, directory, error))
    return dump;
  free_dump(dump);
  return NULL;
}

static bool cut(void *state, Chunk *chunk, size_t *size, Error *error) {
  (void)error;
  Dump *dump = state;
  if (chunk->first)
    dump->files[chunk->id.file].frame = dblp_xml_frame(buffer_text(&chunk->text), &dump->arena);
  *size = dblp_xml_whole_size(buffer_text(&chunk->text));
  return true;
}

typedef struct {
  Dump *dump;
  Chunk *chunk;
  Record record;
  Buffer packed, publications, names;
  bool failed;
  Error *error;
} Piece;

static void take_profile(Piece *piece) {
  Record *profile = &piece->record;
  EACH (person, profile->people) {
    buffer_add_sized(&piece->names, person->name);
    buffer_add_sized(&piece->names, text_from(person->id, TEXT(DBLP_PEOPLE).size));
  }
  piece->failed = !reading_deliver(piece->dump->reading, piece->chunk->worker, profile,
                                   piece->chunk->id, false, piece->error);
}

static void take_item(void *context, const DblpItem *item) {
  Piece *piece = context;
  Outcome *outcome = &piece->chunk->outcome;
  Record *record = &piece->record;
  outcome->statements++;
  if (piece->failed || !dblp_item_record(item, record))
    return;
  if (record->is_profile) {
    take_profile(piece);
  } else if (record->fields[FIELD_TITLE].size) {
    piece->packed.count = 0;
    record_pack(record, &piece->packed);
    buffer_add_sized(&piece->publications, buffer_text(&piece->packed));
  } else {
    reading_note(piece->dump->reading, piece->chunk->id.file,
                 "<%.*s key=\"%.*s\"> has no title; left out", TEXT_ARGS(item->tag),
                 TEXT_ARGS(text_clip(item->key, 200)));
  }
}

static bool parse(void *state, Chunk *chunk, Error *error) {
  Dump *dump = state;
  DblpFrame frame = dump->files[chunk->id.file].frame;
  const Text pieces[] = {chunk->first ? NO_TEXT : frame.opening, buffer_text(&chunk->text),
                         chunk->last ? NO_TEXT : frame.closing};
  Piece piece = {dump, chunk, .error = error};
  Problem problem;
  if (!dblp_parse(pieces, take_item, &piece, &problem)) {
    if (chunk->last && !text_contains(pieces[1], frame.closing))
      snprintf(problem.reason, sizeof problem.reason,
               "it is cut off: it does not end with %.*s; download or copy it again",
               TEXT_ARGS(text_head(frame.closing, 40)));
    PUSH(chunk->outcome.problems, problem);
  }
  bool good = !piece.failed &&
              held_add(&dump->publications, chunk->id, buffer_text(&piece.publications), error) &&
              held_add(&dump->names, chunk->id, buffer_text(&piece.names), error);
  record_free(&piece.record);
  buffer_free(&piece.packed);
  buffer_free(&piece.publications);
  buffer_free(&piece.names);
  return good;
}

static bool learn_names(void *state, unsigned worker, const HeldChunk *chunk, Text names,
                        Error *error) {
  (void)worker, (void)chunk, (void)error;
  Dump *dump = state;
  while (names.size) {
    Text name = take_sized(&names), pid = take_sized(&names);
    if (catalog_find(&dump->pids, name) == NO_ID)
      catalog_add(&dump->pids, name, pid);
  }
  return true;
}

// False if some name has no person record.
static bool identify_people(const Catalog *pids, Record *record) {
  List list = catalog_list(pids);
  bool all = true;
  EACH (person, record->people)
    catalog_prefetch(pids, person->name);
  EACH (person, record->people) {
    uint32_t number = person->id.size ? NO_ID : catalog_find(pids, person->name);
    if (number != NO_ID)
      person->id = arena_join(&record->arena, TEXT(DBLP_PEOPLE), list_payload(&list, number));
    all &= person->id.size > 0;
  }
  return all;
}

static bool deliver(void *state, unsigned worker, const HeldChunk *chunk, Text packed,
                    Error *error) {
  Dump *dump = state;
  Record record = {0};
  bool good = true, identified = true, has_streams = false;
  while (good && packed.size) {
    record_unpack(&record, take_sized(&packed));
    has_streams |= record.fields[FIELD_STREAMS].size > 0;
    identified &= identify_people(&dump->pids, &record);
    good = reading_deliver(dump->reading, worker, &record, chunk->id, false, error);
  }
  DumpFile *file = &dump->files[chunk->id.file];
  file->has_publications = true;
  file->has_streams |= has_streams;
  file->lacks_people |= !identified;
  record_free(&record);
  return good;
}

static void note_what_is_missing(const Dump *dump, uint32_t number) {
  const DumpFile *file = &dump->files[number];
  if (file->lacks_people)
    reading_note(dump->reading, number,
                 "unlike dblp's RDF, it cannot supply the identifiers of authors whose person "
                 "records (<www>) are not in this run");
  if (file->has_publications && !file->has_streams)
    reading_note(
        dump->reading, number,
        "unlike dblp's RDF, it cannot supply a record's streams, except the one in its key");
}

static bool finish(void *state, Error *error) {
  Dump *dump = state;
  if (!held_replay(&dump->names, 1, learn_names, dump, error) ||
      !held_replay(&dump->publications, reading_options(dump->reading)->workers, deliver, dump,
                   error))
    return false;
  for (uint32_t file = 0; file < reading_file_count(dump->reading); file++)
    note_what_is_missing(dump, file);
  return true;
}

static void advise(void *state, Buffer *out) {
  const Dump *dump = state;
  if (dump->pids.ends.count)
    buffer_add(
        out, TEXT(" It has only person records: index it with their publications, or after them."));
}

const Format dblp_xml_format = {"dblp's XML",     .has_closing_mark = true, .start = start,
                                .cut = cut,       .parse = parse,           .finish = finish,
                                .advise = advise, .free = free_dump};
