// Checks bibliographies against the index; see docs/verify.md. This is all that the command line
// and the server see of search/verify.
#pragma once

#include "search/pubdex.h"

// BibTeX, CSL-JSON, a .bbl file or a plain list, as its content shows.
typedef struct {
  Text name, text;
} VerifyFile;

// Its texts must outlive the verification. BibTeX files share their macros and entries.
typedef struct {
  ARRAY(VerifyFile) files;
  size_t most_entries; // A lower limit than the usual one, or 0.
  bool in_parallel;    // Use several threads, for a searcher that has no time limit.
  bool fix;            // Also mend the files.
  bool published;      // In mending them, replace preprints by their published versions.
} VerifyRequest;

typedef struct Verification Verification;

// The caller frees the result, before the searcher. If it is NULL, searcher_refused tells whether
// the input or the time limit is at fault.
Verification *verify(Searcher *searcher, const VerifyRequest *request, Error *error);
// Takes NULL too.
void verification_free(Verification *verification);

// Whether every entry is verified or skipped.
bool verification_passed(const Verification *verification);
// The mended files, one after the other. False, with the reason, if they cannot be mended.
bool verification_mended(const Verification *verification, Text *mended, Error *error);

typedef enum {
  REPORT_TEXT,
  REPORT_JSON,  // a list of results
  REPORT_JSONL, // a result a line
  REPORT_REPLY, // of POST /api/verify: the results, their records, a summary and the mended file
} ReportFormat;

bool verification_report(const Verification *verification, ReportFormat format, Buffer *out,
                         Error *error);
