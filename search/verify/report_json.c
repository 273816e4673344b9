// The results of a verification, for programs.
#include "search/render/record_json.h"
#include "search/verify/report.h"

static void write_texts(Json *json, const char *name, const Texts *texts) {
  json_open(json, name, '[');
  EACH (text, *texts)
    json_text(json, NULL, *text);
  json_close(json, ']');
}

static void write_key(Report *report, Json *json, const char *name, uint32_t doc) {
  if (doc != NO_ID)
    json_text(json, name, report_record(report, doc)->fields[FIELD_KEY]);
}

static void write_result(Report *report, Json *json, const Reference *reference,
                         const Verdict *verdict) {
  json_open(json, NULL, '{');
  json_text(json, "id", reference->id);
  json_text(json, "file", report_file(report, reference));
  json_number(json, "line", reference->line);
  json_text(json, "status", text_of(verify_status_names[verdict->status]));
  write_key(report, json, "key", verdict->doc);
  write_key(report, json, "published", verdict->published);
  json_open(json, "differences", '[');
  for (Part part = 0; part < PARTS; part++)
    if (verdict_has_fault(verdict, part)) {
      json_open(json, NULL, '{');
      json_text(json, "field", text_of(verify_part_names[part]));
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
    json_optional(json, verify_part_names[part], verdict->differences[part].reason);
  json_close(json, '}');
  json_text(json, "text", reference_wording(reference));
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
    const Record *record = report_record(report, (uint32_t)docs.items[i].key);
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

void report_write_json(Report *report, ReportFormat format) {
  Json json = {.out = report->out};
  if (format == REPORT_REPLY) {
    write_reply(report, &json);
  } else if (format == REPORT_JSONL) {
    write_results(report, &json, true);
  } else {
    json_open(&json, NULL, '[');
    write_results(report, &json, false);
    json_close(&json, ']');
    buffer_add_byte(report->out, '\n');
  }
}
