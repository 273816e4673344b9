#include "indexer/text/stop_words.h"

#include <stdlib.h>

bool is_linking_word(Text word) {
  static const char *const words[] = {"a",  "an", "and", "at",  "by", "for", "from",
                                      "in", "of", "on",  "the", "to", "with"};
  return word.size <= 4 && text_choice(word, words, COUNT(words)) >= 0;
}

static int compare_word(const void *key, const void *word) {
  const Text *text = key;
  int order = (uint8_t)text_at(*text, 0) - *(const uint8_t *)word;
  return order ? order : text_compare(*text, text_of(word));
}

bool is_stop_word(Text key) {
  // In alphabetical order.
  static const char words[][12] = {
      "a",      "about",   "above",   "after",  "again",      "against",  "all",        "also",
      "am",     "among",   "an",      "and",    "any",        "anything", "are",        "as",
      "at",     "be",      "because", "been",   "before",     "being",    "below",      "between",
      "both",   "but",     "by",      "can",    "could",      "did",      "do",         "does",
      "doing",  "during",  "each",    "either", "especially", "etc",      "few",        "for",
      "from",   "further", "had",     "has",    "have",       "having",   "he",         "her",
      "here",   "him",     "his",     "how",    "however",    "i",        "if",         "in",
      "into",   "is",      "it",      "its",    "itself",     "just",     "may",        "me",
      "might",  "more",    "most",    "much",   "must",       "my",       "no",         "nor",
      "not",    "of",      "on",      "only",   "or",         "other",    "our",        "own",
      "please", "rather",  "same",    "shall",  "she",        "should",   "so",         "some",
      "such",   "than",    "that",    "the",    "their",      "them",     "themselves", "then",
      "there",  "these",   "they",    "this",   "those",      "through",  "thus",       "to",
      "too",    "under",   "until",   "upon",   "us",         "very",     "via",        "was",
      "we",     "were",    "what",    "when",   "where",      "whether",  "which",      "while",
      "who",    "whom",    "whose",   "why",    "will",       "with",     "within",     "would",
      "you",    "your"};
  return bsearch(&key, words, COUNT(words), sizeof *words, compare_word);
}
