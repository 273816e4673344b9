#include "search/rank/occurrence.h"

#include "indexer/format/person.h"

MarkReader mark_reader(Plan *plan) {
  MarkReader reader = {.plan = plan};
  EACH (expansion, plan->ranking.expansions)
    reader.expansion_starts |= matcher_bit(expansion->first);
  return reader;
}

const Marks *take_expansion(MarkReader *reader, uint32_t first, Text *words, Scope scope) {
  Plan *plan = reader->plan;
  EACH (expansion, plan->ranking.expansions) {
    Text rest = *words;
    Marks joint = {.units = expansion->unit, .typed = expansion->unit};
    size_t count = 0;
    for (uint32_t word = first; word < plan->index->words.count; word = take_word(&rest)) {
      const Marks *marks = marks_of(&plan->marks, word, scope);
      if (!(marks->matchers & matcher_bit(expansion->first + count)))
        break;
      joint.units |= marks->units;
      joint.typed |= marks->typed;
      if (++count < expansion->count)
        continue;
      *words = rest;
      reader->expansion = joint;
      reader->expanded |= expansion->unit;
      reader->extra_words += (unsigned)count - 1;
      return &reader->expansion;
    }
  }
  return marks_of(&plan->marks, first, scope);
}

Occurrence find_in_parts(MarkReader *reader, Text text, Scope scope, Units wanted) {
  Occurrence seen = {0};
  while (text.size) {
    Occurrence part = find_units(reader, &text, scope, wanted);
    seen.found |= part.found;
    seen.unstemmed |= part.unstemmed;
    seen.typed |= part.typed;
    seen.adjacent |= part.adjacent;
  }
  return seen;
}

NameOccurrence find_in_names(MarkReader *reader, Text people, Units wanted) {
  const Index *index = reader->plan->index;
  Units comma = reader->plan->ranking.before_comma;
  NameOccurrence all = {0};
  people_prefetch(index, people);
  while (people.size) {
    Text words = person_words(index, take_person(&people));
    Occurrence name = find_units(reader, &words, SCOPE_NAME, wanted);
    all.found |= name.unstemmed;
    all.surnames |= name.at_end;
    all.typed |= name.typed;
    *(name.all_words_match ? &all.whole : &all.part) |=
        (name.in_order & ~comma) | (name.turned & comma);
    *(name.all_words_match ? &all.whole_turned : &all.part_turned) |= name.in_order | name.turned;
  }
  return all;
}

unsigned find_at_start(MarkReader *reader, Text title, bool *is_whole_title) {
  const Ranking *ranking = &reader->plan->ranking;
  unsigned words = 0;
  reader->extra_words = 0;
  for (Units next = 1; next & ranking->all; next <<= 1, words++) {
    const Marks *marks = take_marks(reader, &title, SCOPE_TITLE);
    if (!marks || !(marks->units & ranking->in_title & next))
      return 0;
    if (marks->joined & next && marks->joined & next << 1)
      next <<= 1;
  }
  *is_whole_title = take_word(&title) == NO_ID;
  return words + reader->extra_words;
}
