#include "cli/commands.h"
#include "search/render/reply_json.h"

#include <time.h>

static void write_json(const PubdexInfo *info, const CountedValues *sources, Buffer *out) {
  Json json = {.out = out};
  json_open(&json, NULL, '{');
  json_text(&json, "path", text_of(info->path));
  json_number(&json, "records", info->records);
  json_number(&json, "bytes", info->bytes);
  json_number(&json, "format_version", info->format_version);
  json_number(&json, "hidden", info->hidden);
  json_number(&json, "dead", info->dead);
  updated_write_json(&json, info);
  counted_write_json(&json, "sources", sources);
  json_close(&json, '}');
  buffer_add_byte(out, '\n');
}

static void write_text(const PubdexInfo *info, const CountedValues *sources, Buffer *out) {
  buffer_add(out, TEXT("Index:    "));
  buffer_add_printable(out, text_of(info->path));
  buffer_printf(out, "\nRecords:  %s\n", grouped(info->records).string);
  EACH (source, sources->values) {
    buffer_printf(out, "          %s from ", grouped(source->count).string);
    buffer_add_printable(out, source->value);
    buffer_add_byte(out, '\n');
  }
  if (info->hidden)
    buffer_printf(out, "Hidden:   %s that another record describes too\n",
                  grouped(info->hidden).string);
  if (info->dead)
    buffer_printf(out, "Dead:     %s replaced or removed since the last full build\n",
                  grouped(info->dead).string);
  char updated[64] = "";
  struct tm parts = {0};
  localtime_r(&(time_t){(time_t)info->updated}, &parts);
  strftime(updated, sizeof updated, "%F %T %Z", &parts);
  buffer_printf(out, "Updated:  %s\n", updated);
  buffer_printf(out, "Size:     %s\nFormat:   version %lu\n", byte_size((double)info->bytes).string,
                info->format_version);
}

int command_info(int argc, char **argv) {
  bool as_json = false;
  const Option known[] = {{"json", NULL, "print it as JSON", .flag = &as_json}, {0}};
  const Command command = {
      "info", "[OPTION]...",
      "Describes the index: its records, sources, last change, size and format.", .options = known};
  Session session;
  bool opened = session_open(&session, options_parse(&command, argc, argv));
  if (opened) {
    PubdexInfo info = pubdex_info(session.index);
    CountedValues sources = pubdex_sources(session.index);
    (as_json ? write_json : write_text)(&info, &sources, &session.out);
    counted_values_free(&sources);
  }
  return session_close(&session, opened, EXIT_SUCCESS);
}
