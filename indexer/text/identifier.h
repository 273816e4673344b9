// DOIs, dblp keys and URLs, in the spellings that data and people use.
#pragma once

#include "indexer/base/buffer.h"

#define DBLP_RECORDS "https://dblp.org/rec/"
#define DBLP_PEOPLE "https://dblp.org/pid/"
#define DOI_RESOLVER "https://doi.org/"

// Appends a text with %XX for each byte that `stays` is false for.
void percent_encode(Text text, bool (*stays)(char), Buffer *out);

// The results below are parts of the argument or lie in `arena`. They are empty if it is no such
// thing.

// Resolves %XX. Text that would not be UTF-8 afterwards stays as it is.
Text percent_decode(Text text, Arena *arena);
// "10.1109/X" from itself, "doi:10.1109/X", "DOI doi.org%2F10.1109%2FX", a resolver's URL...
Text doi_parse(Text text, Arena *arena);
// The key in the URL of a record at dblp or at L3S.
Text dblp_key_in_url(Text url, Arena *arena);
// "78/459-1" from the URL of that person at dblp; any other identifier is returned whole.
Text person_short_id(Text id);
bool is_web_url(Text text);
// The resolver's URL for a DOI.
Text doi_url(Text doi, Arena *arena);
// A hash that ignores the case of ASCII letters.
uint64_t doi_hash(Text doi);
