#include "indexer/text/american.h"

enum { MIN_PART_BYTES = 4 };

// They are parts of words, so that "neighbourhood" and "kilometres" follow too.
static const struct {
  char british[12], american[12];
} parts[] = {
    {"ageing", "aging"},   {"artefact", "artifact"}, {"aviour", "avior"},     {"avour", "avor"},
    {"bour", "bor"},       {"cancelli", "canceli"},  {"centred", "centered"}, {"centre", "center"},
    {"colour", "color"},   {"defence", "defense"},   {"fibre", "fiber"},      {"grey", "gray"},
    {"honour", "honor"},   {"labell", "label"},      {"licence", "license"},  {"logue", "log"},
    {"metre", "meter"},    {"modell", "model"},      {"odour", "odor"},       {"signall", "signal"},
    {"travell", "travel"}, {"tunnell", "tunnel"},    {"umour", "umor"},
};

// Where the "s" of "optimise" or "analysing" stands, or 0. "Precise", "supervise", "pairwise" and
// "comprise" are spelled so everywhere.
static size_t s_for_z(Text key) {
  static const char *const endings[] = {"e",     "ed",     "es",      "er",   "ers",    "ing",
                                        "ation", "ations", "ational", "able", "ability"};
  for (size_t s = 4; s + 1 < key.size; s++)
    if (key.data[s] == 's' && (key.data[s - 1] == 'i' || key.data[s - 1] == 'y') &&
        !is_one_of(key.data[s - 2], "aeioucvw") && !text_ends(text_head(key, s), TEXT("pri")) &&
        text_choice(text_from(key, s + 1), endings, COUNT(endings)) >= 0)
      return s;
  return 0;
}

// The number of the part that the text starts with, or -1.
static int british_part(Text text) {
  bool starts_like_one = false; // Hardly any text does, and this takes no branch.
#pragma GCC unroll 32
  for (size_t i = 0; i < COUNT(parts); i++)
    starts_like_one |= !memcmp(parts[i].british, text.data, MIN_PART_BYTES);
  for (int i = 0; starts_like_one && i < (int)COUNT(parts); i++)
    if (!memcmp(parts[i].british, text.data, MIN_PART_BYTES) &&
        text_starts(text, text_of(parts[i].british)))
      return i;
  return -1;
}

void american_spelling(Text key, Buffer *out) {
  size_t s = s_for_z(key), end = s ? s : key.size, copied = 0;
  for (size_t at = 0; at + MIN_PART_BYTES <= end; at++) {
    int part = at < copied ? -1 : british_part(text_between(key.data + at, key.data + end));
    if (part < 0)
      continue;
    buffer_add(out, text_between(key.data + copied, key.data + at));
    buffer_add(out, text_of(parts[part].american));
    copied = at + strlen(parts[part].british);
  }
  buffer_add(out, text_from(key, copied));
  if (s)
    out->items[out->count - (key.size - s)] = 'z';
}
