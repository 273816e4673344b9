#include "cli/options.h"

#include "cli/console.h"

#include <getopt.h>

enum { MAX_OPTIONS = 16, FIRST_CODE = 256, HELP_COLUMN = 24 };

static const Command *current;
static Arguments arguments;
static Buffer default_index;

void usage_error(const char *format, ...) {
  Error error;
  va_list values;
  va_start(values, format);
  error_set_list(&error, format, values);
  va_end(values);
  note("%s\nTry `pubdex %s%s--help`.", error.message, current ? current->name : "",
       current ? " " : "");
  exit(EXIT_ERROR);
}

static _Noreturn void print_help(const Command *command) {
  printf("Usage: pubdex %s %s\n\n%s\n\nOptions:\n", command->name, command->usage,
         command->description);
  printf("%-*s %s\n", HELP_COLUMN, "  -i, --index FILE",
         "the index (default: $PUBDEX_INDEX, or in $XDG_DATA_HOME/pubdex)");
  for (const Option *option = command->options; option && option->name; option++) {
    int width = printf("  --%s %s", option->name, option->value_name ? option->value_name : "");
    printf("%*s %s\n", MAX(HELP_COLUMN - width, 0), "", option->help);
  }
  printf("%-*s %s\n", HELP_COLUMN, "  -h, --help", "show this help");
  exit(finish_output(EXIT_SUCCESS));
}

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static const char *default_index_path(void) {
  const char *named = setting("PUBDEX_INDEX"), *data = setting("XDG_DATA_HOME"),
             *home = setting("HOME");
  if (named)
    return named;
  if (!data && !home)
    usage_error("name the index with --index, since HOME is not set");
  buffer_printf(&default_index, "%s%s/pubdex/index.pubdex", data ? data : home,
                data ? "" : "/.local/share");
  return default_index.items;
}

static bool is_exclusion(const char *argument) {
  return argument[0] == '-' && argument[1] && argument[1] != '-' && strcmp(argument, "-i") != 0 &&
         strcmp(argument, "-h") != 0;
}

static void apply(const Command *command, int code, char **argv) {
  if (code == 'h')
    print_help(command);
  if (code == ':')
    usage_error("%s needs a value", argv[optind - 1]);
  if (code == '?' && optopt && optopt < FIRST_CODE)
    usage_error("unknown option -%c", optopt);
  if (code == '?')
    usage_error("unknown option %s", argv[optind - 1]);
  const Option *option = code >= FIRST_CODE ? &command->options[code - FIRST_CODE] : NULL;
  if (code == 'i')
    arguments.index_path = optarg;
  else if (!option)
    PUSH(arguments.operands, optarg);
  else if (option->flag)
    *option->flag = true;
  else if (option->value)
    *option->value = optarg;
  else
    PUSH(*option->values, optarg);
}

const Arguments *options_parse(const Command *command, int argc, char **argv) {
  current = command;
  struct option known[MAX_OPTIONS + 3] = {{"index", required_argument, NULL, 'i'},
                                          {"help", no_argument, NULL, 'h'}};
  for (int i = 0; command->options && command->options[i].name; i++)
    known[i + 2] =
        (struct option){command->options[i].name, !command->options[i].flag, NULL, FIRST_CODE + i};
  for (int code = 0; code != -1;) {
    if (command->takes_query && optind < argc && is_exclusion(argv[optind]))
      PUSH(arguments.operands, argv[optind++]);
    else if ((code = getopt_long(argc, argv, "-:i:h", known, NULL)) != -1)
      apply(command, code, argv);
  }
  while (optind < argc)
    PUSH(arguments.operands, argv[optind++]);
  if (arguments.operands.count && !command->takes_arguments)
    usage_error("unexpected argument \"%s\"", arguments.operands.items[0]);
  if (arguments.index_path && !*arguments.index_path)
    usage_error("--index needs a file name");
  if (!arguments.index_path)
    arguments.index_path = default_index_path();
  return &arguments;
}

uint64_t option_number(const char *name, const char *text, uint64_t least, uint64_t most) {
  uint64_t number;
  if (!text_to_number(text_of(text), &number) || number < least || number > most)
    usage_error("--%s takes a number from %lu to %lu, not \"%s\"", name, least, most, text);
  return number;
}

int option_choice(const char *name, const char *text, const char *const *choices, size_t count) {
  Error error;
  int choice;
  if (!choose_name(name, text_of(text), choices, count, &choice, &error))
    usage_error("--%s", error.message);
  return choice;
}
