// A function that can fail returns false or NULL and leaves a message for the user in an Error.
#pragma once

#include "indexer/base/text.h"

#include <stdarg.h>

typedef struct {
  char message[2048];
} Error;

void error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

void error_set_list(Error *error, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static inline bool error_failed(void) {
  return false;
}

// Sets the message and is false: `return FAIL(error, "...")`.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), error_failed())

// Finds `text` among the values that the option `name` takes, or lists those in the error.
bool choose_name(const char *name, Text text, const char *const *choices, size_t count, int *choice,
                 Error *error);
