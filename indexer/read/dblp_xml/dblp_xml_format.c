// Publications are set aside, and get their authors' IRIs at the end.
#include "indexer/read/dblp_xml/dblp_xml_format.h"

#include "indexer/format/store.h"
#include "indexer/read/dblp_xml/item_record.h"
#include "indexer/read/dblp_xml/person_ids.h"
#include "indexer/read/dblp_xml/pieces.h"
#include "indexer/read/held.h"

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
  Held publications; // each a HeldPublication, then a sized text
  Held names;
  PersonIds person_ids;
  _Atomic bool has_skipped;
} Dump;

// The text after it is the packed record or, if the old index has it as a doc, its key.
typedef struct {
  Fingerprint fingerprint;
  uint32_t stanza, doc;
} HeldPublication;

static void free_dump(void *state) {
  Dump *dump = state;
  held_close(&dump->publications);
  held_close(&dump->names);
  person_ids_free(&dump->person_ids);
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
  VECTOR(HeldPublication) unknown; // the stanzas that the parser meets first
  Buffer unskipped;
  uint32_t stanzas;
  size_t items;
  bool failed;
  Error *error;
} Piece;

static void hold(Piece *piece, HeldPublication publication, Text text) {
  buffer_add(&piece->publications, BYTES_OF(publication));
  buffer_add_sized(&piece->publications, text);
}

// One record; see recall.h.
typedef struct {
  Text text, key;
} Stanza;

// Returns what is left to parse.
static Text skip_known_stanzas(Piece *piece, DblpFrame frame) {
  Chunk *chunk = piece->chunk;
  Reading *reading = piece->dump->reading;
  Text rest = buffer_text(&chunk->text);
  if (chunk->first || dblp_xml_has_opaque(rest))
    return rest;
  const Recall *recall = reading_options(reading)->recall;
  uint64_t seed = text_hash(frame.opening, recall->seed);
  VECTOR(Stanza) stanzas = {0};
  for (Stanza stanza; (stanza.text = dblp_xml_take_record(&rest, &stanza.key)).size;) {
    if (text_starts(stanza.key, TEXT("homepages/"))) // All of their names are needed.
      stanza.key = NO_TEXT;
    PUSH(stanzas, stanza);
  }
  EACH (stanza, stanzas)
    recall_prefetch(recall, stanza->key);
  EACH (stanza, stanzas) {
    Fingerprint fingerprint = stanza->key.size ? fingerprint_of(stanza->text, seed) : 0;
    HeldPublication publication = {
        fingerprint, ++piece->stanzas,
        reading_recall(reading, chunk->worker, stanza->key, fingerprint)};
    if (publication.doc == NO_ID) {
      PUSH(piece->unknown, publication);
      buffer_add(&piece->unskipped, stanza->text);
    } else {
      hold(piece, publication, stanza->key);
      chunk->outcome.statements++;
    }
  }
  free(stanzas.items);
  if (chunk->outcome.statements)
    piece->dump->has_skipped = true;
  buffer_add(&piece->unskipped, rest);
  return buffer_text(&piece->unskipped);
}

// Then their IRIs do not all follow from their names.
static bool states_person_ids(const Record *record) {
  EACH (person, record->people)
    if (person->id.size)
      return true;
  return false;
}

static void take_item(void *context, const DblpItem *item) {
  Piece *piece = context;
  Record *record = &piece->record;
  HeldPublication publication = piece->items < piece->unknown.count
                                    ? piece->unknown.items[piece->items++]
                                    : (HeldPublication){0, ++piece->stanzas, NO_ID};
  piece->chunk->outcome.statements++;
  if (piece->failed || !dblp_item_record(item, record))
    return;
  if (record->is_profile) {
    person_ids_pack(record, &piece->names);
    piece->failed =
        !reading_deliver(piece->dump->reading, piece->chunk->worker, record,
                         (Provenance){piece->chunk->id, publication.stanza}, piece->error);
  } else if (record->fields[FIELD_TITLE].size) {
    piece->packed.count = 0;
    record_pack(record, &piece->packed);
    if (record->fields[FIELD_STREAMS].size)
      piece->dump->files[piece->chunk->id.file].has_streams = true;
    if (states_person_ids(record))
      publication.fingerprint = 0;
    hold(piece, publication, buffer_text(&piece->packed));
  } else {
    reading_note(piece->dump->reading, piece->chunk->id.file,
                 "<%.*s key=\"%.*s\"> has no title; left out", TEXT_ARGS(item->tag),
                 TEXT_ARGS(text_clip(item->key, 200)));
  }
}

static void ignore_item(void *context, const DblpItem *item) {
  (void)context, (void)item;
}

static bool parse(void *state, Chunk *chunk, Error *error) {
  Dump *dump = state;
  DblpFrame frame = dump->files[chunk->id.file].frame;
  Piece piece = {dump, chunk, .error = error};
  Text whole = buffer_text(&chunk->text),
       pieces[] = {chunk->first ? NO_TEXT : frame.opening, skip_known_stanzas(&piece, frame),
                   chunk->last ? NO_TEXT : frame.closing};
  Problem problem;
  if (!dblp_parse(pieces, take_item, &piece, &problem)) {
    pieces[1] = whole; // for the right line number
    dblp_parse(pieces, ignore_item, NULL, &problem);
    problem.is_fatal = true;
    if (chunk->last && !text_contains(whole, frame.closing))
      snprintf(problem.reason, sizeof problem.reason,
               "it is cut off: it does not end with %.*s; download or copy it again",
               TEXT_ARGS(text_head(frame.closing, 40)));
    PUSH(chunk->outcome.problems, problem);
  }
  bool good = !piece.failed &&
              held_add(&dump->publications, chunk->id, buffer_text(&piece.publications), error) &&
              held_add(&dump->names, chunk->id, buffer_text(&piece.names), error);
  record_free(&piece.record);
  free(piece.unknown.items);
  Buffer *buffers[] = {&piece.packed, &piece.publications, &piece.names, &piece.unskipped};
  for (size_t i = 0; i < COUNT(buffers); i++)
    buffer_free(buffers[i]);
  return good;
}

static bool learn_names(void *state, unsigned worker, const HeldChunk *chunk, Text names,
                        Error *error) {
  (void)worker, (void)chunk, (void)error;
  person_ids_learn(&((Dump *)state)->person_ids, names);
  return true;
}

// One chunk's publications, on their way.
typedef struct {
  Dump *dump;
  unsigned worker;
  Record record;
  Buffer packed;
  Store *store; // NULL until it is needed
  bool identified;
} Delivery;

// If a name has gone to another person, the stored record stands in for the stanza.
static bool deliver_known(Delivery *delivery, uint32_t doc, Text key, Provenance provenance,
                          Error *error) {
  Dump *dump = delivery->dump;
  const Index *old = reading_options(dump->reading)->recall->index;
  if (person_ids_hold(&dump->person_ids, old, doc, &delivery->identified))
    return reading_deliver_known(dump->reading, delivery->worker, doc, key, provenance, error);
  delivery->store = delivery->store ? delivery->store : store_new(old);
  const Record *stored = store_read_stated(delivery->store, doc, error);
  if (!stored)
    return false;
  Record *record = &delivery->record;
  delivery->packed.count = 0;
  record_pack(stored, &delivery->packed);
  record_unpack(record, buffer_text(&delivery->packed));
  EACH (person, record->people)
    person->id = NO_TEXT;
  delivery->identified &= person_ids_fill(&dump->person_ids, record);
  return reading_deliver_completed(dump->reading, delivery->worker, record, provenance, error);
}

static bool deliver_parsed(Delivery *delivery, Text packed, Provenance provenance, Error *error) {
  Dump *dump = delivery->dump;
  record_unpack(&delivery->record, packed);
  delivery->identified &= person_ids_fill(&dump->person_ids, &delivery->record);
  return reading_deliver(dump->reading, delivery->worker, &delivery->record, provenance, error);
}

static bool deliver(void *state, unsigned worker, const HeldChunk *chunk, Text held, Error *error) {
  Delivery delivery = {state, worker, .identified = true};
  bool good = true;
  while (good && held.size) {
    HeldPublication publication;
    take_into(&held, &publication, sizeof publication);
    Text text = take_sized(&held);
    Provenance provenance = {chunk->id, publication.stanza, publication.fingerprint};
    good = publication.doc == NO_ID
               ? deliver_parsed(&delivery, text, provenance, error)
               : deliver_known(&delivery, publication.doc, text, provenance, error);
  }
  DumpFile *file = &delivery.dump->files[chunk->id.file];
  file->has_publications = true;
  file->lacks_people |= !delivery.identified;
  record_free(&delivery.record);
  buffer_free(&delivery.packed);
  store_free(delivery.store);
  return good;
}

static void note_what_is_missing(const Dump *dump, uint32_t number) {
  const DumpFile *file = &dump->files[number];
  if (file->lacks_people)
    reading_note(dump->reading, number,
                 "unlike dblp's RDF, it cannot supply the identifiers of authors whose person "
                 "records (<www>) are not in this run");
  if (file->has_publications && !file->has_streams && !dump->has_skipped)
    reading_note(
        dump->reading, number,
        "unlike dblp's RDF, it cannot supply a record's streams, except the one in its key");
}

static bool finish(void *state, Error *error) {
  Dump *dump = state;
  const ReadOptions *options = reading_options(dump->reading);
  if (!held_replay(&dump->names, 1, learn_names, dump, error))
    return false;
  if (dump->has_skipped)
    person_ids_compare(&dump->person_ids, options->recall->index, options->workers);
  if (!held_replay(&dump->publications, options->workers, deliver, dump, error))
    return false;
  for (uint32_t file = 0; file < reading_file_count(dump->reading); file++)
    note_what_is_missing(dump, file);
  return true;
}

static void advise(void *state, Buffer *out) {
  const Dump *dump = state;
  if (dump->person_ids.pids.ends.count)
    buffer_add(
        out, TEXT(" It has only person records: index it with their publications, or after them."));
}

const Format dblp_xml_format = {"dblp's XML",     .has_closing_mark = true, .start = start,
                                .cut = cut,       .parse = parse,           .finish = finish,
                                .advise = advise, .free = free_dump};
