#include "indexer/read/rdf/turtle_filter.h"

#include "indexer/read/rdf/plain_line.h"

// The end of a prefixed name of letters, whose prefix is defined, or NULL.
static const char *expand_name(const SerdEnv *env, const char *name, SerdChunk parts[2]) {
  const char *end = name;
  while (is_letter(*end))
    end++;
  if (*end++ != ':')
    return NULL;
  while (is_letter(*end) || (*end == '-' && is_letter(end[-1])))
    end++;
  SerdNode curie = {
      .buf = (const uint8_t *)name, .n_bytes = (size_t)(end - name), .type = SERD_CURIE};
  return serd_env_expand(env, &curie, &parts[0], &parts[1]) ? NULL : end;
}

static const char *skip_object(const SerdEnv *env, const char *start) {
  SerdChunk unused[2];
  const char *end = is_letter(*start) ? expand_name(env, start, unused) : plain_object_end(start);
  return end && end[-1] == '"' && end[0] == '^' && end[1] == '^' ? expand_name(env, end + 2, unused)
                                                                 : end;
}

// Where the next semicolon ends, if only plain objects stand before it.
static const char *skip_objects(const SerdEnv *env, const char *at) {
  for (; *at == ' ' && (at = skip_object(env, at + 1)); at++)
    if (*at != ',')
      return at[0] == ' ' && at[1] == ';' ? at + 2 : NULL;
  return NULL;
}

void turtle_find_unwanted(const Chunk *chunk, TripleSink *sink, Texts *unwanted) {
  Buffer predicate = {0};
  const char *statement = NULL, *subject_end = NULL;
  EACH (opening, chunk->openings) {
    const char *start = chunk->text.items + opening->end, *name = start;
    while (*name == ' ' || *name == '\t' || *name == '\n')
      name++;
    SerdChunk parts[2];
    const char *name_end = expand_name(chunk->env, name, parts);
    if (!name_end)
      continue;
    predicate.count = 0;
    for (size_t i = 0; i < COUNT(parts); i++)
      buffer_add(&predicate, (Text){(const char *)parts[i].buf, parts[i].len});
    if (statement != chunk->text.items + opening->statement) {
      statement = chunk->text.items + opening->statement;
      subject_end = *statement == '<' ? plain_object_end(statement) : NULL;
    }
    Text subject =
        subject_end && !opening->is_nested ? text_between(statement + 1, subject_end - 1) : NO_TEXT;
    const char *end = sink->judge(sink, subject, buffer_text(&predicate), NO_TEXT).predicate
                          ? NULL
                          : skip_objects(chunk->env, name_end);
    if (end)
      PUSH(*unwanted, text_between(start, end));
  }
  buffer_free(&predicate);
}
