#include "indexer/read/bibtex/name_list.h"

#include "indexer/read/bibtex/entry_fields.h"
#include "indexer/read/fields.h"
#include "indexer/text/names.h"
#include "indexer/text/tex_syntax.h"

#include <utf8proc.h>

// Takes what stands before the next byte of a kind that is outside braces, and that byte too.
static Text take_until(Text *text, bool (*separates)(char)) {
  size_t size = 0;
  for (size_t depth = 0; size < text->size && (depth || !separates(text->data[size])); size++) {
    char c = text->data[size];
    depth += (size_t)((c == '{') - (depth && c == '}'));
    size += c == '\\' && is_one_of(text_at(*text, size + 1), "~,");
  }
  Text taken = take_bytes(text, size);
  *text = text_from(*text, 1);
  return taken;
}

static bool is_comma(char c) {
  return c == ',';
}

static bool is_word_break(char c) {
  return is_space(c) || c == '~';
}

static Text take_word(Text *text) {
  while (is_word_break(text_at(*text, 0)))
    *text = text_from(*text, 1);
  return take_until(text, is_word_break);
}

// "van" and "{\'a}", but not "{van}", whose braces hide its case.
static bool is_particle(Record *record, Text word) {
  if (is_upper(*word.data) || (*word.data == '{' && text_at(word, 1) != '\\'))
    return false;
  word = bib_text(record, word);
  return word.size && utf8proc_category(text_next_character(&word)) == UTF8PROC_CATEGORY_LL;
}

// "First von Last" states its parts only by a von part or by braces. Without those, BibTeX merely
// takes the last word as the family name, which is wrong for "Martin Luther King Jr.".
static void add_uninverted(Record *record, Text name) {
  Text family = NO_TEXT, last = NO_TEXT;
  for (Text rest = name, word; (word = take_word(&rest)).size; last = word)
    if (!family.size && rest.size && is_particle(record, word))
      family = text_between(word.data, text_end(name));
  if (!family.size && text_at(last, 0) == '{' && text_count(bib_text(record, last), ' '))
    family = last;
  Text given = text_head(name, family.size ? (size_t)(family.data - name.data) : 0);
  bool all_in_lower_case = !given.size && last.size && is_particle(record, last); // "bell hooks"
  if (family.size && !all_in_lower_case)
    record_add_name(record, bib_text(record, given), bib_text(record, family), NO_TEXT);
  else if ((name = bib_text(record, name)).size)
    PUSH(record->people, (Person){name, NO_TEXT, NO_TEXT});
}

// biblatex's "family=Beethoven, given=Ludwig, prefix=van".
static bool add_labelled(Record *record, Text name) {
  static const char *const labels[] = {"given", "prefix", "family", "suffix"};
  Text parts[COUNT(labels)] = {NO_TEXT, NO_TEXT, NO_TEXT, NO_TEXT};
  while (name.size) {
    Text part = take_until(&name, is_comma);
    int label = text_choice(text_trim(text_split(&part, '=')), labels, COUNT(labels));
    if (label >= 0)
      parts[label] = bib_text(record, part);
  }
  Text family = arena_join_with(&record->arena, parts[1], " ", parts[2]);
  record_add_name(record, parts[0], family, parts[3]);
  return parts[0].size || family.size || parts[3].size;
}

static bool is_one_group(Text name) {
  bool closed = false;
  if (text_at(name, 0) == '{')
    tex_take_group(&name, &closed);
  return closed && !name.size;
}

static bool has_several_words(Text text) {
  take_word(&text);
  return take_word(&text).size;
}

// "Amy Abel, Bo Young, Cy Zorn", which BibTeX misreads or refuses.
static bool lists_whole_names(Text name) {
  size_t count = 0;
  for (; name.size; count++)
    if (!has_several_words(take_until(&name, is_comma)))
      return false;
  return count > 2;
}

static void add_name(Record *record, Text name) {
  while (is_space(text_last(name)) || text_last(name) == ',')
    name.size--;
  Text rest = name, family = take_until(&rest, is_comma);
  if (is_one_group(name)) {
    record_add_organization(record, bib_text(record, name));
  } else if (text_count(family, '=') && add_labelled(record, name)) {
    return;
  } else if (!rest.size) {
    add_uninverted(record, name);
  } else if (lists_whole_names(name)) {
    while (name.size)
      add_uninverted(record, text_trim(take_until(&name, is_comma)));
  } else {
    Text second = bib_text(record, take_until(&rest, is_comma)), third = bib_text(record, rest);
    bool suffix_is_last = !third.size || is_name_suffix(third); // "King, Martin Luther, Jr."
    record_add_name(record, suffix_is_last ? second : third, bib_text(record, family),
                    suffix_is_last ? third : second);
  }
}

// Text from web pages has no-break spaces, even around "and".
static Text with_plain_spaces(Text list, Arena *arena) {
  if (text_is_ascii(list))
    return list;
  char *plain = arena_allocate(arena, list.size), *end = plain;
  while (list.size)
    *end++ = (char)(text_skip(&list, TEXT("\xC2\xA0")) ? ' ' : *take_bytes(&list, 1).data);
  return text_between(plain, end);
}

bool bib_add_names(Record *record, Text list) {
  list = with_plain_spaces(list, &record->arena);
  bool has_others = false;
  while ((list = text_trim(list)).size && record->people.count <= MAX_PEOPLE) {
    Text name = text_head(list, 0);
    for (Text word; (word = take_word(&list)).size && !text_equal_caseless(word, TEXT("and"));)
      name = text_between(name.data, text_end(word));
    has_others = text_equal_caseless(name, TEXT("others"));
    if (has_others)
      continue;
    static const char *const endings[] = {"et al.", "et~al.", "et al", "{et al.}"};
    for (size_t i = 0; i < COUNT(endings) && !has_others; i++)
      if (text_ends(name, text_of(endings[i])) &&
          !is_letter(text_at(name, name.size - strlen(endings[i]) - 1)))
        has_others = text_drop(&name, text_of(endings[i]));
    add_name(record, name);
  }
  return has_others;
}
