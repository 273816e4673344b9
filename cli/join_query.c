#include "cli/commands.h"

static bool has_matches(Session *session, Text query) {
  SearchReply reply;
  SearchRequest request = {.query = query, .literal = true};
  bool found = search(session->searcher, &request, &reply, &session->error) && reply.total;
  search_reply_free(&reply);
  return found;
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
