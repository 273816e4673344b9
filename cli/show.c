#include "cli/commands.h"

typedef struct {
  Session session;
  Lister lister;
  Ids docs;
  size_t missing;
} Show;

// Several records can share a DOI.
static bool show(Show *showing, Text identifier) {
  Session *session = &showing->session;
  searcher_find_all(session->searcher, identifier, &showing->docs);
  if (!showing->docs.count) {
    note("not found: %.*s", TEXT_ARGS(identifier));
    showing->missing++;
  }
  EACH (doc, showing->docs)
    if (!lister_add(&showing->lister, *doc, identifier, &session->out, &session->error))
      return false;
  return session->out.count <= BUFSIZ || session_emit(session, &session->out, &session->error);
}

static bool show_each_line(Show *showing) {
  Buffer line = {0};
  bool good = true;
  Error *error = &showing->session.error;
  for (size_t number = 1; good && read_line(&line); number++) {
    good = line_is_readable(&line, number, error) &&
           (line.count < MAX_LINE_BYTES ||
            FAIL(error, "standard input, line %zu: it is over 1 MiB long; write one key a line",
                 number));
    for (Text rest = buffer_text(&line), identifier;
         good && (identifier = text_next_field(&rest)).size;)
      good = show(showing, identifier);
  }
  buffer_free(&line);
  return good;
}

int command_show(int argc, char **argv) {
  const char *format = "text";
  const Option known[] = {{"format", "FORMAT", FORMAT_HELP, .value = &format}, {0}};
  const Command command = {
      "show", "[OPTION]... KEY|DOI|URL... | -",
      "Prints records by key, citation key, DOI, arXiv id or URL; - reads those from\n"
      "standard input. A key may start with DBLP:, as in a \\cite.\nThe exit status is 1 if one is "
      "missing.\n\n"
      "Example: pubdex show --format bibtex conf/sosp/RosenblumO91",
      known, .takes_arguments = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  if (!arguments->operands.count)
    usage_error("name a key, a DOI or a URL");
  Listing listing = listing_named(format);
  Show showing = {0};
  bool good = session_open(&showing.session, arguments);
  if (good) {
    showing.lister = lister_new(&listing, showing.session.searcher);
    lister_begin(&showing.lister, &showing.session.out);
    EACH (operand, arguments->operands)
      good = good &&
             (strcmp(*operand, "-") ? show(&showing, text_of(*operand)) : show_each_line(&showing));
    lister_end(&showing.lister, &showing.session.out);
    lister_free(&showing.lister);
  }
  free(showing.docs.items);
  return session_close(&showing.session, good, showing.missing ? EXIT_NOTHING_FOUND : EXIT_SUCCESS);
}
