// The headers of a reply.
#pragma once

#include "search/http/exchange.h"

void headers_add(const Exchange *exchange, struct MHD_Response *response);
