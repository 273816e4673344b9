#include "cli/commands.h"

typedef struct {
  Session session;
  Listing listing;
  size_t shown, missing;
} Show;

static bool show(Show *showing, Text identifier) {
  Session *session = &showing->session;
  uint32_t doc = searcher_find(session->searcher, identifier);
  if (doc == NO_ID) {
    note("not found: %.*s", TEXT_ARGS(identifier));
    showing->missing++;
    return true;
  }
  const Record *record = searcher_read(session->searcher, doc, &session->error);
  if (record)
    listing_add(&showing->listing, record, showing->shown++, &session->out);
  if (record && session->out.count > BUFSIZ)
    emit(&session->out);
  return record;
}

static bool show_each_line(Show *showing) {
  Buffer line = {0};
  bool good = true;
  while (good && read_line(&line))
    for (Text rest = buffer_text(&line), identifier;
         good && (identifier = text_next_field(&rest)).size;)
      good = show(showing, identifier);
  buffer_free(&line);
  return good;
}

int command_show(int argc, char **argv) {
  const char *format = "text";
  const Option known[] = {{"format", "FORMAT", FORMAT_HELP, .value = &format}, {0}};
  const Command command = {
      "show", "[OPTION]... KEY|DOI|URL... | -",
      "Prints records by their keys, DOIs or URLs; - reads them from standard input.\n"
      "A key may start with DBLP:, as in a \\cite. The exit status is 1 if one is missing.\n\n"
      "Example: pubdex show --format bibtex conf/sosp/RosenblumO91",
      known, .takes_arguments = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  if (!arguments->operands.count)
    usage_error("name a key, a DOI or a URL");
  Show showing = {.listing = listing_named(format)};
  bool good = session_open(&showing.session, arguments);
  listing_begin(&showing.listing, &showing.session.out);
  EACH (operand, arguments->operands)
    good = good &&
           (strcmp(*operand, "-") ? show(&showing, text_of(*operand)) : show_each_line(&showing));
  listing_end(&showing.listing, &showing.session.out);
  return session_close(&showing.session, good, showing.missing ? EXIT_NOTHING_FOUND : EXIT_SUCCESS);
}
