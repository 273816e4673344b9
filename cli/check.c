#include "cli/commands.h"

int command_check(int argc, char **argv) {
  const Command command = {"check", "[OPTION]...",
                           .description = "Compares every byte of the index with its checksums. "
                                          "The exit status is 2 if it is damaged."};
  Session session;
  bool whole = session_open(&session, options_parse(&command, argc, argv)) &&
               pubdex_verify(session.index, &session.error);
  if (whole) {
    PubdexInfo info = pubdex_info(session.index);
    buffer_add_printable(&session.out, text_of(info.path));
    buffer_printf(&session.out, " is whole: %s records.\n", grouped(info.records).string);
  }
  return session_close(&session, whole, EXIT_SUCCESS);
}
