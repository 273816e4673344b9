#include "indexer/read/rdf/collector.h"

#include "indexer/read/rdf/collection.h"
#include "indexer/read/rdf/node_map.h"

// Long prefixes could make a small chunk say very much.
enum { MAX_COLLECTED_BYTES = 256 << 20, RANK_SHIFT = 16 };

// An IRI that was looked up lately. A dump has few predicates and classes, and says them over and
// over.
typedef struct {
  char text[94];
  uint8_t size;
  Symbol symbol;
} Recent;

typedef struct {
  TripleSink sink;
  Collection collected;
  Census *census;
  ChunkId chunk;
  uint64_t anonymous_seed;
  NodeMap numbers; // of the subjects
  size_t settled;  // entries
  Buffer scratch;
  Recent recent[1024];
} Collector;

static const SymbolInfo *info(const Collector *collector, Symbol symbol) {
  return &collector->collected.mapping->symbols.items[symbol];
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
    return mapping_iri_symbol(collector->collected.mapping, iri);
  memcpy(&ending, text_end(iri) - sizeof ending, sizeof ending);
  Recent *recent = &collector->recent[((ending + iri.size) * UINT64_C(0x9E3779B97F4A7C15) >> 54) %
                                      COUNT(collector->recent)];
  if (!text_equal(iri, (Text){recent->text, recent->size})) {
    memcpy(recent->text, iri.data, iri.size);
    recent->size = (uint8_t)iri.size;
    recent->symbol = mapping_iri_symbol(collector->collected.mapping, iri);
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
  if (use->is_ignored && is_ignored(collector->collected.mapping, subject, symbol))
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
  uint32_t number =
      node_map_intern(&collector->numbers, id, (uint32_t)collector->collected.subjects.count);
  if (number == collector->collected.subjects.count) {
    PUSH(collector->collected.subjects,
         (Subject){.id = id,
                   .iri_start = (uint32_t)collector->collected.bytes.count,
                   .iri_size = (uint32_t)term_iri(term).size});
    buffer_add(&collector->collected.bytes, term_iri(term));
  }
  return number;
}

static void add_fact(Collector *collector, uint32_t subject, uint32_t ranked_predicate,
                     ValueKind kind, Text value) {
  Buffer *bytes = &collector->collected.bytes;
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
  PUSH(collector->collected.entries,
       (Entry){subject, (uint32_t)start, (uint32_t)(bytes->count - start), 0,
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
  return mapping_symbol(collector->collected.mapping, buffer_text(&collector->scratch));
}

static void add(TripleSink *sink, const Term *subject, Verdict verdict, const Term *object) {
  Collector *collector = (Collector *)sink;
  if (collector->collected.bytes.count > MAX_COLLECTED_BYTES)
    return;
  if (subject)
    collector->collected.current = subject_number(collector, subject);
  if (collector->collected.first == NO_ID)
    collector->collected.first = collector->collected.current;
  const SymbolInfo *use = info(collector, (Symbol)verdict.predicate);
  if (use->marks_item)
    collector->collected.facts->files[collector->chunk.file].is_self_contained = true;
  Symbol value = verdict.object ? (Symbol)verdict.object
                 : use->is_test ? value_symbol(collector, object)
                                : NO_SYMBOL;
  if (value)
    add_fact(collector, collector->collected.current, verdict.predicate, VALUE_SYMBOL,
             BYTES_OF(value));
  if (use->is_step)
    add_term(collector, collector->collected.current, verdict.predicate, object);
  if (use->inverse && object->kind != TERM_LITERAL) {
    uint32_t target = subject_number(collector, object);
    BlankReference reference = {
        collector->collected.subjects.items[collector->collected.current].id,
        collector->chunk.file};
    add_fact(collector, target, use->inverse, VALUE_BLANK, BYTES_OF(reference));
  }
}

static void settle(TripleSink *sink, bool keep) {
  Collector *collector = (Collector *)sink;
  if (keep)
    collector->settled = collector->collected.entries.count;
  collector->collected.entries.count = collector->settled;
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

TripleSink *collector_new(const Mapping *mapping, Facts *facts) {
  Collector *collector = NEW(Collector, 1);
  *collector = (Collector){{judge, add, settle, restart, lose}, {mapping, facts}};
  return &collector->sink;
}

void collector_free(TripleSink *sink) {
  Collector *collector = (Collector *)sink;
  if (!collector)
    return;
  free(collector->numbers.slots);
  collection_free(&collector->collected);
  buffer_free(&collector->scratch);
  free(collector);
}

void collector_begin(TripleSink *sink, ChunkId chunk, uint32_t first_chunk, Census *census) {
  Collector *collector = (Collector *)sink;
  const Facts *facts = collector->collected.facts;
  // Only scopes.c needs this, to tell several files of lines apart.
  sink->mention = facts->file_count > 1 && facts->files[chunk.file].is_lines ? mention : NULL;
  collector->chunk = chunk;
  collector->collected.first = NO_ID;
  sink->stanza = 0;
  collector->anonymous_seed = (uint64_t)(first_chunk + 1) << 32;
  collector->census = census;
}

bool collector_flush(TripleSink *sink, const Chunk *chunk, Stanzas *stanzas, Error *error) {
  Collector *collector = (Collector *)sink;
  if (collector->collected.bytes.count > MAX_COLLECTED_BYTES)
    return FAIL(error,
                "its prefixes expand a few statements to more than %d MiB, which is the limit",
                MAX_COLLECTED_BYTES >> 20);
  node_map_clear(&collector->numbers);
  collector->settled = 0;
  return collection_write(&collector->collected, chunk, stanzas, error);
}
