#include "cli/commands.h"

enum { MAX_TEXT_WIDTH = 120 };

bool session_open(Session *session, const Arguments *arguments) {
  *session = (Session){0};
  session->index = pubdex_open(arguments->index_path, &session->error);
  if (session->index)
    session->searcher = searcher_new(session->index);
  return session->index;
}

bool session_emit(const Session *session, Buffer *out, Error *error) {
  if (!pubdex_is_intact(session->index, error))
    return false;
  emit(out);
  return true;
}

int session_close(Session *session, bool succeeded, int status) {
  succeeded = succeeded && session_emit(session, &session->out, &session->error);
  buffer_free(&session->out);
  searcher_free(session->searcher);
  pubdex_close(session->index);
  return finish_output(succeeded ? status : report_error(&session->error));
}

Terminal output_terminal(void) {
  uint64_t width = terminal_width(stdout);
  text_to_number(text_of(getenv("COLUMNS")), &width);
  bool is_fancy = is_fancy_terminal(stdout) && !text_of(getenv("NO_COLOR")).size;
  return (Terminal){(unsigned)MIN(width, MAX_TEXT_WIDTH), is_fancy, is_fancy};
}

Listing listing_named(const char *format) {
  return (Listing){(Format)option_choice("format", format, format_names, FORMAT_COUNT),
                   output_terminal()};
}

void note_hints(const SearchReply *reply) {
  EACH (wording, reply->expanded)
    note("also searched for: %.*s", TEXT_ARGS(*wording));
  EACH (hint, reply->hints)
    note("%.*s", TEXT_ARGS(*hint));
}

void note_unknown_citations(const Session *session, Sort sort) {
  if (sort == SORT_CITATIONS && !pubdex_info(session->index).has_citations)
    note("the index has no counts of citations to sort by; `pubdex index --citations` adds them");
}
