#include "indexer/read/json/items.h"

#include "indexer/base/buffer.h"

// Joined files have byte order marks between their items.
static Text after_blanks(Text text) {
  while (is_space(text_at(text, 0)) || text_starts(text, BYTE_ORDER_MARK))
    text = text_from(text, is_space(*text.data) ? 1 : BYTE_ORDER_MARK.size);
  return text;
}

// The offset of a string's closing quote. A line break, which no string may hold, ends it too.
static size_t string_end(Text text, size_t at) {
  static const bool stops[256] = {['"'] = 1, ['\\'] = 1, ['\n'] = 1};
  for (at++; at < text.size; at++) {
    if (!stops[(unsigned char)text.data[at]])
      continue;
    if (text.data[at] != '\\')
      break;
    at += text_at(text, at + 1) != '\n';
  }
  return at;
}

// The size up to the bracket that closes `depth` open ones, or 0 if there is none. In JSONL, a line
// that starts with a brace starts another item, even if this one is broken.
static size_t closed_size(Text text, size_t depth, bool is_line) {
  for (size_t at = 0; at < text.size; at++) {
    if (text.data[at] == '"')
      at = string_end(text, at);
    char c = text_at(text, at);
    if (c == '{' || c == '[')
      depth++;
    else if (((c == '}' || c == ']') && !--depth) ||
             (c == '\n' && is_line && text_at(text, at + 1) == '{'))
      return at + 1;
  }
  return 0;
}

// The size of the start of an outer object, up to the bracket of its list; or 0 for an item.
static size_t wrapper_size(Text object) {
  static const char *const names[] = {"hits", "items", "references"};
  for (size_t at = 1; at < object.size && !is_one_of(object.data[at], "{[}"); at++) {
    if (object.data[at] != '"')
      continue;
    size_t end = string_end(object, at);
    Text name = text_from(text_head(object, end), at + 1),
         rest = after_blanks(text_from(object, end + 1));
    at = end;
    if (!text_skip(&rest, TEXT(":")))
      continue;
    if (text_equal(name, TEXT("title")) || text_equal(name, TEXT("id")))
      break;
    rest = after_blanks(rest);
    if (text_at(rest, 0) != '[')
      continue;
    if (text_choice(name, names, COUNT(names)) >= 0)
      return object.size - rest.size + 1;
    size_t list = closed_size(rest, 0, true); // such as "expanded"
    if (!list || rest.data[list - 1] != ']')
      break;
    at = object.size - rest.size + list - 1;
  }
  return 0;
}

static bool stop_at(JsonItems *items, JsonItem *item, Text place, const char *problem) {
  *item = (JsonItem){text_head(place, 1), problem};
  *items = (JsonItems){items->source, items->has_more, .at = items->source.size};
  return true;
}

static bool meet_end(JsonItems *items, JsonItem *item, Text place) {
  return !items->has_more &&
         stop_at(items, item, place, "the file is cut off: it ends within a list or an item");
}

bool json_items_next(JsonItems *items, JsonItem *item) {
  for (;;) {
    Text rest = after_blanks(text_from(items->source, items->at));
    size_t start = items->source.size - rest.size, size = 1;
    JsonPosition position = items->position;
    char c = text_at(rest, 0);
    if (!rest.size || (items->has_more && rest.size < BYTE_ORDER_MARK.size))
      return position != JSON_AT_TOP && meet_end(items, item, rest);
    if (position == JSON_AT_TOP && (c == '[' || (c == '{' && (size = wrapper_size(rest))))) {
      items->position = JSON_LIST_START;
      items->is_wrapped = c == '{';
    } else if (c == ']' && (position == JSON_LIST_START || position == JSON_AFTER_ITEM)) {
      if (!(size = closed_size(rest, 1U + items->is_wrapped, false)))
        return meet_end(items, item, rest);
      items->position = JSON_AT_TOP;
    } else if (position == JSON_AFTER_ITEM) {
      if (c != ',')
        return stop_at(items, item, rest, "a comma or ] should follow an item");
      items->position = JSON_AFTER_COMMA;
    } else if (c == '{' || position == JSON_AT_TOP) {
      char second = text_at(rest, 1 + (text_at(rest, 1) == ' '));
      bool is_line = position == JSON_AT_TOP && (c != '{' || !is_space(second));
      size = c == '{' ? closed_size(rest, 0, is_line) : text_find(rest, TEXT("\n"));
      if (!size || (c != '{' && size == rest.size && items->has_more))
        return meet_end(items, item, rest);
      *item = (JsonItem){text_trim(text_head(rest, size)), .is_line = is_line};
      items->position = position == JSON_AT_TOP ? JSON_AT_TOP : JSON_AFTER_ITEM;
      items->at = start + size;
      return true;
    } else {
      return stop_at(items, item, rest,
                     c == ']' ? "JSON allows no comma after the last item"
                              : "an item should start here, with {");
    }
    items->at = start + size;
  }
}

static bool has_member(Text text, const char *quoted) {
  for (size_t at; (at = text_find(text, text_of(quoted))) < text.size;) {
    text = after_blanks(text_from(text, at + strlen(quoted)));
    if (text_at(text, 0) == ':')
      return true;
  }
  return false;
}

bool json_has_items(Text head) {
  Text text = after_blanks(head);
  if (text_at(text, 0) == '[')
    text = after_blanks(text_from(text, 1));
  if (!text_skip(&text, TEXT("{")) || text_at(after_blanks(text), 0) != '"')
    return false;
  bool is_json_ld = has_member(text, "\"@context\"") || has_member(text, "\"@id\"");
  bool has_name = has_member(text, "\"id\"") || has_member(text, "\"key\"") ||
                  has_member(text, "\"author\"") || has_member(text, "\"authors\"") ||
                  has_member(text, "\"issued\"");
  return !is_json_ld && has_name && has_member(text, "\"title\"");
}
