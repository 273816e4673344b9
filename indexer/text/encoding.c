#include "indexer/text/encoding.h"

const char *encoding_fault_of_bytes(Text text) {
  size_t zeros = text_count(text, 0);
  if (text_starts(text, TEXT("\xFF\xFE")) || text_starts(text, TEXT("\xFE\xFF")) ||
      (zeros * 3 >= text.size && zeros * 3 <= text.size * 2 && zeros))
    return "it is UTF-16 text, not UTF-8; convert it with `iconv -f UTF-16 -t UTF-8`";
  if (zeros)
    return "it has NUL bytes, so it is not text";
  if (!text_is_utf8(text))
    return "it is not UTF-8; if it is Latin-1, convert it with `iconv -f WINDOWS-1252 -t UTF-8`";
  return NULL;
}

const char *encoding_fault(Text text) {
  const char *fault = encoding_fault_of_bytes(text);
  while (!fault && text.size)
    if (text_contains(text_trim(text_split(&text, '\n')), TEXT("\r")))
      fault = "its lines end in a carriage return alone; convert it with `tr '\\r' '\\n'`";
  return fault;
}
