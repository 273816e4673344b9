#include "search/verify/venue_name.h"

#include "indexer/text/stop_words.h"

enum { MAX_TERMS = 63, MAX_VENUE_BYTES = 1000 };

static const char *const words_by_role[] = {
    [ROLE_FILLER] =
        " proc procs proceedings international int intl "
        "internat annual annu ann biennial joint national advances adv chapter st nd rd th first "
        "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
        "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty "
        "thirtieth thirty fortieth forty fiftieth fifty vol volume no number issue pp page pages "
        "part article doi url available online isbn issn appear accepted january february march "
        "april may june july august september october november december jan feb mar apr jun jul "
        "aug sep sept oct nov dec springer elsevier press "
        " working companion adjunct track ",
    [ROLE_EVENT] = " conference conferences conf symposium symp sympos workshop workshops meeting "
                   "congress colloquium ",
    [ROLE_JOURNAL] = " journal j ",
    [ROLE_SOCIETY] = " acm ieee usenix siam ifip iet cvf rsj ",
};

static Role role_of(Text key) {
  if (is_digit(*key.data) || is_linking_word(key))
    return ROLE_FILLER;
  for (Role role = ROLE_FILLER; role < COUNT(words_by_role); role++)
    if (key_is_among(key, words_by_role[role]))
      return role;
  return text_starts(key, TEXT("sig")) && key.size > 4 && !text_starts(key, TEXT("sign"))
             ? ROLE_INTEREST
             : ROLE_SUBJECT;
}

VenueName venue_name_of(Text text, Arena *arena) {
  Words words = words_of(text_clip(text, MAX_VENUE_BYTES), KEY_PLAIN, arena);
  words = words_part(words, 0, MIN(words.count, MAX_TERMS));
  Term *terms = arena_allocate(arena, (words.count + 1) * sizeof *terms);
  unsigned roles = 0;
  size_t subjects = 0, capitalized = 0;
  for (size_t i = 0; i < words.count; i++) {
    const Word *word = &words.items[i];
    Text key = word->key;
    while (is_letter(*key.data) && is_digit(text_last(key)))
      key.size--;
    bool starts_part = !i || word_follows(word, ",:;([])/@\"!?.") || word_follows_dash(word) ||
                       is_digit(*key.data) || is_digit(text_last(word[-1].key));
    terms[i] = (Term){key, role_of(key), starts_part, word_is_acronym(word)};
    roles |= 1U << terms[i].role;
    subjects += terms[i].role == ROLE_SUBJECT;
    capitalized += terms[i].is_acronym || key.size == 1 || is_digit(*key.data);
  }
  // In a name that is all in capitals, they mark no acronym.
  bool is_shouted = capitalized == words.count && subjects > 1 && words.count > 2;
  for (size_t i = 0; i < words.count && is_shouted; i++)
    terms[i].is_acronym = false;
  return (VenueName){terms, words.count, words.joined, subjects, roles};
}

bool venue_name_has_key(VenueName name, Text key) {
  EACH (term, name)
    if (text_equal(term->key, key))
      return true;
  return false;
}
