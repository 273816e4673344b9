// The results of a verification, for people.
#include "indexer/base/figure.h"
#include "search/verify/report.h"

static void add_line(Report *report, const char *label, Text text) {
  buffer_printf(report->out, "    %-11s", label);
  buffer_add_printable(report->out, text.size ? text : TEXT("(none)"));
  buffer_add_byte(report->out, '\n');
}

static void add_record_line(Report *report, const char *label, uint32_t doc) {
  const Record *record = report_record(report, doc);
  Buffer line = {0};
  if (record->people.count)
    buffer_printf(&line, "%.*s%s: ", TEXT_ARGS(name_without_number(record->people.items[0].name)),
                  record->people.count > 1 ? " et al." : "");
  Text title = title_without_stop(record->fields[FIELD_TITLE]), venue = record->fields[FIELD_VENUE];
  buffer_printf(&line, "%.*s%s %.*s%s", TEXT_ARGS(title),
                is_one_of(text_last(title), "?!") ? "" : ".", TEXT_ARGS(venue),
                venue.size ? " " : "");
  if (record->year)
    buffer_printf(&line, "%u ", record->year);
  buffer_printf(&line, "[%.*s]", TEXT_ARGS(record->fields[FIELD_KEY]));
  add_line(report, label, buffer_text(&line));
  buffer_free(&line);
}

// "refs.bib:12: error: gfs: ", which editors and CI services know from compilers.
static void start_message(Report *report, const Reference *reference, const char *severity) {
  buffer_add_printable(report->out, report_file(report, reference));
  buffer_printf(report->out, ":%zu: %s: ", reference->line, severity);
  buffer_add_printable(report->out, reference->id);
  buffer_add(report->out, reference->id.size ? TEXT(": ") : NO_TEXT);
}

static void add_differences(Report *report, const Reference *reference, const Verdict *verdict) {
  for (Part part = 0; part < PARTS; part++) {
    const Difference *difference = &verdict->differences[part];
    if (!verdict_has_fault(verdict, part))
      continue;
    start_message(report, reference, "error");
    buffer_printf(report->out, "%s differs%s", verify_part_names[part],
                  difference->reason.size ? ": " : "");
    buffer_add_printable(report->out, difference->reason);
    buffer_add_byte(report->out, '\n');
    add_line(report, "entry:", difference->given);
    add_line(report, "record:", difference->found);
  }
}

static void add_entry(Report *report, const Reference *reference, const Verdict *verdict) {
  bool is_quiet = !verdict->notes.count && verdict->published == NO_ID && !verdict->fixed.count;
  if (verdict->status == STATUS_VERIFIED && is_quiet)
    return;
  add_differences(report, reference, verdict);
  if (verdict->status != STATUS_DIFFERS) {
    start_message(report, reference, verdict->status == STATUS_NOT_FOUND ? "warning" : "note");
    buffer_printf(report->out, "%s\n", verify_status_names[verdict->status]);
  }
  if (verdict->doc == NO_ID && reference_wording(reference).size)
    add_line(report, "entry:", reference_wording(reference));
  if (verdict->doc != NO_ID && verdict->doc != verdict->published)
    add_record_line(report, "matched:", verdict->doc);
  if (verdict->published != NO_ID)
    add_record_line(report, "published:", verdict->published);
  for (size_t i = 0; i < verdict->nearest_count; i++)
    add_record_line(report, "nearest:", verdict->nearest[i]);
  EACH (note, verdict->notes)
    add_line(report, "note:", *note);
  Buffer fields = {0};
  EACH (field, verdict->fixed)
    buffer_printf(&fields, "%s%.*s", fields.count ? ", " : "", TEXT_ARGS(*field));
  if (fields.count)
    add_line(report, "fixed:", buffer_text(&fields));
  buffer_free(&fields);
}

void report_write_text(Report *report) {
  const Verification *verification = report->verification;
  const References *references = &verification->bibliography.references;
  const size_t *counts = verification->counts;
  size_t fixed = 0;
  for (size_t i = 0; i < references->count; i++) {
    add_entry(report, &references->items[i], &verification->verdicts[i]);
    fixed += verification->verdicts[i].fixed.count > 0;
  }
  buffer_printf(report->out, "%s %s: %s verified, %s differ%s, %s not found, %s skipped",
                grouped(references->count).string, references->count == 1 ? "entry" : "entries",
                grouped(counts[STATUS_VERIFIED]).string, grouped(counts[STATUS_DIFFERS]).string,
                counts[STATUS_DIFFERS] == 1 ? "s" : "", grouped(counts[STATUS_NOT_FOUND]).string,
                grouped(counts[STATUS_SKIPPED]).string);
  if (verification->is_mended)
    buffer_printf(report->out, "; %s fixed", grouped(fixed).string);
  buffer_add_byte(report->out, '\n');
}
