// DOIs, arXiv ids, ORCIDs, ISBNs, dblp keys and URLs, in the spellings that data and people use.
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
// Removes the quotes, brackets and punctuation that running text puts around an identifier.
Text identifier_unwrap(Text text);
// A DOI as people type or paste it: "10.1109/X" from "DOI: 10.1109/X.", "(doi:10.1109%2FX)",
// BibTeX's escapes, or any address that has it. Words may follow.
Text doi_parse(Text text, Arena *arena);
// A DOI as data states it, to the letter: bare, labelled, or in the address of a resolver or of a
// publisher's page for it.
Text doi_stated(Text text, Arena *arena);
// "1504.03976" or "cs/0112017" from itself, "arXiv:1504.03976v2 [cs.CL]", "abs/1504.03976", or its
// address or DOI.
Text arxiv_parse(Text text, Arena *arena);
// "0000-0002-1825-0097", also from its address or without hyphens.
Text orcid_parse(Text text, Arena *arena);
// Without a label such as "ISBN", its check digit must be right.
Text isbn_parse(Text text);
// The key in the URL of a record at dblp or at L3S.
Text dblp_key_in_url(Text url, Arena *arena);
// "78/459-1" from the URL of that person at dblp; any other identifier is returned whole.
Text person_short_id(Text id);
bool is_web_url(Text text);
// The resolver's URL for a DOI.
Text doi_url(Text doi, Arena *arena);
// A hash that ignores the case of ASCII letters.
uint64_t doi_hash(Text doi);
