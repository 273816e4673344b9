// The results of a verification, for people and for programs.
#include "indexer/base/figure.h"
#include "search/render/record_json.h"
#include "search/verify/verification.h"

static const char *const status_names[STATUS_COUNT] = {"verified", "differs", "not-found",
                                                       "skipped"};
static const char *const part_names[PARTS] = {"title", "author", "year", "venue", "doi", "arxiv"};

typedef struct {
  const Verification *verification;
  Buffer *out;
  Error *error;
  bool good;
  Ids docs; // those that were named
} Report;

// After a failure, an empty record stands in.
static const Record *record_of(Report *report, uint32_t doc) {
  static const Record empty;
  const Record *record = searcher_read(report->verification->searcher, doc, report->error);
  report->good &= record != NULL;
  PUSH(report->docs, doc);
  return record ? record : &empty;
}

static Text file_of(const Report *report, const Reference *reference) {
  return report->verification->bibliography.files.items[reference->file].file.name;
}

static Text wording_of(const Reference *reference) {
  return reference->text.size ? reference->text : reference->claim.title;
}

static void write_texts(Json *json, const char *name, const Texts *texts) {
  json_open(json, name, '[');
  EACH (text, *texts)
    json_text(json, NULL, *text);
  json_close(json, ']');
}

static void write_key(Report *report, Json *json, const char *name, uint32_t doc) {
  if (doc != NO_ID)
    json_text(json, name, record_of(report, doc)->fields[FIELD_KEY]);
}

static void write_result(Report *report, Json *json, const Reference *reference,
                         const Verdict *verdict) {
  json_open(json, NULL, '{');
  json_text(json, "id", reference->id);
  json_text(json, "file", file_of(report, reference));
  json_number(json, "line", reference->line);
  json_text(json, "status", text_of(status_names[verdict->status]));
  write_key(report, json, "key", verdict->doc);
  write_key(report, json, "published", verdict->published);
  json_open(json, "differences", '[');
  for (Part part = 0; part < PARTS; part++)
    if (verdict_has_fault(verdict, part)) {
      json_open(json, NULL, '{');
      json_text(json, "field", text_of(part_names[part]));
      json_text(json, "given", verdict->differences[part].given);
      json_text(json, "found", verdict->differences[part].found);
      json_close(json, '}');
    }
  json_close(json, ']');
  if (verdict->status == STATUS_NOT_FOUND) {
    json_open(json, "nearest", '[');
    for (size_t i = 0; i < verdict->nearest_count; i++)
      write_key(report, json, NULL, verdict->nearest[i]);
    json_close(json, ']');
  }
  write_texts(json, "notes", &verdict->notes);
  json_open(json, "reasons", '{');
  for (Part part = 0; part < PARTS; part++)
    json_optional(json, part_names[part], verdict->differences[part].reason);
  json_close(json, '}');
  json_text(json, "text", wording_of(reference));
  if (report->verification->is_mended)
    write_texts(json, "fixed", &verdict->fixed);
  json_close(json, '}');
}

static void write_results(Report *report, Json *json, bool as_lines) {
  const References *references = &report->verification->bibliography.references;
  for (size_t i = 0; i < references->count; i++) {
    json->needs_comma &= !as_lines;
    write_result(report, json, &references->items[i], &report->verification->verdicts[i]);
    buffer_add(report->out, as_lines ? TEXT("\n") : NO_TEXT);
  }
}

static void write_records(Report *report, Json *json) {
  Pairs docs = {0};
  EACH (doc, report->docs)
    PUSH(docs, (Pair){*doc});
  pairs_sort(docs.items, docs.count);
  json_open(json, "records", '{');
  for (size_t i = 0; i < docs.count; i += pairs_run(docs.items, docs.count, i)) {
    const Record *record = record_of(report, (uint32_t)docs.items[i].key);
    json_name(json, record->fields[FIELD_KEY]);
    record_write_json(json, NULL, record);
  }
  json_close(json, '}');
  free(docs.items);
}

static void write_reply(Report *report, Json *json) {
  static const char *const syntax_names[SYNTAX_COUNT] = {"bibtex", "csl-json", "bbl", "list"};
  static const char *const count_names[STATUS_COUNT] = {"verified", "differs", "not_found",
                                                        "skipped"};
  const Verification *verification = report->verification;
  json_open(json, NULL, '{');
  json_text(json, "input", text_of(syntax_names[verification->bibliography.files.items[0].syntax]));
  json_open(json, "summary", '{');
  json_number(json, "entries", verification->bibliography.references.count);
  for (Status status = 0; status < STATUS_COUNT; status++)
    json_number(json, count_names[status], verification->counts[status]);
  json_close(json, '}');
  json_open(json, "results", '[');
  write_results(report, json, false);
  json_close(json, ']');
  write_records(report, json);
  if (verification->is_mended)
    json_text(json, "fixed", buffer_text(&verification->mended));
  json_close(json, '}');
}

static void add_line(Report *report, const char *label, Text text) {
  buffer_printf(report->out, "    %-11s", label);
  buffer_add_printable(report->out, text.size ? text : TEXT("(none)"));
  buffer_add_byte(report->out, '\n');
}

static void add_record_line(Report *report, const char *label, uint32_t doc) {
  const Record *record = record_of(report, doc);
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
  buffer_add_printable(report->out, file_of(report, reference));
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
    buffer_printf(report->out, "%s differs%s", part_names[part],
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
    buffer_printf(report->out, "%s\n", status_names[verdict->status]);
  }
  if (verdict->doc == NO_ID && wording_of(reference).size)
    add_line(report, "entry:", wording_of(reference));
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

static void write_text(Report *report) {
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

bool verification_report(const Verification *verification, ReportFormat format, Buffer *out,
                         Error *error) {
  Report report = {verification, out, error, true};
  Json json = {.out = out};
  if (format == REPORT_TEXT) {
    write_text(&report);
  } else if (format == REPORT_REPLY) {
    write_reply(&report, &json);
  } else if (format == REPORT_JSONL) {
    write_results(&report, &json, true);
  } else {
    json_open(&json, NULL, '[');
    write_results(&report, &json, false);
    json_close(&json, ']');
    buffer_add_byte(out, '\n');
  }
  free(report.docs.items);
  return report.good;
}
