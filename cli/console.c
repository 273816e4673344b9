#include "cli/console.h"

#include "cli/options.h"
#include "indexer/text/encoding.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

void note(const char *format, ...) {
  Error error;
  va_list values;
  va_start(values, format);
  error_set_list(&error, format, values);
  va_end(values);
  Buffer line = {0};
  buffer_add(&line, TEXT("pubdex: "));
  for (Text rest = text_of(error.message); rest.size; buffer_add_byte(&line, '\n'))
    buffer_add_printable(&line, text_split(&rest, '\n'));
  fputs(buffer_string(&line), stderr);
  buffer_free(&line);
}

int report_error(const Error *error) {
  note("%s", error->message);
  return EXIT_ERROR;
}

void allow_many_files(void) {
  struct rlimit files;
  if (!getrlimit(RLIMIT_NOFILE, &files))
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

bool is_fancy_terminal(FILE *stream) {
  return isatty(fileno(stream)) && !text_equal(text_of(getenv("TERM")), TEXT("dumb"));
}

unsigned terminal_width(FILE *stream) {
  struct winsize size;
  return ioctl(fileno(stream), TIOCGWINSZ, &size) ? 0 : size.ws_col ? size.ws_col : 80;
}

bool line_is_readable(const Buffer *line, size_t number, Error *error) {
  const char *fault = encoding_fault(text_clip(buffer_text(line), MAX_LINE_BYTES - 1));
  return !fault || FAIL(error, "standard input, line %zu: %s", number, fault);
}

bool read_line(Buffer *line) {
  line->count = 0;
  int byte;
  while ((byte = getchar_unlocked()) != EOF && byte != '\n') {
    if (line->count < MAX_LINE_BYTES)
      buffer_add_byte(line, byte);
    if (text_equal(buffer_text(line), BYTE_ORDER_MARK))
      line->count = 0;
  }
  bool read = byte != EOF || line->count;
  line->count -= text_last(buffer_text(line)) == '\r';
  return read;
}

static _Atomic int output_errno;

void emit(Buffer *out) {
  if (!output_errno && out->count &&
      (fwrite(out->items, 1, out->count, stdout) != out->count || fflush(stdout)))
    output_errno = errno;
  out->count = 0;
}

bool output_is_read(void) {
  return !output_errno;
}

int finish_output(int status) {
  if (!output_errno && fflush(stdout))
    output_errno = errno;
  if (!output_errno || output_errno == EPIPE)
    return status;
  note("cannot write the output: %s", strerror(output_errno));
  return EXIT_ERROR;
}
