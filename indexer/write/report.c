#include "indexer/write/report.h"

#include "indexer/base/figure.h"

enum { MAX_NAMED = 5, MAX_KEY_BYTES = 120, MAX_TITLE_BYTES = 80 };

bool mentions_have_room(const Mentions *mentions) {
  return mentions->count < MAX_NAMED;
}

void mentions_add(Mentions *mentions, const Record *record) {
  if (mentions_have_room(mentions)) {
    buffer_add(&mentions->lines, TEXT("  "));
    buffer_add_printable(&mentions->lines, text_clip(record->fields[FIELD_KEY], MAX_KEY_BYTES));
    buffer_add(&mentions->lines, TEXT("  "));
    buffer_add_printable(&mentions->lines, text_clip(record->fields[FIELD_TITLE], MAX_TITLE_BYTES));
    buffer_add_byte(&mentions->lines, '\n');
  }
  mentions->count++;
}

static void note_mentions(const Mentions *mentions, const char *verb, const char *reason,
                          Buffer *notes) {
  if (!mentions->count)
    return;
  buffer_printf(notes, "%s %s record%s%s:\n", verb, grouped(mentions->count).string,
                mentions->count > 1 ? "s" : "", reason);
  buffer_add(notes, buffer_text(&mentions->lines));
  if (mentions->count > MAX_NAMED)
    buffer_printf(notes, "  and %s more\n", grouped(mentions->count - MAX_NAMED).string);
}

void report_note_mentions(BuildReport *report, bool dry_run) {
  Buffer *notes = &report->notes;
  note_mentions(&report->left_out, "left out", " for a fuller one of the same publication", notes);
  note_mentions(&report->withheld, "kept",
                " as before, since a skipped line or a cut-off end may have had a part", notes);
  note_mentions(&report->from_others, "kept",
                " from other inputs (with --source NAME, --prune covers the whole source)", notes);
  note_mentions(&report->removed, dry_run ? "would remove" : "removed", "", notes);
}

void report_free(BuildReport *report) {
  Buffer *buffers[] = {&report->notes, &report->removed.lines, &report->withheld.lines,
                       &report->left_out.lines, &report->from_others.lines};
  for (size_t i = 0; i < COUNT(buffers); i++)
    buffer_free(buffers[i]);
}
