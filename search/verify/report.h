// What the reports of a verification for people and for programs share.
#pragma once

#include "search/verify/verification.h"

extern const char *const verify_status_names[STATUS_COUNT], *const verify_part_names[PARTS];

typedef struct {
  const Verification *verification;
  Buffer *out;
  Error *error;
  bool good;
  Ids docs; // those that were named
} Report;

// After a failure, an empty record stands in.
const Record *report_record(Report *report, uint32_t doc);
Text report_file(const Report *report, const Reference *reference);
Text reference_wording(const Reference *reference);

void report_write_text(Report *report);
void report_write_json(Report *report, ReportFormat format);
