// /pid/ID.xml and /pid/ID.bib: a person's records, as dblp.org exports them.
#pragma once

#include "search/http/exchange.h"

bool dblp_person(Exchange *exchange);
