// The page, the widget and the OpenAPI description, which are built into the program.
#pragma once

#include "search/http/exchange.h"

bool files_answer(Exchange *exchange);
