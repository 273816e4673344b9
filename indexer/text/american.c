#include "indexer/text/american.h"

// Parts of words, so that "neighbourhood" and "kilometres" follow too.
static const struct {
  const char *british, *american;
} parts[] = {
    {"ageing", "aging"},     {"artefact", "artifact"}, {"aviour", "avior"},
    {"avour", "avor"},       {"bour", "bor"},          {"cancelli", "canceli"},
    {"centred", "centered"}, {"centre", "center"},     {"colour", "color"},
    {"defence", "defense"},  {"fibre", "fiber"},       {"grey", "gray"},
    {"honour", "honor"},     {"labell", "label"},      {"licence", "license"},
    {"logue", "log"},        {"metre", "meter"},       {"modell", "model"},
    {"odour", "odor"},       {"rogrammes", "rograms"}, {"signall", "signal"},
    {"travell", "travel"},   {"tunnell", "tunnel"},    {"umour", "umor"},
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

static bool take_british_part(Text *key, Buffer *out) {
  for (size_t i = 0; i < COUNT(parts) && *parts[i].british <= *key->data; i++)
    if (*parts[i].british == *key->data && parts[i].british[1] == key->data[1] &&
        text_skip(key, text_of(parts[i].british))) {
      buffer_add(out, text_of(parts[i].american));
      return true;
    }
  return false;
}

void american_spelling(Text key, Buffer *out) {
  size_t s = s_for_z(key);
  for (Text rest = s ? text_head(key, s) : key; rest.size;)
    if (rest.size < 4 || !take_british_part(&rest, out))
      buffer_add(out, take_bytes(&rest, 1));
  if (s) {
    buffer_add_byte(out, 'z');
    buffer_add(out, text_from(key, s + 1));
  }
}
