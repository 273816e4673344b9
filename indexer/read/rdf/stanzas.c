// Lines are not checked here. A fingerprint is kept only once the parser has found all of its
// stanza's lines plain, and so what is assumed of them holds for any stanza that has it again.
#include "indexer/read/rdf/stanzas.h"

#include "indexer/base/cpu.h"
#include "indexer/read/rdf/plain_line.h"
#include "indexer/text/identifier.h"

// The IRI that a text starts with, in its brackets, or nothing.
static Text leading_iri(Text text) {
  const char *end = text_at(text, 0) == '<' ? plain_object_end(text.data) : NULL;
  return end ? text_between(text.data, end) : NO_TEXT;
}

size_t stanzas_last_start(Text lines) {
  Text subject = NO_TEXT;
  for (Text before = lines; before.size;) {
    before.size -= text_after_last(text_head(before, before.size - 1), '\n').size + 1;
    Text iri = leading_iri(text_from(lines, before.size));
    if (iri.size && subject.size && !text_equal(iri, subject))
      return (size_t)(subject.data - lines.data);
    subject = iri.size ? iri : subject;
  }
  return lines.size;
}

static void clear(Stanzas *stanzas) {
  stanzas->list.count = stanzas->labels.count = 0;
  node_map_clear(&stanzas->label_numbers);
  arena_clear(&stanzas->keys);
}

static Stanza stanza_about(Stanzas *stanzas, Text iri) {
  Text subject = iri.size ? plain_iri(iri) : NO_TEXT;
  return (Stanza){.subject = subject,
                  .key = dblp_key_in_url(subject, &stanzas->keys),
                  .first_label = (uint32_t)stanzas->labels.count};
}

static void add_stanza(Stanzas *stanzas, Stanza stanza) {
  stanza.end_label = (uint32_t)stanzas->labels.count;
  if (stanza.fingerprint || !stanzas->list.count || LAST(stanzas->list).fingerprint) {
    PUSH(stanzas->list, stanza);
    return;
  }
  LAST(stanzas->list).text.size += stanza.text.size;
  LAST(stanzas->list).lines += stanza.lines;
}

// Each dump may have other labels. So the fingerprint is of the text without them, and of where
// the stanza's first, second... label stands in that.
typedef struct {
  Stanzas *stanzas;
  Text iri; // the record's, in its brackets
  uint32_t first_label;
  const char *copied; // how far the text is in `unlabelled`
  Text last_label;
  uint32_t last_number;
} Unlabelling;

static StanzaLabel *take_out_label(Unlabelling *unlabelling, Text label, bool repeats_last) {
  Stanzas *stanzas = unlabelling->stanzas;
  if (!repeats_last) {
    NodeId node = labelled_node(label);
    uint32_t fresh = (uint32_t)stanzas->labels.count,
             number = node_map_intern(&stanzas->label_numbers, node, fresh);
    if (number < unlabelling->first_label)
      node_map_slot(&stanzas->label_numbers, node)->value = (number = fresh) + 1;
    if (number == fresh)
      PUSH(stanzas->labels, (StanzaLabel){node});
    unlabelling->last_label = label;
    unlabelling->last_number = number;
  }
  buffer_add(&stanzas->unlabelled, text_between(unlabelling->copied, label.data));
  unlabelling->copied = text_end(label);
  PUSH(stanzas->label_uses, (uint32_t)stanzas->unlabelled.count);
  PUSH(stanzas->label_uses, unlabelling->last_number - unlabelling->first_label);
  return &stanzas->labels.items[unlabelling->last_number];
}

// It counts only if it stands right before the line's dot.
static void take_out_object(Unlabelling *unlabelling, Text line) {
  line.size -= text_last(line) == '\r';
  if (!text_drop(&line, TEXT(" .")))
    return;
  const char *object = text_after_last(line, ' ').data;
  Text label = plain_label(object);
  if (!label.size || text_end(label) != text_end(line) || object == line.data)
    return;
  StanzaLabel *taken = take_out_label(unlabelling, label, false);
  Text between = text_from(text_between(line.data, object), unlabelling->iri.size);
  taken->has_other_referrers |= taken->predicate.size || *line.data != '<' ||
                                !text_skip(&between, TEXT(" <")) ||
                                !text_drop(&between, TEXT("> "));
  taken->predicate = between;
}

static void take_out_labels(Unlabelling *unlabelling, Text line) {
  if (*line.data == '_') {
    Text last = unlabelling->last_label, next = {line.data + 2, last.size};
    bool repeats = last.size && line.size > last.size + 2 && line.data[1] == ':' &&
                   *text_end(next) == ' ' && text_equal(next, last);
    Text label = repeats ? next : plain_label(line.data);
    if (label.size)
      take_out_label(unlabelling, label, repeats);
  }
  if (line.size < 4)
    return;
  char last = text_end(line)[text_end(line)[-1] == '\r' ? -4 : -3];
  if (last != '>' && last != '"')
    take_out_object(unlabelling, line);
}

// All at once, so that the work on one line need not wait for the search for its end.
static void find_line_ends(Text text, Ids *ends) {
  ends->count = 0;
  for (uint32_t at = 0; at < text.size; at += MASK_BYTES) {
    uint64_t found = places_of_byte(text.data + at, '\n');
    RESERVE(*ends, MASK_BYTES);
    do { // Most blocks have one or none, and take no branch for it.
      ends->items[ends->count] = at + (uint32_t)__builtin_ctzll(found | UINT64_C(1) << 63);
      ends->count += found != 0;
    } while (found &= found - 1);
  }
  if (text_last(text) != '\n')
    PUSH(*ends, (uint32_t)text.size);
}

// Only the IRI's end is compared. A stanza that takes in another subject gets no fingerprint.
static bool has_other_iri(const char *line, size_t line_size, Text iri) {
  if (*line != '<' || line_size < iri.size || iri.size < sizeof(Bytes))
    return *line == '<';
  size_t at = iri.size - sizeof(Bytes);
  return bytes_mask(bytes_load(line + at) != bytes_load(iri.data + at));
}

// It ends before the next line whose subject is another IRI.
static Stanza stanza_from_line(Stanzas *stanzas, Text text, size_t first) {
  const uint32_t *ends = stanzas->line_ends.items;
  size_t start = first ? ends[first - 1] + 1 : 0, at = start, line = first;
  Text iri = leading_iri(text_from(text, start));
  Stanza stanza = stanza_about(stanzas, iri);
  Unlabelling unlabelling = {stanzas, iri, stanza.first_label, text.data + start};
  stanzas->unlabelled.count = stanzas->label_uses.count = 0;
  do {
    if (stanza.key.size)
      take_out_labels(&unlabelling, (Text){text.data + at, ends[line] - at});
    at = ends[line++] + 1;
  } while (line < stanzas->line_ends.count && !has_other_iri(text.data + at, ends[line] - at, iri));
  stanza.lines = (uint32_t)(line - first);
  stanza.text = text_from(text_head(text, at), start);
  if (stanza.key.size) {
    buffer_add(&stanzas->unlabelled, text_between(unlabelling.copied, text_end(stanza.text)));
    uint64_t uses = text_hash(BYTES_IN(stanzas->label_uses), stanzas->seed);
    stanza.fingerprint = fingerprint_of(buffer_text(&stanzas->unlabelled), uses);
  }
  return stanza;
}

void stanzas_of_lines(Stanzas *stanzas, Text text) {
  clear(stanzas);
  find_line_ends(text, &stanzas->line_ends);
  for (size_t line = 0; text.size && line < stanzas->line_ends.count;) {
    Stanza stanza = stanza_from_line(stanzas, text, line);
    line += stanza.lines;
    add_stanza(stanzas, stanza);
  }
}

Stanza stanza_of_statement(Stanzas *stanzas, Text statement, const Prefixes *prefixes) {
  Stanza stanza = stanza_about(stanzas, leading_iri(statement));
  if (stanza.key.size)
    stanza.fingerprint = fingerprint_of(statement, stanzas->seed ^ prefixes->digest);
  return stanza;
}

void stanzas_of_turtle(Stanzas *stanzas, Text text, const Outline *outline) {
  clear(stanzas);
  Boundary from = {0, outline->starts_in_graph};
  size_t label = 0;
  EACH (to, outline->boundaries) {
    Text passage = {text.data + from.end, to->end - from.end}, statement = text_trim(passage);
    bool is_plain = !outline->has_directives && !from.in_graph && !to->in_graph;
    for (; label < outline->labels.count && outline->labels.items[label] <= to->end; label++)
      is_plain = false;
    Stanza stanza =
        stanza_of_statement(stanzas, is_plain ? statement : NO_TEXT, &outline->prefixes);
    stanza.text = passage;
    add_stanza(stanzas, stanza);
    from = *to;
  }
}

void stanzas_free(Stanzas *stanzas) {
  free(stanzas->list.items);
  free(stanzas->labels.items);
  free(stanzas->label_numbers.slots);
  buffer_free(&stanzas->unlabelled);
  free(stanzas->label_uses.items);
  free(stanzas->line_ends.items);
  arena_free(&stanzas->keys);
}
