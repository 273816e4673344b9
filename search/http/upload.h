// A request's body, as it arrives. It is kept in memory only, and only until the reply.
#pragma once

#include "search/http/exchange.h"

enum { MAX_UPLOAD_BYTES = 1 << 20 };

typedef struct {
  Buffer bytes;
  size_t received; // also those that were not kept
  bool is_crowded; // Other uploads left no room for it.
  _Atomic size_t *kept_by_all;
} Upload;

// Whether the body is worth reading. One that is a little too large still is: a client that is cut
// off while it sends may never see why.
bool upload_is_expected(const Exchange *exchange);
// False once it is far too large.
bool upload_add(Upload *upload, Text piece);
// Refuses a body that was not kept whole, or not read at all (NULL).
bool upload_is_whole(const Upload *upload, Exchange *exchange);
void upload_free(Upload *upload);
