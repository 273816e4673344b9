#include "cli/commands.h"
#include "search/render/people_output.h"

int command_person(int argc, char **argv) {
  const char *format = "text";
  const Option known[] = {{"format", "FORMAT", "text or json", .value = &format}, {0}};
  const Command command = {
      "person", "[OPTION]... NAME|PID|ORCID",
      "Describes a person: other names, ORCID, affiliations, records, years, venues and\n"
      "coauthors. People who share a name are listed apart. The exit status is 1 if there\n"
      "is nobody.\n\n"
      "Examples: pubdex person Leslie Lamport\n"
      "          pubdex person 78/459-1",
      known, .takes_arguments = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  bool as_json = option_choice("format", format, format_names, FORMAT_JSON + 1) == FORMAT_JSON;
  Buffer words = {0};
  EACH (word, arguments->operands)
    buffer_printf(&words, "%s ", *word);
  PersonQuery query = {BY_ANYTHING, text_trim(buffer_text(&words))};
  if (!query.text.size) {
    buffer_free(&words);
    usage_error("who should be found? For example: pubdex person Leslie Lamport");
  }
  Session session;
  People people = {0};
  Terminal terminal = output_terminal();
  bool good = session_open(&session, arguments) &&
              people_find(session.searcher, &query, &people, &session.error);
  if (good && as_json) {
    people_write_json(query.text, &people, SIZE_MAX, &session.out);
    buffer_add_byte(&session.out, '\n');
  } else if (good && people.total) {
    people_write_text(&terminal, &people, &session.out);
  } else if (good) {
    note("nobody found: %.*s", TEXT_ARGS(query.text));
  }
  int status = people.total ? EXIT_SUCCESS : EXIT_NOTHING_FOUND;
  people_free(&people);
  buffer_free(&words);
  return session_close(&session, good, status);
}
