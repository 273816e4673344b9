// The commands that only read an index, and what they share.
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "search/render/listing.h"

int command_search(int argc, char **argv);
int command_show(int argc, char **argv);
int command_export(int argc, char **argv);
int command_person(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_info(int argc, char **argv);
int command_check(int argc, char **argv);

#define FORMAT_HELP "text, json, jsonl, keys, bibtex, csl-json, csv or html"

typedef struct {
  Pubdex *index;
  Searcher *searcher;
  Buffer out;
  Error error;
} Session;

bool session_open(Session *session, const Arguments *arguments);
// Writes the buffer to standard output and empties it, unless the index was written over meanwhile.
bool session_emit(const Session *session, Buffer *out, Error *error);
// Writes what is left of the output, or else the error. Returns the exit status.
int session_close(Session *session, bool succeeded, int status);

// For a format that has no room for them: what else a search looked for, and its hints.
void note_hints(const SearchReply *reply);
// Says so if this order is by counts that the index lacks.
void note_unknown_citations(const Session *session, Sort sort);

// What standard output can show.
Terminal output_terminal(void);
// For standard output. Exits if there is no such format.
Listing listing_named(const char *format);
// Joins a command's arguments into a query, as they were before the shell took their quotes.
void join_query(Session *session, const Strings *arguments, Buffer *query);
