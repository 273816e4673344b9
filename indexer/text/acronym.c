#include "indexer/text/acronym.h"

#include "indexer/text/stop_words.h"

enum { MAX_TITLE_WORDS = 48, MAX_WORDS_WITHOUT_A_LETTER = 2 };

// Every title is read, so this splits them more roughly, and more quickly, than the tokenizer.
typedef struct {
  Text title, words[MAX_TITLE_WORDS];
  size_t count;
} TitleWords;

static bool is_in_word(char c) {
  return is_alnum(c) || !is_ascii(c);
}

static void split(Text title, TitleWords *out) {
  out->title = title;
  out->count = 0;
  for (const char *at = title.data, *end = text_end(title);
       at < end && out->count < MAX_TITLE_WORDS; at++) {
    const char *start = at;
    while (at < end && is_in_word(*at))
      at++;
    if (at > start)
      out->words[out->count++] = text_between(start, at);
    if (at == end)
      break;
  }
}

Text acronym_in(Text word) {
  text_drop(&word, TEXT("s"));
  size_t capitals = 0;
  for (size_t i = 0; i < word.size && word.size <= MAX_ACRONYM_BYTES; i++) {
    if (!is_letter(word.data[i]))
      return NO_TEXT;
    capitals += is_upper(word.data[i]);
  }
  return capitals >= 2 && capitals * 2 >= word.size ? word : NO_TEXT;
}

unsigned acronym_advance(Text acronym, unsigned spelled, char initial, bool is_optional) {
  unsigned next = is_optional ? spelled : 0;
  for (size_t i = 0; i < acronym.size; i++)
    if (spelled >> i & 1 && to_lower(acronym.data[i]) == to_lower(initial))
      next |= 2U << i;
  return next;
}

// Most titles have no word with two capitals, and one in capitals only tells no acronyms.
static bool may_have_acronyms(Text title) {
  size_t capitals = 0, after_letters = 0;
  for (size_t i = 1; i < title.size; i++) {
    capitals += is_upper(title.data[i]);
    after_letters += is_upper(title.data[i]) & is_letter(title.data[i - 1]);
  }
  return after_letters && (capitals + is_upper(*title.data)) * 3 < title.size * 2;
}

static bool starts_with(Text word, char letter) {
  return to_lower(*word.data) == to_lower(letter);
}

static Text words_between(const TitleWords *title, size_t first, size_t last) {
  return text_between(title->words[first].data, text_end(title->words[last]));
}

// Whether only spaces and hyphens stand between a word and the one before it.
static bool continues(const TitleWords *title, size_t word) {
  for (const char *at = text_end(title->words[word - 1]); at < title->words[word].data; at++)
    if (*at != ' ' && *at != '-')
      return false;
  return true;
}

// The words from `first` on whose first letters are the acronym: "Histograms of Oriented
// Gradients".
static Text spelled_by_initials(const TitleWords *title, size_t first, Text acronym) {
  if (!starts_with(title->words[first], *acronym.data) || is_linking_word(title->words[first]))
    return NO_TEXT;
  unsigned spelled = 1;
  for (size_t i = first; spelled && i < title->count && (i == first || continues(title, i)); i++) {
    Text word = title->words[i];
    if (text_equal_caseless(acronym_in(word), acronym))
      break;
    bool links = is_linking_word(word);
    spelled = acronym_advance(acronym, spelled, *word.data, links);
    if (spelled >> acronym.size & 1 && !links)
      return words_between(title, first, i);
  }
  return NO_TEXT;
}

// The fewest words up to `last` that have the acronym's letters in order, the first at their start:
// "Random Sample Consensus" for RANSAC. It is Schwartz and Hearst's rule.
static Text spelled_by_letters(const TitleWords *title, size_t last, Text acronym) {
  size_t left = acronym.size;
  for (size_t i = last + 1; i-- > 0 && last - i < acronym.size + MAX_WORDS_WITHOUT_A_LETTER &&
                            (i == last || continues(title, i + 1));) {
    Text word = title->words[i];
    for (size_t at = word.size; at-- > 0;)
      if (to_lower(word.data[at]) == to_lower(acronym.data[left - 1]) && (left > 1 || !at) &&
          !--left)
        return i < last && !is_linking_word(word) ? words_between(title, i, last) : NO_TEXT;
  }
  return NO_TEXT;
}

static bool opens_bracket(const TitleWords *title, size_t word) {
  return word && word < title->count && title->words[word].data[-1] == '(';
}

static bool closes_bracket(const TitleWords *title, size_t word) {
  return text_end(title->words[word]) < text_end(title->title) &&
         *text_end(title->words[word]) == ')';
}

// The last word of the expansion in "long form (LF)" or "LF (long form)"; else `word` itself.
static size_t end_of_definition(const TitleWords *title, size_t word) {
  if (opens_bracket(title, word) && closes_bracket(title, word))
    return word - 1;
  for (size_t last = word + 1; opens_bracket(title, word + 1) && last < title->count; last++)
    if (closes_bracket(title, last))
      return last;
  return word;
}

// Brackets after an acronym often hold something else, as in "SAT (Student Abstract)", so there
// only initials count.
static AcronymUse use_of(const TitleWords *title, size_t word, Text acronym) {
  size_t last = end_of_definition(title, word);
  for (size_t first = 0; first < title->count; first++) {
    Text spelled = spelled_by_initials(title, first, acronym);
    if (spelled.size && (last == word || text_end(spelled) == text_end(title->words[last])))
      return (AcronymUse){acronym, spelled, last != word};
  }
  return (AcronymUse){acronym, last < word ? spelled_by_letters(title, last, acronym) : NO_TEXT,
                      last != word};
}

void acronyms_find(Text title, void (*found)(void *, AcronymUse), void *context) {
  if (!may_have_acronyms(title))
    return;
  TitleWords words;
  split(title, &words);
  for (size_t i = 0; i < words.count; i++) {
    Text acronym = acronym_in(words.words[i]);
    if (acronym.size)
      found(context, use_of(&words, i, acronym));
  }
}
