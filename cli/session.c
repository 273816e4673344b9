#include "cli/commands.h"

enum { MAX_LINE_BYTES = 1 << 16, MAX_TEXT_WIDTH = 120 };

bool session_open(Session *session, const Arguments *arguments) {
  *session = (Session){0};
  session->index = index_open(arguments->index_path, &session->error);
  if (session->index)
    session->searcher = searcher_new(session->index);
  return session->index;
}

int session_close(Session *session, bool succeeded, int status) {
  if (succeeded)
    emit(&session->out);
  buffer_free(&session->out);
  searcher_free(session->searcher);
  index_close(session->index);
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

static bool has_matches(Session *session, Text query) {
  SearchReply reply;
  return search(session->searcher, &(SearchRequest){.query = query}, &reply, &session->error) &&
         reply.total;
}

// The one argument author:Sen Liu was author:"Sen Liu", if the index has such a name.
static void add_argument(Session *session, Text argument, Buffer *query) {
  Text rest = argument, sign = take_bytes(&rest, text_starts(rest, TEXT("-"))),
       field = take_bytes(&rest, query_field_size(rest));
  Buffer quoted = {0};
  buffer_printf(&quoted, "%.*s\"%.*s\"", TEXT_ARGS(field), TEXT_ARGS(rest));
  bool was_quoted = field.size && text_count(rest, ' ') && !text_count(rest, '"') &&
                    !text_count(rest, '|') && !text_count(rest, ':') &&
                    has_matches(session, buffer_text(&quoted));
  buffer_add(query, was_quoted ? sign : argument);
  buffer_add(query, was_quoted ? buffer_text(&quoted) : NO_TEXT);
  buffer_free(&quoted);
}

void join_query(Session *session, const Strings *arguments, Buffer *query) {
  for (size_t i = 0; i < arguments->count; i++) {
    buffer_add(query, i ? TEXT(" ") : NO_TEXT);
    add_argument(session, text_of(arguments->items[i]), query);
  }
}

bool read_line(Buffer *line) {
  line->count = 0;
  int byte;
  while ((byte = getchar_unlocked()) != EOF && byte != '\n') {
    if (line->count < MAX_LINE_BYTES)
      buffer_add_byte(line, byte);
    if (text_equal(buffer_text(line), BYTE_ORDER_MARK))
      line->count = 0;
  }
  bool read = byte != EOF || line->count;
  line->count -= text_last(buffer_text(line)) == '\r';
  return read;
}
