#include "search/render/terminal.h"

#include "indexer/text/identifier.h"

#include <utf8proc.h>

typedef struct {
  const Terminal *terminal;
  Style style;
  Buffer *out;
  size_t indent, column, width;
} Line;

static size_t width_of(Text word) {
  size_t width = 0;
  while (word.size) {
    int32_t c = text_next_character(&word);
    if (c == *LINK_ON)
      text_split(&word, *LINK_TEXT);
    width += (size_t)utf8proc_charwidth(c == *TIED_SPACE ? ' ' : c);
  }
  return width;
}

static void set_style(const Line *line, const char *codes) {
  if (line->terminal->colour)
    buffer_printf(line->out, "\033[%sm", codes);
}

static void set_base_style(const Line *line) {
  set_style(line, line->style == STYLE_BOLD ? "0;1" : line->style == STYLE_FAINT ? "0;2" : "0");
}

static void break_line(Line *line) {
  buffer_printf(line->out, "\n%*s", (int)line->indent, "");
  line->column = line->indent;
}

static void add_word(Line *line, Text word) {
  while (word.size) {
    int32_t c = text_next_character(&word);
    if (c == *MATCH_ON) {
      set_style(line, "0;1;33");
    } else if (c == *MATCH_OFF) {
      set_base_style(line);
    } else if (c == *LINK_ON || c == *LINK_OFF) {
      Text url = c == *LINK_ON ? text_split(&word, *LINK_TEXT) : NO_TEXT;
      if (line->terminal->links)
        buffer_printf(line->out, "\033]8;;%.*s\033\\", TEXT_ARGS(url));
    } else {
      c = c == *TIED_SPACE ? ' ' : c;
      size_t width = (size_t)utf8proc_charwidth(c);
      if (line->column + width > line->width && line->column > line->indent)
        break_line(line);
      buffer_add_character(line->out, c);
      line->column += width;
    }
  }
}

void terminal_paragraph(const Terminal *terminal, Text lead, Text paragraph, Style style,
                        Buffer *out) {
  if (!paragraph.size)
    return;
  Line line = {terminal,  style,     out,
               lead.size, lead.size, terminal->width ? terminal->width : SIZE_MAX};
  buffer_add(out, lead);
  set_base_style(&line);
  for (bool first = true; paragraph.size; first = false) {
    Text word = text_split(&paragraph, ' ');
    if (!first && line.column + 1 + width_of(word) > line.width)
      break_line(&line);
    else if (!first)
      add_word(&line, TEXT(" "));
    add_word(&line, word);
  }
  set_style(&line, "0");
  buffer_add_byte(out, '\n');
}

void terminal_end_paragraph(const Terminal *terminal, Text lead, Buffer *line, Style style,
                            Buffer *out) {
  terminal_paragraph(terminal, lead, buffer_text(line), style, out);
  line->count = 0;
}

void terminal_add_link(Buffer *line, Text url) {
  buffer_add(line, TEXT(LINK_ON));
  percent_encode(url, is_graphic, line);
  buffer_add(line, TEXT(LINK_TEXT));
  buffer_add_printable(line, url);
  buffer_add(line, TEXT(LINK_OFF));
}
