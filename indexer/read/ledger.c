#include "indexer/read/ledger.h"

enum { ALWAYS_FEW = 10, MAX_LISTED = 20 };

typedef struct {
  uint64_t statements, lines;
  VECTOR(Problem) problems; // with the lines of the file, from 1
} FileOutcome;

static bool review_file(const FileOutcome *file, const Input *input, bool strict, Review *review,
                        Error *error) {
  const char *name = input_name(input->path);
  size_t bad = file->problems.count;
  const Problem *first = file->problems.items;
  if (!file->statements && input->optional) {
    buffer_printf(&review->notes, "%s: not RDF; ignored\n", name);
    return true;
  }
  if (!bad)
    return true;
  if (LAST(file->problems).cut_off && file->statements)
    return FAIL(
        error,
        "%s:%lu: it is cut off: it ends in the middle of a statement; download or copy it again",
        name, LAST(file->problems).line);
  if (!file->statements)
    return FAIL(error,
                "%s: it is not RDF, or it is cut off (line %lu: %s); pubdex reads N-Triples, "
                "N-Quads, Turtle, TriG and RDF/XML. "
                "If you copied it from a web page, download the RDF file itself",
                name, first->line, first->reason);
  if (strict)
    return FAIL(error, "%s:%lu: %s; mend the line, or leave out --strict to skip it", name,
                first->line, first->reason);
  if (bad > MAX_PROBLEMS || bad > MAX(ALWAYS_FEW, file->lines / 100) || bad > file->statements)
    return FAIL(error,
                "%s: too many bad lines (%zu%s; the first is line %lu: %s); it is damaged or not "
                "RDF, so download or export it again",
                name, bad, bad > MAX_PROBLEMS ? " or more" : "", first->line, first->reason);
  EACH (problem, file->problems) {
    if (++review->skipped_lines <= MAX_LISTED)
      buffer_printf(&review->notes, "%s:%lu: %s; skipped\n", name, problem->line, problem->reason);
    review->may_hide_records |= problem->hides_record;
  }
  return true;
}

bool ledger_review(const Ledger *ledger, const Inputs *inputs, bool strict, Review *review,
                   Error *error) {
  FileOutcome file = {0};
  bool good = true;
  for (size_t i = 0; good && i < ledger->count; i++) {
    const LedgerEntry *entry = &ledger->items[i];
    EACH (problem, entry->outcome.problems) {
      PUSH(file.problems, *problem);
      LAST(file.problems).line += file.lines + 1;
    }
    file.lines += entry->outcome.lines;
    file.statements += entry->outcome.statements;
    if (i + 1 == ledger->count || entry[1].file != entry->file) {
      good = review_file(&file, &inputs->files.items[entry->file], strict, review, error);
      file.lines = file.statements = file.problems.count = 0;
    }
  }
  if (review->skipped_lines > MAX_LISTED)
    buffer_printf(&review->notes, "%lu more bad lines were skipped\n",
                  review->skipped_lines - MAX_LISTED);
  free(file.problems.items);
  return good;
}

void ledger_free(Ledger *ledger) {
  EACH (entry, *ledger)
    free(entry->outcome.problems.items);
  free(ledger->items);
}
