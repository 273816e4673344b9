#include "cli/commands.h"
#include "indexer/base/bitset.h"
#include "search/render/record_json.h"

// The visible records of each source, by its label. The caller frees them.
static uint32_t *count_sources(const Index *index) {
  uint32_t *counts = NEW(uint32_t, index->labels.count);
  for (size_t i = 0; i < index->volumes.count; i++) {
    uint32_t label = volume_label_id(index, &index->volumes.items[i], FIELD_SOURCE);
    if (label < index->labels.count)
      counts[label] += index->volume_counts[i];
  }
  return counts;
}

static void write_json(const Index *index, const uint32_t *sources, size_t stored, Buffer *out) {
  Json json = {.out = out};
  json_open(&json, NULL, '{');
  json_text(&json, "path", text_of(index->path));
  json_number(&json, "records", index->counts.records);
  json_number(&json, "bytes", index->file.size);
  json_number(&json, "format_version", index->footer.version);
  json_number(&json, "hidden", stored - index->counts.records);
  json_number(&json, "dead", index->counts.docs - stored);
  json_open(&json, "sources", '[');
  for (uint32_t label = 0; label < index->labels.count; label++)
    if (sources[label])
      counted_write_json(&json, list_key(&index->labels, label), sources[label]);
  json_close(&json, ']');
  json_close(&json, '}');
  buffer_add_byte(out, '\n');
}

static void write_text(const Index *index, const uint32_t *sources, size_t stored, Buffer *out) {
  buffer_add(out, TEXT("Index:    "));
  buffer_add_printable(out, text_of(index->path));
  buffer_printf(out, "\nRecords:  %s\n", grouped(index->counts.records).string);
  for (uint32_t label = 0; label < index->labels.count; label++)
    if (sources[label]) {
      buffer_printf(out, "          %s from ", grouped(sources[label]).string);
      buffer_add_printable(out, list_key(&index->labels, label));
      buffer_add_byte(out, '\n');
    }
  if (stored > index->counts.records)
    buffer_printf(out, "Hidden:   %s that another record describes too\n",
                  grouped(stored - index->counts.records).string);
  if (index->counts.docs > stored)
    buffer_printf(out, "Dead:     %s replaced or removed since the last full build\n",
                  grouped(index->counts.docs - stored).string);
  buffer_printf(out, "Size:     %s\nFormat:   version %lu\n",
                byte_size((double)index->file.size).string, index->footer.version);
}

int command_info(int argc, char **argv) {
  bool as_json = false;
  const Option known[] = {{"json", NULL, "print it as JSON", .flag = &as_json}, {0}};
  const Command command = {"info", "[OPTION]...",
                           "Describes the index: its records, sources, size and format.",
                           .options = known};
  Session session;
  bool opened = session_open(&session, options_parse(&command, argc, argv));
  if (opened) {
    uint32_t *sources = count_sources(session.index);
    (as_json ? write_json : write_text)(session.index, sources,
                                        bitset_count(session.index->stored, session.index->blocks),
                                        &session.out);
    free(sources);
  }
  return session_close(&session, opened, EXIT_SUCCESS);
}
