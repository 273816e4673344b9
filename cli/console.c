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

static char input_room[1 << 16];
static Text unread_input = {input_room};

// False at the end of standard input.
static bool read_input(void) {
  ssize_t size = TEMP_FAILURE_RETRY(read(STDIN_FILENO, input_room, sizeof input_room));
  unread_input = (Text){input_room, (size_t)MAX(size, 0)};
  return size > 0;
}

bool line_is_waiting(void) {
  return memchr(unread_input.data, '\n', unread_input.size);
}

bool read_line(Buffer *line) {
  static bool has_ended; // A terminal would wait for more.
  line->count = 0;
  bool is_whole = false;
  while (!is_whole && !has_ended && (unread_input.size || !(has_ended = !read_input()))) {
    is_whole = line_is_waiting();
    Text part = text_split(&unread_input, '\n');
    while (part.size && line->count < BYTE_ORDER_MARK.size) {
      buffer_add(line, take_bytes(&part, 1));
      line->count = text_equal(buffer_text(line), BYTE_ORDER_MARK) ? 0 : line->count;
    }
    buffer_add(line, text_head(part, MAX_LINE_BYTES - line->count));
  }
  bool read = is_whole || line->count;
  line->count -= text_last(buffer_text(line)) == '\r';
  return read;
}

static _Atomic int output_errno;

// In one call, where the C library would make two or three.
void emit(Buffer *out) {
  if (!output_errno && out->count && fflush(stdout))
    output_errno = errno;
  for (Text rest = buffer_text(out); rest.size && !output_errno;) {
    ssize_t written = TEMP_FAILURE_RETRY(write(STDOUT_FILENO, rest.data, rest.size));
    if (written < 0)
      output_errno = errno;
    rest = text_from(rest, (size_t)MAX(written, 0));
  }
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
