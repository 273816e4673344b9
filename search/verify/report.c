#include "search/verify/report.h"

const char *const verify_status_names[STATUS_COUNT] = {"verified", "differs", "not-found",
                                                       "skipped"};
const char *const verify_part_names[PARTS] = {"title", "author", "year", "venue", "doi", "arxiv"};

const Record *report_record(Report *report, uint32_t doc) {
  static const Record empty;
  const Record *record = searcher_read(report->verification->searcher, doc, report->error);
  report->good &= record != NULL;
  PUSH(report->docs, doc);
  return record ? record : &empty;
}

Text report_file(const Report *report, const Reference *reference) {
  return report->verification->bibliography.files.items[reference->file].file.name;
}

Text reference_wording(const Reference *reference) {
  return reference->text.size ? reference->text : reference->claim.title;
}

bool verification_report(const Verification *verification, ReportFormat format, Buffer *out,
                         Error *error) {
  Report report = {verification, out, error, true};
  if (format == REPORT_TEXT)
    report_write_text(&report);
  else
    report_write_json(&report, format);
  free(report.docs.items);
  return report.good;
}
