#include "cli/commands.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>

// Their libraries take longer to load than a search takes, so index and serve are other programs.
static int run_helper(int argc, char **argv) {
  (void)argc;
  char self[PATH_MAX];
  ssize_t size = readlink("/proc/self/exe", self, sizeof self);
  Text program = {self, (size_t)MAX(size, 0)};
  Buffer path = {0};
  buffer_printf(&path, "%.*s" HELPERS_FROM_BIN "/pubdex-%s",
                TEXT_ARGS(text_head(program, program.size - text_after_last(program, '/').size)),
                argv[0]);
  execv(path.items, argv);
  note("cannot run %s: %s; install pubdex again", path.items, strerror(errno));
  buffer_free(&path);
  return EXIT_ERROR;
}

static const struct {
  const char *name, *summary;
  int (*run)(int, char **);
} commands[] = {
    {"index", "build or update the index from dumps and bibliographies", run_helper},
    {"search", "find publications", command_search},
    {"show", "print records by key, DOI or URL", command_show},
    {"export", "print all records, or all that match", command_export},
    {"person", "describe a person", command_person},
    {"verify", "check a bibliography for wrong and invented references", command_verify},
    {"serve", "run a search page, a widget and dblp's API", run_helper},
    {"info", "describe the index", command_info},
    {"check", "look for damage in the index", command_check},
};

static void print_usage(FILE *stream) {
  fputs("Usage: pubdex COMMAND [OPTION]... [ARGUMENT]...\n\nFull-text search for publication "
        "metadata.\n\nCommands:\n",
        stream);
  for (size_t i = 0; i < COUNT(commands); i++)
    fprintf(stream, "  %-8s %s\n", commands[i].name, commands[i].summary);
  fputs("\nTo start:\n  pubdex index dblp.nt.gz\n  pubdex search gradient scheduling\n\n`pubdex "
        "COMMAND --help` tells more.\n",
        stream);
}

// Xapian's and the C++ library's destructors take a thirtieth of a short search's time, and have
// nothing to save. AddressSanitizer looks for leaks in the usual exit.
static int exit_at_once(int status) {
#ifndef __SANITIZE_ADDRESS__
  fflush(NULL);
  _exit(status);
#endif
  return status;
}

int main(int argc, char **argv) {
  signal(SIGPIPE, SIG_IGN); // `pubdex export | head` then ends with status 0.
  Text first = text_of(argc > 1 ? argv[1] : "");
  bool help = text_equal(first, TEXT("help"));
  for (size_t i = 0; i < COUNT(commands); i++) {
    if (text_equal(first, text_of(commands[i].name)))
      return exit_at_once(commands[i].run(argc - 1, argv + 1));
    if (help && argc > 2 && !strcmp(argv[2], commands[i].name))
      return commands[i].run(2, (char *[]){argv[2], "--help", NULL});
  }
  if (argc < 2) {
    print_usage(stderr);
    return EXIT_ERROR;
  }
  if (help || text_equal(first, TEXT("--help")) || text_equal(first, TEXT("-h")))
    print_usage(stdout);
  else if (text_equal(first, TEXT("--version")))
    puts("pubdex " PUBDEX_VERSION);
  else
    usage_error(*argv[1] == '-' ? "%s: the command comes first, then its options"
                                : "there is no command \"%s\"",
                argv[1]);
  return finish_output(EXIT_SUCCESS);
}
