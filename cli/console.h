// The process's files: above all, the three standard ones.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/base/error.h"
#include "indexer/base/figure.h"
#include "indexer/base/json.h"

#include <stdio.h>

// Writes "pubdex: ", the message without control characters, and a line break to standard error.
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Notes the error and returns the exit status for it.
int report_error(const Error *error);

// Raises the limit on open files, for many connections or a merge of many parts.
void allow_many_files(void);

bool is_fancy_terminal(FILE *stream);
// 0 if it is no terminal.
unsigned terminal_width(FILE *stream);

enum { MAX_LINE_BYTES = 1 << 20 };
// The next line of standard input, without its ending or a byte order mark. Of a longer line than
// that, only the start is kept.
bool read_line(Buffer *line);
// Whether the next line has arrived with the last, so that reading it cannot wait.
bool line_is_waiting(void);
// Fails with the cause if it is UTF-16, Latin-1, or many lines that end in CR alone.
bool line_is_readable(const Buffer *line, size_t number, Error *error);
// Writes the buffer to standard output and empties it.
void emit(Buffer *out);
// False once that has failed, as when nobody reads on.
bool output_is_read(void);
// The exit status: `status`, unless standard output could not be written.
int finish_output(int status);
