// The routes under /api/. search/web/openapi.json describes them.
#pragma once

#include "search/http/exchange.h"

bool api_search(Exchange *exchange);
bool api_export(Exchange *exchange);
bool api_info(Exchange *exchange);
bool api_versions(Exchange *exchange);
bool api_person(Exchange *exchange);
bool api_record(Exchange *exchange);
bool api_suggest(Exchange *exchange);
