#include "search/verify/running_text.h"

#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"
#include "search/verify/alignment.h"
#include "search/verify/name_list.h"

enum { MAX_REPEATED_BYTES = 1000 };

static bool has_quote(Text gap) {
  return text_count(gap, '"') || text_contains(gap, TEXT("“")) || text_contains(gap, TEXT("”")) ||
         text_contains(gap, TEXT("''"));
}

// The stop in "2.0" and the comma in "1,000" end nothing.
bool word_starts_phrase(const Word *word) {
  return (word->gap.size > 1 || !is_digit(*word->key.data)) &&
         (word_follows(word, ".,;:?!()[]") || has_quote(word->gap));
}

// "29–43" or "pp.29-43,", but not the years "2003-2004".
static Text pages_in(Text field) {
  field = text_after_last(text_after_last(field, ':'), '.');
  Text rest = field;
  while (is_digit(text_at(rest, 0)))
    rest = text_from(rest, 1);
  bool is_range =
      rest.size < field.size &&
      (text_skip(&rest, TEXT("–")) || text_skip(&rest, TEXT("--")) || text_skip(&rest, TEXT("-")));
  return is_range && text_to_number(rest, &(uint64_t){0}) ? field : NO_TEXT;
}

// Notes the identifiers and the pages, and blanks them, since their digits are no years.
static bool take_identifiers(char *text, size_t size, Arena *arena, Claim *claim) {
  bool has_address = false, follows_arxiv = false;
  for (Text rest = {text, size}, whole; (whole = text_next_field(&rest)).size;) {
    Text field = identifier_unwrap(whole), doi = NO_TEXT, arxiv = NO_TEXT;
    bool is_address = text_contains(field, TEXT("://")) || text_starts(field, TEXT("www."));
    bool has_digit = is_digit(text_last(field)) || text_count(field, '/');
    if (has_digit && text_contains(field, TEXT("10.")))
      doi = doi_parse(field, arena);
    text_skip(&field, TEXT("abs/"));
    if (has_digit && (follows_arxiv || !is_digit(text_at(field, 0))))
      arxiv = arxiv_parse(field, arena);
    follows_arxiv |= text_skip(&(Text){field.data, field.size}, TEXT("arxiv")) ||
                     text_starts(field, TEXT("CoRR"));
    Text key = is_address ? dblp_key_in_url(field, arena) : NO_TEXT;
    Text pages = has_digit && !is_address && !doi.size ? pages_in(field) : NO_TEXT;
    Text *parts[] = {&claim->doi, &claim->arxiv, &claim->key, &claim->pages};
    Text values[] = {doi, arxiv, key, pages};
    for (size_t i = 0; i < COUNT(parts); i++)
      if (values[i].size && (!parts[i]->size || parts[i] == &claim->pages))
        *parts[i] = arena_copy(arena, values[i]);
    has_address |= is_address && !doi.size && !arxiv.size && !key.size;
    if (is_address || doi.size || arxiv.size)
      memset(text + (whole.data - text), ',', whole.size);
  }
  return has_address;
}

RunningText running_text_of(Text text, Arena *arena) {
  RunningText running = {0};
  Text copy = arena_copy(arena, markup_to_text(text, arena));
  if (take_identifiers((char *)copy.data, copy.size, arena, &running.claim))
    running.claim.kind = KIND_UNPUBLISHED;
  running.words = words_of(copy, KEY_PLAIN, arena);
  return running;
}

static size_t word_at(Words words, const char *letter) {
  size_t at = 0;
  while (at + 1 < words.count && words.items[at + 1].key.data <= letter)
    at++;
  return at;
}

static Cut cut_at(Words words, size_t first, size_t end) {
  return (Cut){words_part(words, 0, first), words_part(words, first, end),
               words_part(words, end, words.count)};
}

static bool ends_authors(const Word *word, Words names) {
  return word_year(word) || text_equal(word->key, TEXT("al")) ||
         (word->key.size > 2 && words_have(names, word->key) &&
          !text_equal(word->key, TEXT("and")));
}

// A colon may end the authors, or stand within the title.
static bool may_start_title(Words words, size_t at, Words names) {
  if (!at || ends_authors(&words.items[at - 1], names))
    return true;
  const Word *word = &words.items[at];
  return word_starts_phrase(word) && (word_follows(word, ".,)]") || word[-1].key.size == 1);
}

static bool may_end_title(Words words, size_t at) {
  if (at == words.count)
    return true;
  const Word *word = &words.items[at];
  if (word_starts_phrase(word) && (!word_follows(word, ":") || word_follows(word, ".,")))
    return true;
  word += text_equal(word->key, TEXT("in")) && at + 1 < words.count;
  return word_year(word) || key_is_among(word->key, " proc proceedings ");
}

// Of a title that the text lacks in part, the longer phrase with the same end or start is closer.
static void widen_to_ends(Words words, Words title, size_t *first, size_t *end) {
  enum { FARTHEST = 3 };
  for (size_t more = 1; more <= FARTHEST && *end + more <= words.count; more++)
    if (!text_equal(words.items[*end - 1].key, LAST(title).key) &&
        text_equal(words.items[*end + more - 1].key, LAST(title).key))
      *end += more;
  for (size_t more = 1; more <= MIN(FARTHEST, *first); more++)
    if (!text_equal(words.items[*first].key, title.items[0].key) &&
        text_equal(words.items[*first - more].key, title.items[0].key))
      *first -= more;
}

Cut running_text_cut(const RunningText *text, Words title, Words names) {
  Words words = text->words;
  size_t at = text_find(words.joined, title.joined);
  bool is_whole = at < words.joined.size;
  Text part = is_whole ? text_head(text_from(words.joined, at), title.joined.size)
                       : likest_part(title.joined, words.joined);
  if (!part.size)
    return cut_at(words, 0, 0);
  size_t first = word_at(words, part.data), end = word_at(words, text_end(part) - 1) + 1;
  if (!is_whole) {
    // An alignment may stray by a letter or two into the next phrase.
    if (first + 1 < end && words.items[first + 1].key.data - part.data <= 2 &&
        word_starts_phrase(&words.items[first + 1]))
      first++;
    if (first + 1 < end && text_end(part) - words.items[end - 1].key.data <= 2 &&
        word_starts_phrase(&words.items[end - 1]))
      end--;
    widen_to_ends(words, title, &first, &end);
  }
  while (!may_start_title(words, first, names))
    first--;
  while (!may_end_title(words, end))
    end++;
  return cut_at(words, first, end);
}

// Whether what stands before this word ends the authors: "Okafor. ", "Z.: ", "(2003) " or a quote.
static bool follows_authors(const Word *word) {
  return word_year(word - 1) || has_quote(word->gap) || word_follows(word, ":") ||
         (word_follows(word, ".") && !word_follows(word, ",") && word[-1].key.size > 2 &&
          word_is_capitalized(word - 1));
}

// Where a title ends that starts with an opening quote; else `end`.
static size_t end_of_quote(Words words, size_t first, size_t end) {
  for (size_t at = end; has_quote(words.items[first].gap) && at < words.count; at++)
    if (has_quote(words.items[at].gap))
      return at;
  return end;
}

Cut running_text_guess(const RunningText *text) {
  Words words = text->words;
  size_t best_first = 0, best_end = 0;
  bool has_capitals = words.count && word_is_capitalized(words.items);
  for (size_t first = 0, end; first < words.count; first = end) {
    end = first + 1;
    while (!may_end_title(words, end) &&
           !(word_follows(&words.items[end], ":") && words.items[end - 1].key.size == 1))
      end++;
    Words phrase = words_part(words, first, end);
    if (is_digit(*phrase.joined.data) && phrase.count == 1)
      continue;
    bool is_title = has_capitals ? !may_be_names(phrase) : phrase.count >= LONG_PHRASE;
    if (is_title || (first && follows_authors(phrase.items) && phrase.joined.size > 1 &&
                     !key_is_among(phrase.joined, " editor editors ed eds ")))
      return cut_at(words, first, end_of_quote(words, first, end));
    if (end - first > best_end - best_first) {
      best_first = first;
      best_end = end;
    }
  }
  return cut_at(words, best_first, best_end);
}

static Kind kind_of(const RunningText *text, Words after) {
  if (words_have_any(after, " thesis dissertation phd "))
    return KIND_THESIS;
  if (words_have_any(after, " rfc iso iec ansi std patent ") ||
      (words_have(after, TEXT("personal")) && words_have(after, TEXT("communication"))))
    return KIND_UNPUBLISHED;
  if (words_have_any(after, " proc proceedings conference conf symposium symp workshop ") ||
      (after.count && text_equal(after.items[0].key, TEXT("in"))))
    return KIND_PAPER;
  Words start = words_part(after, 0, MIN(after.count, 3));
  if (words_have_any(start, " arxiv corr preprint "))
    return KIND_PREPRINT;
  if (words_have_any(after, " report rep techreport manuscript unpublished submitted "))
    return KIND_REPORT;
  if (text->claim.pages.size || words_have_any(after, " journal j transactions trans vol "))
    return KIND_ARTICLE;
  if (words_have_any(start, " press springer wiley publishers publishing kaufmann wesley prentice "
                            "mcgraw oreilly "))
    return KIND_BOOK;
  return text->claim.arxiv.size ? KIND_PREPRINT : text->claim.kind;
}

// A year after the authors is the one. Otherwise the last is, since pages and volumes come earlier.
static unsigned year_of(Cut cut, unsigned wanted) {
  unsigned early = 0, late = 0;
  bool has_wanted = false;
  EACH (word, cut.before)
    early = word_year(word) ? word_year(word) : early;
  for (size_t i = 0; i < cut.after.count; i++) {
    const Word *word = &cut.after.items[i];
    bool in_range =
        (i && is_digit(*word[-1].key.data) && !word_follows(word, " ,(")) ||
        (i + 1 < cut.after.count && is_digit(*word[1].key.data) && !word_follows(word + 1, " ,;("));
    if (word_year(word) && !in_range) {
      late = word_year(word);
      has_wanted |= late == wanted;
    }
  }
  return early ? early : has_wanted ? wanted : late;
}

// It ends where the volume or the pages are given.
static Words venue_in(Words after) {
  size_t first = after.count && text_equal(after.items[0].key, TEXT("in")), end = first + 1;
  while (end < after.count && !key_is_among(after.items[end].key, " pp pages vol "))
    end++;
  return words_part(after, first, MIN(end, after.count));
}

Claim running_text_claim(const RunningText *text, Cut cut, unsigned year, Arena *arena) {
  Claim claim = text->claim;
  claim.kind = kind_of(text, cut.after);
  claim.title = words_span(cut.title);
  claim.venue = words_span(venue_in(cut.after));
  claim.year = year_of(cut, year);
  name_list_read(cut.before, arena, &claim);
  return claim;
}

Text running_text_with_authors(Text text, Text previous, Arena *arena) {
  Text rest = text;
  while (text_skip(&rest, TEXT("—")) || text_skip(&rest, TEXT("-")) ||
         text_skip(&rest, TEXT("_"))) {
  }
  if (text.size - rest.size < 3 || !is_one_of(text_at(rest, 0), ".,"))
    return text;
  Arena scratch = {0};
  RunningText earlier = running_text_of(previous, &scratch);
  Words before = running_text_guess(&earlier).before;
  size_t end = 0;
  while (end < before.count && !word_year(&before.items[end]))
    end++;
  if (end)
    text = arena_join(arena, text_clip(words_span(words_part(before, 0, end)), MAX_REPEATED_BYTES),
                      rest);
  arena_free(&scratch);
  return text;
}
