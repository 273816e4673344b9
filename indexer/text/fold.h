// Words -> keys, the spellings under which the lexicon files them.
#pragma once

#include "indexer/base/buffer.h"

typedef enum {
  KEY_PLAIN,       // without accents or apostrophes: "muller", "okeefe", "c++"
  KEY_TRANSCRIBED, // "mueller"
  KEY_BARE,        // without signs or an elided start: "c", "keefe"
  KEY_KINDS,
} KeyKind;

// Appends a key of a word's form. A key of a later kind is often the plain one again.
void fold_word(Text form, KeyKind kind, Buffer *out);
// Appends the plain keys of a text's words with nothing between them, or the text itself if it
// has no word. Two titles count as the same if this gives the same.
void fold_title(Text title, Buffer *out);
// The same, given its words' forms as sized texts, up to an empty one or the end.
void fold_tokenized_title(Text title, Text forms, Buffer *out);
