#include "cli/commands.h"

enum { MAX_TEXT_WIDTH = 120 };

bool session_open(Session *session, const Arguments *arguments) {
  *session = (Session){0};
  session->index = pubdex_open(arguments->index_path, &session->error);
  if (session->index)
    session->searcher = searcher_new(session->index);
  return session->index;
}

int session_close(Session *session, bool succeeded, int status) {
  if (succeeded)
    emit(&session->out);
  buffer_free(&session->out);
  searcher_free(session->searcher);
  pubdex_close(session->index);
  return finish_output(succeeded ? status : report_error(&session->error));
}

Listing listing_named(const char *format) {
  Listing listing = {.format = (Format)option_choice("format", format, format_names, FORMAT_COUNT)};
  uint64_t width = terminal_width(stdout);
  text_to_number(text_of(getenv("COLUMNS")), &width);
  listing.terminal.width = (unsigned)MIN(width, MAX_TEXT_WIDTH);
  listing.terminal.links = listing.terminal.colour =
      is_fancy_terminal(stdout) && !text_of(getenv("NO_COLOR")).size;
  return listing;
}
