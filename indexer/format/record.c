#include "indexer/format/record.h"

const char *const field_names[FIELD_COUNT] = {
    "title",        "key",       "doi",          "pages",     "volume",    "number",
    "month",        "url",       "iri",          "publisher", "school",    "series",
    "isbn",         "abstract",  "keywords",     "venue",     "stream",    "toc",
    "part_of",      "source",    "dois",         "streams",   "urls",      "arxiv",
    "citation_key", "citations", "affiliations", "sources",   "twin_keys", "twin_text",
};

const Field volume_fields[] = {FIELD_VENUE,  FIELD_STREAM,  FIELD_TOC,    FIELD_PART_OF,
                               FIELD_SOURCE, FIELD_STREAMS, FIELD_SOURCES};

const char *const detail_names[DETAIL_COUNT] = {"given", "family", "suffix", "organization",
                                                "orcid"};

const char *const type_names[TYPE_COUNT] = {
    "article",   "inproceedings", "proceedings", "book",     "incollection",
    "phdthesis", "mastersthesis", "reference",   "informal", "data",
    "withdrawn", "other",         "report",
};

const char *const dblp_type_names[TYPE_COUNT] = {
    "Journal Articles",
    "Conference and Workshop Papers",
    "Editorship",
    "Books and Theses",
    "Parts in Books or Collections",
    "Books and Theses",
    "Books and Theses",
    "Reference Works",
    "Informal and Other Publications",
    "Data and Artifacts",
    "Withdrawn Items",
    "Informal and Other Publications",
    "Informal and Other Publications",
};

Text person_detail(const Person *person, Detail detail) {
  for (Text rest = text_from(person->details, 1); rest.size;) {
    Text tagged = text_split(&rest, DETAIL_MARK);
    if ((Detail)text_at(tagged, 0) == detail)
      return text_from(tagged, 1);
  }
  return NO_TEXT;
}

void person_add_detail(Person *person, Detail detail, Text value, Arena *arena) {
  const char start[] = {DETAIL_MARK, (char)detail};
  if (value.size)
    person->details = arena_join(arena, arena_join(arena, person->details, BYTES_OF(start)), value);
}

void record_clear(Record *record) {
  for (size_t field = 0; field < FIELD_COUNT; field++)
    record->fields[field] = NO_TEXT;
  record->people.count = record->author_count = record->year = 0;
  record->type = TYPE_OTHER;
  record->authority = AUTHORITY_NONE;
  record->is_profile = false;
  arena_clear(&record->arena);
}

void record_free(Record *record) {
  free(record->people.items);
  arena_free(&record->arena);
}

uint32_t record_citations(const Record *record) {
  uint64_t count;
  return text_to_number(record->fields[FIELD_CITATIONS], &count)
             ? (uint32_t)MIN(count, MAX_CITATIONS)
             : NO_ID;
}

unsigned record_month(const Record *record) {
  uint64_t month;
  return text_to_number(record->fields[FIELD_MONTH], &month) && month <= 12 ? (unsigned)month : 0;
}

void record_pack(const Record *record, Buffer *out) {
  buffer_add_varint(out, record->year);
  buffer_add_varint(out, record->type);
  buffer_add_varint(out, record->authority);
  buffer_add_varint(out, record->is_profile);
  buffer_add_varint(out, record->author_count);
  for (size_t field = 0; field < FIELD_COUNT; field++)
    if (record->fields[field].size) {
      buffer_add_varint(out, field + 1);
      buffer_add_sized(out, record->fields[field]);
    }
  buffer_add_varint(out, 0);
  EACH (person, record->people) {
    buffer_add_sized(out, person->name);
    buffer_add_sized(out, person->id);
    buffer_add_sized(out, person->details);
  }
}

void record_unpack(Record *record, Text packed) {
  record_clear(record);
  record->year = (unsigned)take_varint(&packed);
  record->type = (RecordType)take_varint(&packed);
  record->authority = (Authority)take_varint(&packed);
  record->is_profile = take_varint(&packed);
  record->author_count = take_varint(&packed);
  for (uint64_t tag; (tag = take_varint(&packed));)
    record->fields[tag - 1] = take_sized(&packed);
  while (packed.size) {
    Text name = take_sized(&packed), id = take_sized(&packed);
    PUSH(record->people, (Person){name, id, take_sized(&packed)});
  }
}

uint64_t record_digest(const Record *record, Text packed) {
  return digest_of_key(text_hash(record->fields[FIELD_KEY], 0)) |
         text_hash(packed, 0) >> (64 - DIGEST_CONTENT_BITS);
}
