#include "search/http/files.h"

#include "indexer/base/embedded.h"

#include <stdio.h>

extern const EmbeddedFile web_files[];

// Scripts and styles hold no records. Any site may load them, so that on one that may not search,
// the widget can at least say so.
static const struct {
  const char *ending, *content_type;
  bool is_public;
} kinds[] = {
    {".html", HTML_TYPE},
    {".js", "text/javascript; charset=utf-8", true},
    {".css", "text/css; charset=utf-8", true},
    {".svg", "image/svg+xml"},
    {".json", JSON_TYPE},
};

static void send_file(Exchange *exchange, Text content) {
  snprintf(exchange->tag, sizeof exchange->tag, "\"%016lx\"", text_hash(content, 0));
  if (text_contains(exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH),
                    text_of(exchange->tag)))
    exchange->is_unchanged = true;
  buffer_add(&exchange->body, content); // With status 304, only its length is sent.
}

bool files_answer(Exchange *exchange) {
  Text name =
      text_equal(exchange->path, TEXT("/")) ? TEXT("index.html") : text_from(exchange->path, 1);
  for (const EmbeddedFile *file = web_files; file->name; file++)
    for (size_t i = 0; i < COUNT(kinds) && text_equal(name, text_of(file->name)); i++)
      if (text_ends(name, text_of(kinds[i].ending))) {
        exchange->content_type = kinds[i].content_type;
        exchange->is_public = kinds[i].is_public;
        send_file(exchange, file->content);
        return true;
      }
  return REFUSE(exchange, MHD_HTTP_NOT_FOUND, "there is no such page");
}
