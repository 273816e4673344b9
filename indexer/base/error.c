#include "indexer/base/error.h"

#include <stdio.h>

void error_set_list(Error *error, const char *format, va_list arguments) {
  Error formatted; // An argument may be the old message.
  vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
  *error = formatted;
}

void error_set(Error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error_set_list(error, format, arguments);
  va_end(arguments);
}

bool choose_name(const char *name, Text text, const char *const *choices, size_t count, int *choice,
                 Error *error) {
  *choice = text_choice(text, choices, count);
  if (*choice >= 0)
    return true;
  error_set(error, "%s takes", name);
  for (size_t i = 0; i < count; i++)
    error_set(error, "%s%s %s", error->message, !i ? "" : i + 1 < count ? "," : " or", choices[i]);
  return FAIL(error, "%s, not \"%.*s\"", error->message, TEXT_ARGS(text_clip(text, 100)));
}
