#include "indexer/read/rdf/turtle_filter.h"

#include "indexer/read/rdf/plain_line.h"

// The end of a prefixed name of letters, whose prefix is defined, or NULL.
static const char *expand_name(const Prefixes *prefixes, const char *name, Buffer *iri) {
  const char *end = name;
  while (is_letter(*end))
    end++;
  if (*end++ != ':')
    return NULL;
  while (is_letter(*end) || (*end == '-' && is_letter(end[-1])))
    end++;
  return prefixes_expand(prefixes, text_between(name, end), iri) ? end : NULL;
}

static const char *skip_object(const Prefixes *prefixes, const char *start) {
  const char *end =
      is_letter(*start) ? expand_name(prefixes, start, NULL) : plain_object_end(start);
  return end && end[-1] == '"' && end[0] == '^' && end[1] == '^'
             ? expand_name(prefixes, end + 2, NULL)
             : end;
}

// Where the next semicolon ends, if only plain objects stand before it.
static const char *skip_objects(const Prefixes *prefixes, const char *at) {
  for (; *at == ' ' && (at = skip_object(prefixes, at + 1)); at++)
    if (*at != ',')
      return at[0] == ' ' && at[1] == ';' ? at + 2 : NULL;
  return NULL;
}

static size_t first_opening(const Outline *outline, size_t position) {
  size_t low = 0;
  for (size_t high = outline->openings.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (outline->openings.items[middle].end <= position)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void turtle_find_unwanted(const Chunk *chunk, const Outline *outline, Text passage,
                          TripleSink *sink, Texts *unwanted) {
  Buffer predicate = {0};
  const char *statement = NULL, *subject_end = NULL;
  for (size_t i = first_opening(outline, (size_t)(passage.data - chunk->text.items));
       i < outline->openings.count; i++) {
    const Opening *opening = &outline->openings.items[i];
    const char *start = chunk->text.items + opening->end, *name = start;
    if (start > text_end(passage))
      break;
    while (*name == ' ' || *name == '\t' || *name == '\n')
      name++;
    predicate.count = 0;
    const char *name_end = expand_name(&outline->prefixes, name, &predicate);
    if (!name_end)
      continue;
    if (statement != chunk->text.items + opening->statement) {
      statement = chunk->text.items + opening->statement;
      subject_end = *statement == '<' ? plain_object_end(statement) : NULL;
    }
    Text subject =
        subject_end && !opening->is_nested ? text_between(statement + 1, subject_end - 1) : NO_TEXT;
    const char *end = sink->judge(sink, subject, buffer_text(&predicate), NO_TEXT).predicate
                          ? NULL
                          : skip_objects(&outline->prefixes, name_end);
    if (end)
      PUSH(*unwanted, text_between(start, end));
  }
  buffer_free(&predicate);
}
