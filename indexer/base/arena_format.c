#include "indexer/base/arena_format.h"

#include <stdio.h>

Text arena_format_list(Arena *arena, const char *format, va_list arguments) {
  char *string = NULL;
  string = must_exist(vasprintf(&string, format, arguments) < 0 ? NULL : string);
  Text text = arena_copy(arena, text_of(string));
  free(string);
  return text;
}

Text arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Text text = arena_format_list(arena, format, arguments);
  va_end(arguments);
  return text;
}
