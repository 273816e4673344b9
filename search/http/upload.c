#include "search/http/upload.h"

enum { MAX_READ_BYTES = 32 << 20, MAX_KEPT_BY_ALL = 64 << 20 };

bool upload_is_expected(const Exchange *exchange) {
  uint64_t length = 0; // It stays so for a body in chunks.
  text_to_number(exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH), &length);
  bool asks_first = exchange_header(exchange, MHD_HTTP_HEADER_EXPECT).size;
  return length <= (asks_first ? MAX_UPLOAD_BYTES : MAX_READ_BYTES);
}

bool upload_add(Upload *upload, Text piece) {
  upload->received += piece.size;
  upload->is_crowded |= *upload->kept_by_all > MAX_KEPT_BY_ALL;
  if (upload->received <= MAX_UPLOAD_BYTES && !upload->is_crowded) {
    buffer_add(&upload->bytes, piece);
    *upload->kept_by_all += piece.size;
  }
  return upload->received <= MAX_READ_BYTES;
}

bool upload_is_whole(const Upload *upload, Exchange *exchange) {
  if (!upload || upload->received > MAX_UPLOAD_BYTES)
    return REFUSE(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                  "the body is too large: the limit is 1 MiB; `pubdex verify` takes larger files");
  return !upload->is_crowded || REFUSE(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                                       "the server is busy with other uploads; try again shortly");
}

void upload_free(Upload *upload) {
  *upload->kept_by_all -= upload->bytes.count;
  buffer_free(&upload->bytes);
}
