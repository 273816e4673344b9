#include "indexer/read/ledger.h"

enum { ALWAYS_FEW = 10, MAX_LISTED = 20 };

// These see a file's chunks as one outcome, with lines counted from 1.
static bool check_file(const Reading *reading, uint32_t number, const Outcome *file, Error *error) {
  const char *name = reading_file_name(reading, number),
             *format = reading->files[number].format->name;
  size_t bad = file->problems.count;
  const Problem *first = file->problems.items;
  if (!bad)
    return true;
  EACH (problem, file->problems)
    if (problem->is_fatal)
      return FAIL(error, "%s:%lu: %s", name, problem->line, problem->reason);
  if (!file->statements)
    return FAIL(error,
                "%s: it is not %s, or it is cut off (line %lu: %s); `pubdex index --help` lists "
                "the formats. If you copied it from a web page, download the file itself",
                name, format, first->line, first->reason);
  if (LAST(file->problems).cut_off)
    return FAIL(error,
                "%s:%lu: it is cut off: it ends in the middle of a statement or entry; download or "
                "copy it again",
                name, LAST(file->problems).line);
  if (reading->options->strict)
    return FAIL(error, "%s:%lu: %s; mend the line, or leave out --strict to skip it", name,
                first->line, first->reason);
  bool are_many = bad > MAX(ALWAYS_FEW, file->lines / 100) || bad > file->statements;
  if (bad > MAX_PROBLEMS || (are_many && !reading->files[number].format->tolerates_problems))
    return FAIL(error,
                "%s: too many bad lines (%zu%s; the first is line %lu: %s); it is damaged or not "
                "%s, so download or export it again",
                name, bad, bad > MAX_PROBLEMS ? " or more" : "", first->line, first->reason,
                format);
  return true;
}

static void report_file(Reading *reading, uint32_t number, const Outcome *file) {
  ReadResult *result = reading->result;
  ArgumentOutcome *argument = &result->arguments[reading->inputs.files.items[number].argument];
  argument->end_is_unchecked |= reading->files[number].end_is_unchecked;
  EACH (problem, file->problems) {
    if (++result->skipped_lines <= MAX_LISTED)
      buffer_printf(&result->notes, "%s:%lu: %s; skipped\n", reading_file_name(reading, number),
                    problem->line, problem->reason);
    argument->skipped_lines++;
    argument->may_hide_records |= problem->hides_record;
  }
}

static int by_line(const void *a, const void *b) {
  return COMPARE(((const Problem *)a)->line, ((const Problem *)b)->line);
}

static bool review(Reading *reading, bool reports, Error *error) {
  Outcome file = {0};
  bool good = true;
  for (size_t i = 0; good && i < reading->ledger.count; i++) {
    const LedgerEntry *entry = &reading->ledger.items[i];
    EACH (problem, entry->outcome.problems) {
      PUSH(file.problems, *problem);
      LAST(file.problems).line += file.lines + 1;
    }
    file.lines += entry->outcome.lines;
    file.statements += entry->outcome.statements;
    if (i + 1 < reading->ledger.count && entry[1].file == entry->file)
      continue;
    SORT(file.problems, by_line);
    if (file.statements || !reading->inputs.files.items[entry->file].optional) {
      good = check_file(reading, entry->file, &file, error);
      if (good && reports)
        report_file(reading, entry->file, &file);
    } else if (reports) {
      reading_note(reading, entry->file, "not %s; ignored",
                   reading->files[entry->file].format->name);
    }
    file.lines = file.statements = file.problems.count = 0;
  }
  free(file.problems.items);
  return good;
}

bool ledger_check(Reading *reading, Error *error) {
  return review(reading, false, error);
}

bool ledger_report(Reading *reading, Error *error) {
  bool good = review(reading, true, error);
  if (reading->result->skipped_lines > MAX_LISTED)
    buffer_printf(&reading->result->notes, "%lu more bad lines were skipped\n",
                  reading->result->skipped_lines - MAX_LISTED);
  return good;
}

void ledger_free(Reading *reading) {
  EACH (entry, reading->ledger)
    free(entry->outcome.problems.items);
  free(reading->ledger.items);
}
