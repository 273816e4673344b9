// pubdex index. It is a program of its own so that searches need not load its libraries.
#include "cli/console.h"
#include "cli/options.h"
#include "cli/watcher.h"
#include "indexer/base/parallel.h"
#include "indexer/write/source_name.h"

#ifdef PUBDEX_MIMALLOC
#include <mimalloc.h>
#endif

// Threads beyond this only wait for the one that decompresses, and take memory.
enum { MAX_DEFAULT_JOBS = 16, MAX_JOBS = 256 };

static void print_report(const BuildReport *report, const BuildOptions *options, bool dry_run,
                         bool as_json, double seconds) {
  const struct {
    const char *name;
    uint64_t count;
  } counts[] = {{"added", report->added},         {"updated", report->updated},
                {"unchanged", report->unchanged}, {"removed", report->removed.count},
                {"absent", report->absent},       {"skipped_lines", report->skipped_lines},
                {"records", report->records},     {"unparsed", report->unparsed}};
  if (as_json) {
    Buffer out = {0};
    Json json = {.out = &out};
    json_open(&json, NULL, '{');
    for (size_t i = 0; i < COUNT(counts); i++)
      json_number(&json, counts[i].name, counts[i].count);
    json_decimal(&json, "seconds", seconds);
    json_close(&json, '}');
    puts(buffer_string(&out));
    buffer_free(&out);
    return;
  }
  enum { LISTED_IN_TEXT = 5 }; // The other counts have sentences of their own.
  for (size_t i = 0; i < LISTED_IN_TEXT; i++)
    printf("%s%s %s", i ? ", " : "", grouped(counts[i].count).string, counts[i].name);
  if (report->skipped_lines)
    printf(", %s bad line%s skipped", grouped(report->skipped_lines).string,
           report->skipped_lines > 1 ? "s" : "");
  printf(" in %.1f s.\n%s %s %s record%s%s.\n", seconds, options->index_path,
         dry_run ? "would have" : "has", grouped(report->records).string,
         report->records == 1 ? "" : "s",
         dry_run           ? " (dry run)"
         : report->written ? ""
                           : " and was left as it is");
  if (report->prunable && !options->prune)
    puts("Add --prune to remove the absent records.");
}

int main(int argc, char **argv) {
  double start = clock_seconds();
  BuildOptions options = {0};
  bool dry_run = false, as_json = false;
  const char *jobs = NULL;
  static Strings mappings;
  const Option known[] = {
      {"source", "NAME", "label the records (default: dblp for dblp keys, else local)",
       .value = &options.source},
      {"prune", NULL, "remove what these inputs, or the --source, no longer have",
       .flag = &options.prune},
      {"force", NULL, "go on although the input seems to be incomplete", .flag = &options.force},
      {"strict", NULL, "fail on the first bad line instead of skipping it",
       .flag = &options.strict},
      {"dry-run", NULL, "report the changes without writing them", .flag = &dry_run},
      {"rebuild", NULL, "rewrite the index from its own stored records", .flag = &options.rebuild},
      {"mapping", "FILE", "read another vocabulary, or override a built-in one",
       .values = &mappings},
      {"citations", "FILE", "take citation counts from lines of a DOI or key, then a count",
       .value = &options.citations},
      {"jobs", "N", "use N threads (default: one for each processor, up to 16)", .value = &jobs},
      {"json", NULL, "print the summary as JSON", .flag = &as_json},
      {0},
  };
  const Command command = {
      "index", "[OPTION]... INPUT... | --rebuild | --citations FILE",
      "Builds the index, or updates it with what has changed.\n"
      "An INPUT is a file, a directory or - for standard input: N-Triples, N-Quads,\n"
      "Turtle, TriG, RDF/XML, dblp.xml, BibTeX, CSL-JSON or pubdex's own JSON; plain\n"
      "or packed with gzip, zstd, bzip2 or xz.\n\n"
      "Example: pubdex index --prune dblp.nt.gz",
      known, .takes_arguments = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  if (options.rebuild && arguments->operands.count)
    usage_error("--rebuild takes no input");
  if (!options.rebuild && !options.citations && !arguments->operands.count)
    usage_error("name a dump to index, such as dblp.nt.gz");
  if (options.source && !is_source_name(text_of(options.source)))
    usage_error("--source takes " SOURCE_NAME_RULE);
  options.index_path = arguments->index_path;
  options.inputs = arguments->operands.items;
  options.input_count = arguments->operands.count;
  options.workers = jobs ? (unsigned)option_number("jobs", jobs, 1, MAX_JOBS)
                         : MIN(parallel_processors(), MAX_DEFAULT_JOBS);
  allow_many_files();
#ifdef PUBDEX_MIMALLOC
  // Xapian's trees otherwise spend their time on page tables.
  mi_option_enable(mi_option_large_os_pages);
#endif

  Error error;
  BuildReport report = {0};
  options.mappings = mappings.items;
  options.mapping_count = mappings.count;
  bool built = build_watched(options, dry_run, &report, &error);
  if (built)
    report_note_mentions(&report, dry_run);
  for (Text notes = buffer_text(&report.notes); notes.size;) {
    Text line = text_split(&notes, '\n');
    note("%.*s", TEXT_ARGS(line));
  }
  if (built)
    print_report(&report, &options, dry_run, as_json, clock_seconds() - start);
  report_free(&report);
  return finish_output(built ? EXIT_SUCCESS : report_error(&error));
}
