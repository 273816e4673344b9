#include "indexer/read/key_order.h"

#include "indexer/text/fold.h"
#include "indexer/text/names.h"

// Appends the last word of the family name, as keys spell it but in lower case.
static void add_key_word(Text name, Buffer *out) {
  Text word = text_after_last(name_split(name_without_number(name)).family, ' ');
  if (!text_is_ascii(word)) {
    fold_title(word, out);
    return;
  }
  for (size_t i = 0; i < word.size; i++)
    if (is_alnum(word.data[i]))
      buffer_add_byte(out, to_lower(word.data[i]));
}

// Takes a family name off the start of a key's letters, if it stands there whole.
static bool skip_family(Text *letters, Text word) {
  Text rest = *letters;
  for (size_t i = 0; i < word.size; i++) {
    while (rest.size && !is_alnum(*rest.data))
      take_bytes(&rest, 1);
    if (!text_skip(&rest, (Text){word.data + i, 1}))
      return false;
  }
  *letters = rest;
  return word.size;
}

// Initials are nearly always capitals: "LiU" is Li and U..., and "LiuW" is not Li, u... and W...
static int fit(Text initials) {
  int sum = 0;
  for (size_t i = 0; i < initials.size; i++)
    sum += is_upper(initials.data[i]) ? 1 : -1;
  return sum;
}

static void move_forward(Person *people, char *initials, size_t from, size_t to) {
  Person person = people[from];
  memmove(people + to + 1, people + to, (from - to) * sizeof *people);
  memmove(initials + to + 1, initials + to, from - to);
  people[to] = person;
}

void order_by_dblp_key(Person *people, size_t count, Text key) {
  enum { MAX_LETTERS = 100 };
  Text letters = text_head(text_after_last(key, '/'), MAX_LETTERS), rest = letters;
  for (letters.size = 0; letters.size < rest.size && !is_digit(rest.data[letters.size]);)
    letters.size++;
  char *initials = NEW(char, count);
  Buffer word = {0};
  size_t first = count;
  Text others = letters;
  for (size_t i = 0; i < count; i++) {
    word.count = 0;
    add_key_word(people[i].name, &word);
    initials[i] = text_at(buffer_text(&word), 0);
    rest = letters;
    if (skip_family(&rest, buffer_text(&word)) && rest.size < count &&
        (first == count || fit(rest) > fit(others))) {
      first = i;
      others = rest;
    }
  }
  if (first < count)
    move_forward(people, initials, first, 0);
  for (size_t placed = 1, i = 0; first < count && i < others.size; i++) {
    const char *found = memchr(initials + placed, to_lower(others.data[i]), count - placed);
    if (found)
      move_forward(people, initials, (size_t)(found - initials), placed++);
  }
  buffer_free(&word);
  free(initials);
}
