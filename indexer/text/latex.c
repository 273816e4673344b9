#include "indexer/text/latex.h"

static const char accent_commands[] = "`'^~=u.\"rHvdckb";
static const int32_t accent_marks[] = {0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308,
                                       0x30A, 0x30B, 0x30C, 0x323, 0x327, 0x328, 0x331};

static const struct {
  const char *command;
  int32_t letter;
} letters[] = {
    {"ss", 0xDF}, {"o", 0xF8},  {"O", 0xD8},   {"l", 0x142},  {"L", 0x141}, {"i", 0x131},
    {"ae", 0xE6}, {"AE", 0xC6}, {"oe", 0x153}, {"OE", 0x152}, {"aa", 0xE5}, {"AA", 0xC5},
};

int32_t latex_accent_mark(char command) {
  return is_one_of(command, accent_commands)
             ? accent_marks[strchr(accent_commands, command) - accent_commands]
             : 0;
}

static const struct {
  const char *command;
  int32_t mark;
} rare_accents[] = {
    {"h", 0x309}, {"horn", 0x31B}, {"textcommabelow", 0x326}, {"not", 0x338}, {"t", 0x361}};

int32_t latex_mark_named(Text command) {
  for (size_t i = 0; i < COUNT(rare_accents); i++)
    if (text_equal(command, text_of(rare_accents[i].command)))
      return rare_accents[i].mark;
  return command.size == 1 ? latex_accent_mark(*command.data) : 0;
}

Text latex_mark_command(int32_t mark) {
  for (size_t i = 0; i < COUNT(rare_accents); i++)
    if (rare_accents[i].mark == mark)
      return text_of(rare_accents[i].command);
  for (size_t i = 0; i < COUNT(accent_marks); i++)
    if (accent_marks[i] == mark)
      return (Text){&accent_commands[i], 1};
  return NO_TEXT;
}

int32_t latex_letter(Text command) {
  for (size_t i = 0; i < COUNT(letters); i++)
    if (text_equal(command, text_of(letters[i].command)))
      return letters[i].letter;
  return 0;
}

const char *latex_letter_command(int32_t letter) {
  for (size_t i = 0; i < COUNT(letters); i++)
    if (letters[i].letter == letter)
      return letters[i].command;
  return NULL;
}
