// The names that a source may have: those that a query's source: can spell.
#pragma once

#include "indexer/base/text.h"

#define SOURCE_NAME_RULE "a name of up to 64 bytes, without quotes, bars or control characters"

static inline bool is_source_name(Text name) {
  for (size_t i = 0; i < name.size; i++)
    if (is_ascii(name.data[i]) && (name.data[i] < ' ' || is_one_of(name.data[i], "\"|\x7F")))
      return false;
  return name.size && name.size <= 64 && text_is_utf8(name);
}
