// printf into an arena.
#pragma once

#include "indexer/base/memory.h"

#include <stdarg.h>

Text arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
Text arena_format_list(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
