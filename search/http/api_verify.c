#include "search/http/api_verify.h"

#include "search/verify/verify.h"

// Each result repeats the name, so a long one would multiply the reply.
enum { MAX_NAME_BYTES = 255 };
// More than a body of real references can hold.
enum { MAX_ENTRIES = 20000 };

bool api_verify(Exchange *exchange) {
  Text name = text_clip(exchange_parameter(exchange, "file"), MAX_NAME_BYTES);
  VerifyFile file = {name.size ? name : TEXT("-"), exchange->upload};
  VerifyRequest request = {{&file, 1}, MAX_ENTRIES};
  if (!exchange_flag(exchange, "fix", &request.fix) ||
      !exchange_flag(exchange, "published", &request.published))
    return false;
  request.fix |= request.published;
  Verification *verification = verify(exchange->searcher, &request, &exchange->error);
  if (!verification)
    return exchange_searcher_failed(exchange);
  bool good = verification_report(verification, REPORT_REPLY, &exchange->body, &exchange->error);
  verification_free(verification);
  return good;
}
