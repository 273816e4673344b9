// Text -> words, for indexing, queries and highlighting alike. A word's form is in lower case
// and NFKC, with its accents, inner apostrophes and signs: "süss", "o'keefe", "c++", ".net".
#pragma once

#include "indexer/base/text.h"

// Longer words are clipped, which keeps them within Xapian's limit on terms.
enum { MAX_WORD = 96 };

typedef struct {
  Text rest;
  Text form;      // of the current word; valid until the next
  Text span;      // where it stands in the text
  bool ideograph; // Scripts without spaces have a word for each character.
  char letters[MAX_WORD + 16];
} Tokenizer;

static inline void tokenizer_start(Tokenizer *tokenizer, Text text) {
  tokenizer->rest = text;
}

bool tokenizer_next(Tokenizer *tokenizer);
