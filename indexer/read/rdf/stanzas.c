// Lines are not checked here. A fingerprint is kept only once the parser has found all of its
// stanza's lines plain, and so what is assumed of them holds for any stanza that has it again.
#include "indexer/read/rdf/stanzas.h"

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
  uint32_t first_label;
  const char *copied; // how far the text is in `unlabelled`
  Text last_label;
  uint32_t last_number;
} Unlabelling;

static StanzaLabel *take_out_label(Unlabelling *unlabelling, Text label) {
  Stanzas *stanzas = unlabelling->stanzas;
  if (!text_equal(label, unlabelling->last_label)) {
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

// The label that stands right before the line's dot, or nothing.
static Text object_label(Text line) {
  line.size -= text_last(line) == '\r';
  if (!text_drop(&line, TEXT(" .")) || text_last(line) == '>' || text_last(line) == '"')
    return NO_TEXT;
  Text label = plain_label(text_after_last(line, ' ').data);
  return text_end(label) == text_end(line) ? label : NO_TEXT;
}

static void take_out_labels(Unlabelling *unlabelling, Text line) {
  Text label = *line.data == '_' ? plain_label(line.data) : NO_TEXT;
  if (label.size)
    take_out_label(unlabelling, label);
  if ((label = object_label(line)).size && label.data > unlabelling->copied) {
    StanzaLabel *object = take_out_label(unlabelling, label);
    object->has_more_referrers = object->referrer;
    object->referrer = line.data;
  }
}

// It ends before the next line whose subject is another IRI.
static Stanza take_line_stanza(Stanzas *stanzas, Text *rest) {
  Text iri = leading_iri(*rest);
  Stanza stanza = stanza_about(stanzas, iri);
  Unlabelling unlabelling = {stanzas, stanza.first_label, rest->data};
  stanzas->unlabelled.count = stanzas->label_uses.count = 0;
  const char *at = rest->data, *end = text_end(*rest);
  do {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    if (stanza.key.size && line_end)
      take_out_labels(&unlabelling, text_between(at, line_end));
    at = line_end ? line_end + 1 : end;
    stanza.lines++;
  } while (at < end && (*at != '<' || (iri.size && text_starts(text_between(at, end), iri))));
  stanza.text = take_bytes(rest, (size_t)(at - rest->data));
  if (stanza.key.size) {
    buffer_add(&stanzas->unlabelled, text_between(unlabelling.copied, at));
    uint64_t uses = text_hash(BYTES_IN(stanzas->label_uses), stanzas->seed);
    stanza.fingerprint = fingerprint_of(buffer_text(&stanzas->unlabelled), uses);
  }
  return stanza;
}

void stanzas_of_lines(Stanzas *stanzas, Text text) {
  clear(stanzas);
  while (text.size)
    add_stanza(stanzas, take_line_stanza(stanzas, &text));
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
    Stanza stanza = stanza_about(stanzas, is_plain ? leading_iri(statement) : NO_TEXT);
    stanza.text = passage;
    if (stanza.key.size)
      stanza.fingerprint = fingerprint_of(statement, stanzas->seed ^ outline->prefixes.digest);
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
  arena_free(&stanzas->keys);
}
