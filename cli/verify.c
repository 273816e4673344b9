#include "search/verify/verify.h"

#include "cli/commands.h"

#include <errno.h>

enum { MAX_FILE_MIB = 64 };

static bool read_whole(const char *path, Buffer *content, Error *error) {
  bool is_stdin = !strcmp(path, "-");
  FILE *file = is_stdin ? stdin : fopen(path, "rb");
  if (!file)
    return FAIL(error, "cannot open %s: %s", path, strerror(errno));
  const size_t most = (size_t)MAX_FILE_MIB << 20;
  while (!feof(file) && !ferror(file) && content->count <= most) {
    RESERVE(*content, BUFSIZ);
    content->count +=
        fread(content->items + content->count, 1, content->capacity - content->count, file);
  }
  bool good = !ferror(file) || FAIL(error, "cannot read %s: %s", path, strerror(errno));
  if (!is_stdin)
    fclose(file);
  return good && (content->count <= most ||
                  FAIL(error, "%s is larger than the %d MiB that a bibliography may have", path,
                       MAX_FILE_MIB));
}

// With --fix, standard output is for the mended file.
static bool write_results(Session *session, const Verification *verification, bool fix,
                          ReportFormat format) {
  if (!fix)
    return verification_report(verification, format, &session->out, &session->error);
  Buffer report = {0};
  Text mended;
  bool good = verification_mended(verification, &mended, &session->error) &&
              verification_report(verification, format, &report, &session->error) &&
              pubdex_is_intact(session->index, &session->error);
  if (good) {
    fwrite(report.items, 1, report.count, stderr);
    buffer_add(&session->out, mended);
  }
  buffer_free(&report);
  return good;
}

static int run(const Arguments *arguments, VerifyRequest request, ReportFormat format) {
  size_t count = arguments->operands.count;
  Buffer *contents = NEW(Buffer, count);
  VerifyFile *files = NEW(VerifyFile, count);
  Session session;
  bool good = session_open(&session, arguments);
  for (size_t i = 0; good && i < count; i++) {
    good = read_whole(arguments->operands.items[i], &contents[i], &session.error);
    files[i] = (VerifyFile){text_of(arguments->operands.items[i]), buffer_text(&contents[i])};
  }
  request.files.items = files;
  request.files.count = count;
  Verification *verification = good ? verify(session.searcher, &request, &session.error) : NULL;
  good = verification && write_results(&session, verification, request.fix, format);
  int status = good && verification_passed(verification) ? EXIT_SUCCESS : EXIT_NOTHING_FOUND;
  verification_free(verification);
  for (size_t i = 0; i < count; i++)
    buffer_free(&contents[i]);
  free(contents);
  free(files);
  return session_close(&session, good, status);
}

int command_verify(int argc, char **argv) {
  static const char *const formats[] = {
      [REPORT_TEXT] = "text", [REPORT_JSON] = "json", [REPORT_JSONL] = "jsonl"};
  const char *format = "text";
  VerifyRequest request = {.in_parallel = true};
  const Option known[] = {
      {"format", "FORMAT", "of the report: text (default), json or jsonl", .value = &format},
      {"fix", NULL, "write the mended bibliography; the report goes to standard error",
       .flag = &request.fix},
      {"published", NULL, "fix, and also replace preprints by their published versions",
       .flag = &request.published},
      {0},
  };
  const Command command = {
      "verify", "[OPTION]... FILE... | -",
      "Checks references against the index: their titles, authors, years, venues and DOIs.\n"
      "A FILE is BibTeX, CSL-JSON, a .bbl file or a plain list, and is never changed.\n\n"
      "  pubdex verify refs.bib\n"
      "  pubdex verify --fix refs.bib > mended.bib\n"
      "  pdftotext -raw paper.pdf - | pubdex verify -\n\n"
      "Exit status: 0 every entry is verified or skipped, 1 some differ or are not found, 2 error.",
      known, .takes_arguments = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  if (!arguments->operands.count)
    usage_error("name a bibliography, or - for standard input");
  request.fix |= request.published;
  return run(arguments, request,
             (ReportFormat)option_choice("format", format, formats, COUNT(formats)));
}
