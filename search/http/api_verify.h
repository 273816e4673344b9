// POST /api/verify: checks the bibliography that is the request's body, and keeps nothing of it.
#pragma once

#include "search/http/exchange.h"

bool api_verify(Exchange *exchange);
