#include "indexer/text/dblp_style.h"

#include "indexer/text/entities.h"

Text name_number(Text name) {
  Text last = text_from(name, name.size > 5 ? name.size - 5 : name.size);
  uint64_t number;
  return text_skip(&last, TEXT(" ")) && text_to_number(last, &number) ? last : NO_TEXT;
}

Text name_without_number(Text name) {
  return name_number(name).size ? text_head(name, name.size - 5) : name;
}

// "=" encloses an entity, or stands for any sign: the letters around it show which.
static void add_path_part(Text part, Buffer *out) {
  for (size_t letters = 0; part.size;) {
    char c = *take_bytes(&part, 1).data, entity[16] = "&";
    Text rest = part, name = text_split(&rest, '=');
    if (c == '=' && name.size < part.size && name.size < sizeof entity - 2) {
      *(char *)mempcpy(entity + 1, name.data, name.size) = ';';
      if (entity_take(&(Text){entity, name.size + 2}, out)) {
        part = rest;
        letters++;
        continue;
      }
    }
    char last = text_last(buffer_text(out));
    if (c == '=' && letters == 1 && is_one_of(last, "ODLdl") && is_letter(text_at(part, 0)))
      c = '\'';
    else if (c == '=')
      c = letters && (!is_letter(text_at(part, 0)) || letters == 1) ? '.' : '-';
    buffer_add_byte(out, c == '_' ? ' ' : c);
    letters = is_letter(c) ? letters + 1 : 0;
  }
}

Text name_in_dblp_path(Text path, Arena *arena) {
  Text given = text_after_last(path, '/'), family = text_split(&given, ':');
  if (family.data == path.data || !text_count(path, ':'))
    return NO_TEXT;
  Buffer name = {0};
  add_path_part(given, &name);
  buffer_add_byte(&name, ' ');
  add_path_part(family, &name);
  Text copy = arena_copy(arena, text_trim(buffer_text(&name)));
  buffer_free(&name);
  return copy;
}

Text title_without_stop(Text title) {
  if (!text_ends(title, TEXT("..")) && title.size > 1)
    text_drop(&title, TEXT("."));
  return text_trim(title);
}

Text venue_without_part(Text venue) {
  Text part = text_after_last(venue, ' ');
  size_t rest = venue.size - part.size;
  uint64_t number;
  bool numbered = rest > 1 && text_skip(&part, TEXT("(")) && text_drop(&part, TEXT(")")) &&
                  part.size <= 3 && text_to_number(part, &number);
  return numbered ? text_head(venue, rest - 1) : venue;
}
