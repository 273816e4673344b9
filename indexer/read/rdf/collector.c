#include "indexer/read/rdf/collector.h"

#include "indexer/base/bitset.h"
#include "indexer/read/rdf/node_map.h"

// Long prefixes could make a small chunk say very much.
enum { MAX_COLLECTED_BYTES = 256 << 20, RANK_SHIFT = 16 };

typedef struct {
  NodeId id;
  uint32_t iri_start, iri_size; // in `bytes`
  uint32_t first, last;         // its entries, + 1
  uint32_t stanza;              // the first that speaks of it
  bool is_shared;               // Another does too.
  bool is_candidate;
} Subject;

typedef struct {
  uint32_t subject, start, size; // The fact is in `bytes`.
  uint32_t next;                 // of the same subject, + 1
  uint32_t stanza;
} Entry;

// An IRI that was looked up lately. A dump has few predicates and classes, and says them over and
// over.
typedef struct {
  char text[94];
  uint8_t size;
  Symbol symbol;
} Recent;

typedef struct {
  TripleSink sink;
  const Mapping *mapping;
  Facts *facts;
  Census *census;
  unsigned worker;
  ChunkId chunk;
  uint32_t first, current; // subjects
  uint64_t anonymous_seed;
  NodeMap numbers;
  VECTOR(Subject) subjects;
  VECTOR(Entry) entries;
  size_t settled;
  Buffer bytes, scratch, block;
  Recent recent[1024];
} Collector;

static const SymbolInfo *info(const Collector *collector, Symbol symbol) {
  return &collector->mapping->symbols.items[symbol];
}

static bool is_ignored(const Mapping *mapping, Text subject, Symbol predicate) {
  EACH (ignored, mapping->ignored)
    if (ignored->predicate == predicate && text_starts(subject, ignored->subjects))
      return true;
  return false;
}

static Symbol symbol_of(Collector *collector, Text iri) {
  uint64_t ending;
  if (iri.size < sizeof ending || iri.size > sizeof collector->recent->text)
    return mapping_iri_symbol(collector->mapping, iri);
  memcpy(&ending, text_end(iri) - sizeof ending, sizeof ending);
  Recent *recent = &collector->recent[((ending + iri.size) * UINT64_C(0x9E3779B97F4A7C15) >> 54) %
                                      COUNT(collector->recent)];
  if (!text_equal(iri, (Text){recent->text, recent->size})) {
    memcpy(recent->text, iri.data, iri.size);
    recent->size = (uint8_t)iri.size;
    recent->symbol = mapping_iri_symbol(collector->mapping, iri);
  }
  return recent->symbol;
}

static Verdict judge(TripleSink *sink, Text subject, Text predicate, Text object) {
  Collector *collector = (Collector *)sink;
  if (collector->census)
    census_count(collector->census, predicate, object);
  Symbol symbol = symbol_of(collector, predicate);
  const Text member = TEXT(RDF_NAMESPACE "_");
  uint64_t rank;
  if (!symbol && text_starts(predicate, member) &&
      text_to_number(text_from(predicate, member.size), &rank))
    return (Verdict){(uint32_t)MIN(rank, UINT16_MAX) << RANK_SHIFT | SYMBOL_MEMBER, 0};
  const SymbolInfo *use = info(collector, symbol);
  if (use->is_ignored && is_ignored(collector->mapping, subject, symbol))
    return (Verdict){0, 0};
  if (use->is_step || use->inverse)
    return (Verdict){symbol, 0};
  if (!use->is_test || !object.size)
    return (Verdict){use->is_test ? symbol : 0, 0};
  Symbol value = symbol_of(collector, object);
  return (Verdict){value ? symbol : 0, value};
}

static NodeId node_of(const Collector *collector, const Term *term) {
  if (term->kind == TERM_LABELLED)
    return labelled_node(term->text);
  return term->kind == TERM_IRI ? iri_node(term->text)
                                : text_hash(term->text, collector->anonymous_seed) & ~UINT64_C(1);
}

static uint32_t subject_number(Collector *collector, const Term *term) {
  NodeId id = node_of(collector, term);
  uint32_t number = node_map_intern(&collector->numbers, id, (uint32_t)collector->subjects.count);
  if (number == collector->subjects.count) {
    PUSH(collector->subjects, (Subject){.id = id,
                                        .iri_start = (uint32_t)collector->bytes.count,
                                        .iri_size = (uint32_t)term_iri(term).size});
    buffer_add(&collector->bytes, term_iri(term));
  }
  return number;
}

static void add_fact(Collector *collector, uint32_t subject, uint32_t ranked_predicate,
                     ValueKind kind, Text value) {
  Buffer *bytes = &collector->bytes;
  size_t start = bytes->count;
  Symbol predicate = (Symbol)ranked_predicate;
  buffer_add(bytes, BYTES_OF(predicate));
  buffer_add_byte(bytes, (int)kind);
  if (predicate == SYMBOL_MEMBER) {
    collector->scratch.count = 0;
    buffer_add_varint(&collector->scratch, ranked_predicate >> RANK_SHIFT);
    buffer_add(&collector->scratch, value);
    value = buffer_text(&collector->scratch);
  }
  buffer_add_sized(bytes, value);
  PUSH(collector->entries, (Entry){subject, (uint32_t)start, (uint32_t)(bytes->count - start), 0,
                                   collector->sink.stanza});
}

static void add_term(Collector *collector, uint32_t subject, uint32_t ranked_predicate,
                     const Term *term) {
  if (term->kind == TERM_LITERAL) {
    Text tag = term->language, language = text_split(&tag, '-');
    // Wikidata's "mul" is a text that holds in every language.
    ValueKind kind = !language.size || text_equal_caseless(language, TEXT("mul")) ? VALUE_PLAIN
                     : text_equal_caseless(language, TEXT("en"))                  ? VALUE_ENGLISH
                                                                                  : VALUE_FOREIGN;
    add_fact(collector, subject, ranked_predicate, kind, term->text);
  } else if (term->kind == TERM_IRI) {
    add_fact(collector, subject, ranked_predicate, VALUE_IRI, term->text);
  } else {
    BlankReference reference = {node_of(collector, term), collector->chunk.file};
    add_fact(collector, subject, ranked_predicate, VALUE_BLANK, BYTES_OF(reference));
  }
}

static Symbol value_symbol(Collector *collector, const Term *term) {
  collector->scratch.count = 0;
  buffer_add(&collector->scratch, term->kind == TERM_LITERAL ? TEXT("\"") : NO_TEXT);
  buffer_add(&collector->scratch, term->text);
  return mapping_symbol(collector->mapping, buffer_text(&collector->scratch));
}

static void add(TripleSink *sink, const Term *subject, Verdict verdict, const Term *object) {
  Collector *collector = (Collector *)sink;
  if (collector->bytes.count > MAX_COLLECTED_BYTES)
    return;
  if (subject)
    collector->current = subject_number(collector, subject);
  if (collector->first == NO_ID)
    collector->first = collector->current;
  const SymbolInfo *use = info(collector, (Symbol)verdict.predicate);
  if (use->marks_item)
    collector->facts->files[collector->chunk.file].is_self_contained = true;
  Symbol value = verdict.object ? (Symbol)verdict.object
                 : use->is_test ? value_symbol(collector, object)
                                : NO_SYMBOL;
  if (value)
    add_fact(collector, collector->current, verdict.predicate, VALUE_SYMBOL, BYTES_OF(value));
  if (use->is_step)
    add_term(collector, collector->current, verdict.predicate, object);
  if (use->inverse && object->kind != TERM_LITERAL) {
    uint32_t target = subject_number(collector, object);
    BlankReference reference = {collector->subjects.items[collector->current].id,
                                collector->chunk.file};
    add_fact(collector, target, use->inverse, VALUE_BLANK, BYTES_OF(reference));
  }
}

static void settle(TripleSink *sink, bool keep) {
  Collector *collector = (Collector *)sink;
  if (keep)
    collector->settled = collector->entries.count;
  collector->entries.count = collector->settled;
}

static void restart(TripleSink *sink) {
  ((Collector *)sink)->anonymous_seed++;
}

static void lose(TripleSink *sink, const Term *subject) {
  Collector *collector = (Collector *)sink;
  add_fact(collector, subject_number(collector, subject), SYMBOL_LOST, VALUE_PLAIN, NO_TEXT);
  settle(sink, true);
}

static void mention(TripleSink *sink, Text label) {
  Collector *collector = (Collector *)sink;
  add_fact(collector, subject_number(collector, &(Term){TERM_LABELLED, label}), SYMBOL_MENTIONED,
           VALUE_PLAIN, NO_TEXT);
}

TripleSink *collector_new(const Mapping *mapping, Facts *facts, unsigned worker) {
  Collector *collector = NEW(Collector, 1);
  *collector = (Collector){.sink = {judge, add, settle, restart, lose},
                           .mapping = mapping,
                           .facts = facts,
                           .worker = worker};
  return &collector->sink;
}

void collector_free(TripleSink *sink) {
  Collector *collector = (Collector *)sink;
  if (!collector)
    return;
  free(collector->numbers.slots);
  free(collector->subjects.items);
  free(collector->entries.items);
  buffer_free(&collector->bytes);
  buffer_free(&collector->scratch);
  buffer_free(&collector->block);
  free(collector);
}

void collector_begin(TripleSink *sink, ChunkId chunk, uint32_t first_chunk, Census *census) {
  Collector *collector = (Collector *)sink;
  const Facts *facts = collector->facts;
  // Only scopes.c needs this, to tell several files of lines apart.
  sink->mention = facts->file_count > 1 && facts->files[chunk.file].is_lines ? mention : NULL;
  collector->chunk = chunk;
  collector->first = NO_ID;
  sink->stanza = 0;
  collector->anonymous_seed = (uint64_t)(first_chunk + 1) << 32;
  collector->census = census;
}

static bool suggests_record(const Collector *collector, Fact fact) {
  const SymbolInfo *use = info(collector, fact.predicate);
  if (fact.kind != VALUE_SYMBOL)
    return use->is_title || use->is_about_person;
  const SymbolInfo *value = info(collector, fact_symbol(fact));
  return value->class_order && value->type != NOT_A_PUBLICATION;
}

static Text entry_bytes(const Collector *collector, const Entry *entry) {
  return (Text){collector->bytes.items + entry->start, entry->size};
}

static Text subject_iri(const Collector *collector, const Subject *subject) {
  return (Text){collector->bytes.items + subject->iri_start, subject->iri_size};
}

static bool is_candidate(const Collector *collector, const Subject *subject) {
  // dblp lists a person's usual name among the others. If that is all, there is no profile.
  Text name = NO_TEXT, alias = NO_TEXT;
  for (uint32_t next = subject->first; next; next = collector->entries.items[next - 1].next) {
    Text bytes = entry_bytes(collector, &collector->entries.items[next - 1]);
    Fact fact = take_fact(&bytes);
    const SymbolInfo *use = info(collector, fact.predicate);
    if (suggests_record(collector, fact) || (use->is_alias && alias.size))
      return true;
    if (use->is_alias)
      alias = fact.value;
    else if (use->is_name)
      name = fact.value;
  }
  return alias.size && !text_equal(alias, name);
}

// Links each subject's entries. A stanza loses its fingerprint if skipping it could change more
// than its own record: if it describes other IRIs or records, links back, or affects the file's
// scope.
static void sort_out_subjects(Collector *collector, Stanzas *stanzas) {
  Stanza none = {0};
  for (uint32_t i = 0; i < collector->entries.count; i++) {
    const Entry *entry = &collector->entries.items[i];
    Subject *subject = &collector->subjects.items[entry->subject];
    subject->stanza = subject->last ? subject->stanza : entry->stanza;
    subject->is_shared |= entry->stanza != subject->stanza;
    *(subject->last ? &collector->entries.items[subject->last - 1].next : &subject->first) = i + 1;
    subject->last = i + 1;
  }
  EACH (subject, collector->subjects)
    subject->is_candidate = is_candidate(collector, subject);
  const Entry *checked = NULL;
  EACH (entry, collector->entries) {
    Stanza *stanza = stanzas->list.count ? &stanzas->list.items[entry->stanza] : &none;
    if (!stanza->fingerprint)
      continue;
    const Subject *subject = &collector->subjects.items[entry->subject];
    Text bytes = entry_bytes(collector, entry);
    const SymbolInfo *use = info(collector, take_fact(&bytes).predicate);
    bool is_checked =
        checked && checked->subject == entry->subject && checked->stanza == entry->stanza;
    if (use->is_inverse || use->marks_item ||
        (!is_checked && (subject->iri_size || subject->is_candidate) &&
         !text_equal(subject_iri(collector, subject), stanza->subject)))
      stanza->fingerprint = 0;
    checked = entry;
  }
}

static bool write_fragment(Collector *collector, const Subject *subject, const Stanzas *stanzas,
                           Block *block, Error *error) {
  collector->scratch.count = 0;
  for (uint32_t next = subject->first; next; next = collector->entries.items[next - 1].next)
    buffer_add(&collector->scratch, entry_bytes(collector, &collector->entries.items[next - 1]));
  Fragment fragment = {.id = subject->id,
                       .chunk = collector->chunk,
                       .is_candidate = subject->is_candidate,
                       .iri = subject_iri(collector, subject),
                       .facts = buffer_text(&collector->scratch)};
  if (stanzas->list.count) {
    fragment.stanza = subject->stanza + 1;
    fragment.fingerprint =
        subject->is_shared ? 0 : stanzas->list.items[subject->stanza].fingerprint;
  }
  block->has_candidates |= fragment.is_candidate;
  return fragment_write(&fragment, &collector->block, error);
}

static FileEnd file_end(const Collector *collector, uint32_t subject) {
  FileEnd end = {collector->subjects.items[subject].id};
  EACH (entry, collector->entries) {
    if (entry->subject != subject)
      continue;
    Text bytes = entry_bytes(collector, entry);
    Fact fact = take_fact(&bytes);
    Symbol said = fact.kind == VALUE_SYMBOL ? fact_symbol(fact) : fact.predicate;
    if (said != SYMBOL_MENTIONED)
      bitset_add(end.said, said % 1024);
  }
  return end;
}

bool collector_flush(TripleSink *sink, const Chunk *chunk, Stanzas *stanzas, Error *error) {
  Collector *collector = (Collector *)sink;
  FileFacts *file = &collector->facts->files[chunk->id.file];
  if (chunk->first && collector->first != NO_ID)
    file->first = file_end(collector, collector->first);
  if (chunk->last && collector->first != NO_ID)
    file->last = file_end(collector, collector->current);
  if (collector->bytes.count > MAX_COLLECTED_BYTES)
    return FAIL(error,
                "its prefixes expand a few statements to more than %d MiB, which is the limit",
                MAX_COLLECTED_BYTES >> 20);
  sort_out_subjects(collector, stanzas);
  Block block = {.chunk = collector->chunk};
  collector->block.count = 0;
  EACH (subject, collector->subjects)
    if (subject->first && !write_fragment(collector, subject, stanzas, &block, error))
      return false;
  if (!facts_add_block(collector->facts, buffer_text(&collector->block), &block, error))
    return false;
  for (Text rest = buffer_text(&collector->block); rest.size;) {
    Fragment fragment;
    Place place = take_placed_fragment(&rest, &block, &fragment);
    if (!partitions_add(&collector->facts->places, collector->worker, (Pair){fragment.id, place},
                        error))
      return false;
  }
  node_map_clear(&collector->numbers);
  collector->subjects.count = collector->entries.count = collector->settled =
      collector->bytes.count = 0;
  return true;
}
