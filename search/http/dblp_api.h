// The routes of dblp.org's own API. docs/dblp-api.md lists the differences.
#pragma once

#include "search/http/exchange.h"

bool dblp_search_publications(Exchange *exchange);
bool dblp_search_authors(Exchange *exchange);
bool dblp_search_venues(Exchange *exchange);
// /rec/KEY.bib, and /rec/KEY, to which a hit's url leads.
bool dblp_record(Exchange *exchange);

// dblp's styles of BibTeX, numbered as in its URLs.
enum { DBLP_CONDENSED, DBLP_STANDARD, DBLP_CROSSREF };
// For the style that the parameter `param` names, or else this one.
bool dblp_bibtex_listing(Exchange *exchange, size_t style, Listing *listing);
