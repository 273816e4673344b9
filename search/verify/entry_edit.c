#include "search/verify/entry_edit.h"

#include <json.h>

// Takes a JSON value off a text, and returns its bytes.
static Text take_json(json_tokener *tokener, Text *rest) {
  *rest = text_trim(*rest);
  json_tokener_reset(tokener);
  json_object_put(json_tokener_parse_ex(tokener, rest->data, (int)rest->size));
  if (json_tokener_get_error(tokener) != json_tokener_success)
    return NO_TEXT;
  return text_trim(take_bytes(rest, json_tokener_get_parse_end(tokener)));
}

// json-c keeps no places, so it is given the members one by one.
static void list_members(BibEntry *entry) {
  json_tokener *tokener = must_exist(json_tokener_new());
  for (Text rest = text_from(entry->span, 1), name; (name = take_json(tokener, &rest)).size > 1;) {
    text_skip(&rest, TEXT(":"));
    Text value = take_json(tokener, &rest);
    if (value.size)
      PUSH(entry->fields, (BibField){{name.data + 1, name.size - 2}, value});
    rest = text_trim(rest);
    if (!text_skip(&rest, TEXT(",")))
      break;
  }
  json_tokener_free(tokener);
}

EntryEdit entry_edit_of(BibliographySyntax syntax, Text source) {
  EntryEdit edit = {syntax, {.span = source}};
  if (syntax == SYNTAX_CSL)
    list_members(&edit.entry);
  else
    bib_next(&(BibParser){.source = source}, &edit.entry);
  return edit;
}

void entry_edit_free(EntryEdit *edit) {
  free(edit->entry.fields.items);
  free(edit->edits.items);
  free(edit->added.items);
  free(edit->removed.items);
  arena_free(&edit->arena);
}

Text entry_edit_get(const EntryEdit *edit, Text name) {
  EACH (field, edit->entry.fields)
    if (text_equal_caseless(field->name, name))
      return field->source;
  return NO_TEXT;
}

static void replace(EntryEdit *edit, Text old, Text fresh) {
  PUSH(edit->edits, (Edit){old, fresh, edit->edits.count});
}

// The line breaks of a value give way to spaces, since the file has its own kind of them.
static Text in_one_line(Text value, Arena *arena) {
  Text line = NO_TEXT;
  Buffer joined = {0};
  while (value.size) {
    buffer_add(&joined, line.size ? TEXT(" ") : NO_TEXT);
    line = text_trim(text_split(&value, '\n'));
    buffer_add(&joined, line);
  }
  line = arena_copy(arena, buffer_text(&joined));
  buffer_free(&joined);
  return line;
}

bool entry_edit_set(EntryEdit *edit, Text name, Text value) {
  value = in_one_line(value, &edit->arena);
  bool is_there = false, changes = false;
  for (uint32_t i = 0; i < edit->entry.fields.count; i++) {
    const BibField *field = &edit->entry.fields.items[i];
    if (!text_equal_caseless(field->name, name))
      continue;
    is_there = true;
    changes |= !text_equal(field->source, value);
    if (value.size)
      replace(edit, field->source, value);
    else
      PUSH(edit->removed, i);
  }
  if (!is_there && value.size)
    PUSH(edit->added, (BibField){name, value});
  return is_there ? changes : value.size > 0;
}

bool entry_edit_set_type(EntryEdit *edit, Text type) {
  if (text_equal_caseless(edit->entry.type, type))
    return false;
  replace(edit, edit->entry.type, type);
  return true;
}

static const char *field_start(const EntryEdit *edit, const BibField *field) {
  return field->name.data - (edit->syntax == SYNTAX_CSL);
}

// The white space before a field.
static Text indent_of(const EntryEdit *edit, const BibField *field) {
  const char *end = field_start(edit, field), *start = end;
  while (is_space(start[-1]))
    start--;
  return text_between(start, end);
}

// A field goes with the comma after it. The last one that stays then loses its own, where JSON
// needs that.
static void remove_fields(EntryEdit *edit, const BibField *last_kept) {
  const char *end = text_end(edit->entry.span);
  EACH (number, edit->removed) {
    const BibField *field = &edit->entry.fields.items[*number];
    const char *start = indent_of(edit, field).data, *stop = text_end(field->source);
    Text after = text_trim(text_between(stop, end));
    replace(edit, text_between(start, text_skip(&after, TEXT(",")) ? after.data : stop), NO_TEXT);
  }
  Text after = text_trim(text_between(text_end(last_kept->source), end));
  if (edit->syntax == SYNTAX_CSL && text_at(after, 0) == ',')
    replace(edit, text_head(after, 1), NO_TEXT);
}

// New fields follow the last one that stays, and are laid out like it.
static void add_fields(EntryEdit *edit, const BibField *last_kept) {
  Text indent = indent_of(edit, last_kept);
  Text equals = text_between(text_end(last_kept->name), last_kept->source.data);
  size_t padding = text_find(equals, text_trim(equals)), width = last_kept->name.size + padding;
  size_t line_start = indent.size - text_after_last(indent, '\n').size;
  if (line_start) // without the blank lines
    indent = text_from(indent, line_start - 1 - (text_at(indent, line_start - 2) == '\r'));
  if (text_count(equals, '\n'))
    equals = edit->syntax == SYNTAX_CSL ? TEXT("\": ") : TEXT(" = ");
  else if (padding > 1) // The signs stand in a column.
    equals = text_from(equals, padding - 1);
  Buffer text = {0};
  EACH (field, edit->added)
    buffer_printf(&text, ",%.*s%s%-*.*s%.*s%.*s", TEXT_ARGS(indent),
                  edit->syntax == SYNTAX_CSL ? "\"" : "", padding > 1 ? (int)width - 1 : 0,
                  TEXT_ARGS(field->name), TEXT_ARGS(equals), TEXT_ARGS(field->source));
  replace(edit, (Text){text_end(last_kept->source), 0},
          arena_copy(&edit->arena, buffer_text(&text)));
  buffer_free(&text);
}

static int compare_edits(const void *left, const void *right) {
  const Edit *a = left, *b = right;
  int order = COMPARE(a->old.data, b->old.data);
  return order ? order : COMPARE(a->order, b->order);
}

void entry_edit_write(EntryEdit *edit, Buffer *out) {
  const BibField *last_kept = NULL;
  for (uint32_t i = 0; i < edit->entry.fields.count; i++)
    last_kept = ids_contain(&edit->removed, i) ? last_kept : &edit->entry.fields.items[i];
  if (last_kept) {
    add_fields(edit, last_kept);
    remove_fields(edit, last_kept);
  }
  SORT(edit->edits, compare_edits);
  const char *at = edit->entry.span.data;
  EACH (change, edit->edits)
    if (change->old.data >= at) {
      buffer_add(out, text_between(at, change->old.data));
      buffer_add(out, change->fresh);
      at = text_end(change->old);
    }
  buffer_add(out, text_between(at, text_end(edit->entry.span)));
}
