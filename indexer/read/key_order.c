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
    sum += is_upper(initials.data[i]) || initials.data[i] == '0' ? 1 : -1;
  return sum;
}

// The key's last part without its year: "GuoWL" of "conf/a/GuoWL23a".
static Text letters_of(Text key) {
  enum { MAX_LETTERS = 100, YEAR_DIGITS = 2 };
  Text letters = text_head(text_after_last(key, '/'), MAX_LETTERS), rest = letters;
  while (is_letter(text_last(rest)))
    rest.size--;
  return rest.size > YEAR_DIGITS ? text_head(rest, rest.size - YEAR_DIGITS) : letters;
}

typedef struct {
  Person *people;
  char *initials; // of their family names
  size_t count;
} Authors;

static void move_forward(Authors *authors, size_t from, size_t to) {
  Person person = authors->people[from];
  memmove(authors->people + to + 1, authors->people + to, (from - to) * sizeof person);
  memmove(authors->initials + to + 1, authors->initials + to, from - to);
  authors->people[to] = person;
}

// Orders the authors from `placed` on, and returns how many have their place then. In some keys a
// homonym's number stands for the family name, and so 0 for its initial.
static size_t place_by_initials(Authors *authors, Text initials, size_t placed) {
  for (size_t i = 0; i < initials.size; i++)
    for (size_t at = placed; at < authors->count; at++)
      if (initials.data[i] == '0' ? name_number(authors->people[at].name).size > 0
                                  : authors->initials[at] == to_lower(initials.data[i])) {
        move_forward(authors, at, placed++);
        break;
      }
  return placed;
}

void order_by_dblp_key(Person *people, size_t count, Text key) {
  Authors authors = {people, NEW(char, count), count};
  Text letters = letters_of(key), others = letters;
  Buffer word = {0};
  size_t first = count;
  for (size_t i = 0; i < count; i++) {
    word.count = 0;
    add_key_word(people[i].name, &word);
    authors.initials[i] = text_at(buffer_text(&word), 0);
    Text rest = letters;
    if ((skip_family(&rest, buffer_text(&word)) ||
         skip_family(&rest, name_number(people[i].name))) &&
        rest.size < count && (first == count || fit(rest) > fit(others))) {
      first = i;
      others = rest;
    }
  }
  if (first < count) {
    move_forward(&authors, first, 0);
    place_by_initials(&authors, others, 1);
  } else if (text_at(letters, 0) == '0' && letters.size + 1 == count + TEXT("0001").size &&
             place_by_initials(&authors, text_from(letters, TEXT("0001").size), 0) == count - 1) {
    move_forward(&authors, count - 1, 0); // The name lacks its number, but only one is left.
  }
  buffer_free(&word);
  free(authors.initials);
}
