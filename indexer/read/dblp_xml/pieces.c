#include "indexer/read/dblp_xml/pieces.h"

#include "indexer/base/cpu.h"
#include "indexer/read/dblp_xml/document.h"

// The name in a tag that starts after its "<" or "</".
static Text tag_name(Text tag) {
  size_t size = 0;
  while (is_alnum(text_at(tag, size)) || is_one_of(text_at(tag, size), "-_.:"))
    size++;
  return text_head(tag, size);
}

// Takes a comment, a CDATA section or an instruction, in which tags are only text.
static bool skip_opaque(Text *text) {
  static const char *const pairs[][2] = {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}};
  for (size_t i = 0; i < COUNT(pairs); i++)
    if (text_skip(text, text_of(pairs[i][0]))) {
      *text = text_from(*text, text_find(*text, text_of(pairs[i][1])) + strlen(pairs[i][1]));
      return true;
    }
  return false;
}

// Moves past the "<" of the next start tag, and returns its name.
static Text next_start_tag(Text *text) {
  while ((*text = text_from(*text, text_find(*text, TEXT("<")))).size) {
    if (skip_opaque(text))
      continue;
    *text = text_from(*text, 1);
    if (is_letter(text_at(*text, 0)))
      return tag_name(*text);
  }
  return NO_TEXT;
}

bool dblp_xml_starts(Text head) {
  text_skip(&head, BYTE_ORDER_MARK);
  if (text_at(text_trim(head), 0) != '<')
    return false;
  Text name = next_start_tag(&head);
  if (text_equal(name, TEXT("dblp")) || text_equal(name, TEXT("dblpperson")))
    return true;
  // Extracts have roots of their own.
  if (!dblp_is_record_tag(name))
    name = next_start_tag(&head);
  Text tag = text_split(&head, '>');
  return dblp_is_record_tag(name) && text_contains(tag, TEXT("key="));
}

DblpFrame dblp_xml_frame(Text head, Arena *arena) {
  Buffer opening = {0};
  if (text_skip(&head, BYTE_ORDER_MARK))
    buffer_add(&opening, BYTE_ORDER_MARK);
  if (text_starts(head, TEXT("<?xml")))
    buffer_add_printable(&opening, text_head(head, text_find(head, TEXT("?>")) + 2));
  Text root = next_start_tag(&head);
  buffer_printf(&opening, "<%.*s>", TEXT_ARGS(root));
  DblpFrame frame = {arena_copy(arena, buffer_text(&opening)),
                     arena_join(arena, arena_join(arena, TEXT("</"), root), TEXT(">"))};
  buffer_free(&opening);
  return frame;
}

// In a person's export, each record is within an <r>. The cut comes before the next start tag, so
// that it never separates the root's end tag from the last record.
static size_t last_cut(Text text) {
  for (Text before = text; before.size;) {
    Text tag = text_after_last(before, '<');
    before.size -= MIN(before.size, tag.size + 1);
    Text name = tag_name(tag), earlier = text_after_last(before, '<');
    if (name.size == tag.size || !text_skip(&earlier, TEXT("/")))
      continue;
    if (text_equal(name, TEXT("r")) ||
        (dblp_is_record_tag(name) && dblp_is_record_tag(tag_name(earlier))))
      return before.size;
  }
  return 0;
}

// The offset of the next "<!" or "<?". Those signs are much rarer than "<".
static size_t find_opaque(Text text, char sign) {
  for (size_t at = 1; (at += text_find(text_from(text, at), (Text){&sign, 1})) < text.size; at++)
    if (text.data[at - 1] == '<')
      return at - 1;
  return text.size;
}

size_t dblp_xml_whole_size(Text text) {
  size_t size = 0, comment = find_opaque(text, '!'), instruction = find_opaque(text, '?');
  for (size_t at = 0; at < text.size;) {
    if (comment < at)
      comment = at + find_opaque(text_from(text, at), '!');
    if (instruction < at)
      instruction = at + find_opaque(text_from(text, at), '?');
    size_t end = MIN(comment, instruction), cut = last_cut(text_from(text_head(text, end), at));
    size = cut ? at + cut : size;
    Text rest = text_from(text, end);
    at = skip_opaque(&rest) ? text.size - rest.size : end + 1;
  }
  return size;
}

bool dblp_xml_has_opaque(Text text) {
  return find_opaque(text, '!') < text.size || find_opaque(text, '?') < text.size;
}

// The size of the element that starts here, or 0 if it has another of its name within it.
static size_t element_size(Text text, Text name) {
  for (size_t at = 1 + name.size; at + name.size < text.size;) {
    const char *place = text.data + at;
    Bytes before = bytes_load(place - 1);
    unsigned index =
        bytes_first_set(((before == '<') | (before == '/')) & (bytes_load(place) == *name.data) &
                        (bytes_load(place + name.size - 1) == text_last(name)));
    at += index;
    if (index == sizeof(Bytes))
      continue;
    bool closes = text.data[at - 1] == '/';
    if ((!closes || text.data[at - 2] == '<') && text_equal(tag_name(text_from(text, at)), name))
      return closes && text_at(text, at + name.size) == '>' ? at + name.size + 1 : 0;
    at++;
  }
  return 0;
}

Text dblp_xml_take_record(Text *text, Text *key) {
  Text rest = *text;
  while (is_space(text_at(rest, 0)))
    take_bytes(&rest, 1);
  Text name = tag_name(text_from(rest, 1));
  size_t size = text_at(rest, 0) == '<' && dblp_is_record_tag(name) ? element_size(rest, name) : 0;
  if (!size)
    return NO_TEXT;
  Text record = take_bytes(&rest, size), inside = record, tag = text_split(&inside, '>');
  tag = text_from(tag, text_find(tag, TEXT(" key=\"")) + TEXT(" key=\"").size);
  *key = text_split(&tag, '"');
  *text = rest;
  return record;
}
