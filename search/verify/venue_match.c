#include "search/verify/venue_match.h"

#include "indexer/text/dblp_style.h"
#include "indexer/text/venues.h"

enum { MAX_ACRONYM = 16, MOST_SILENT = 2 };

// They print the proceedings of many conferences, and people cite them in place of those.
static const char *const series[] = {
    "Lecture Notes in Computer Science",
    "Lecture Notes in Artificial Intelligence",
    "LNCS",
    "LNAI",
    "LIPIcs",
    "Leibniz International Proceedings in Informatics",
    "PMLR",
    "Proceedings of Machine Learning Research",
    "CEUR",
    "Electronic Notes in Theoretical Computer Science",
    "Notices", // SIGPLAN's
    "Operating Systems Review",
    "Computer Architecture News",
    "Software Engineering Notes",
    "Computer Communication Review",
    "Performance Evaluation Review",
};

Venue venue_of(Text name, Text stream, bool is_journal, Arena *arena) {
  Text head = text_head(name, text_find(name, TEXT(":")));
  bool has_head = head.size < name.size && text_count(head, ' ') >= 3;
  return (Venue){venue_name_of(venue_without_part(name), arena),
                 has_head ? venue_name_of(head, arena) : (VenueName){0},
                 words_of(text_after_last(stream, '/'), KEY_PLAIN, arena).joined, is_journal};
}

static size_t next_subject(VenueName name, size_t at) {
  while (at < name.count && name.items[at].role != ROLE_SUBJECT)
    at++;
  return at;
}

// Whether a name may end before this term: no subject follows in the same part.
static bool may_end(VenueName name, size_t at) {
  for (; at < name.count && !name.items[at].starts_part; at++)
    if (name.items[at].role == ROLE_SUBJECT)
      return name.items[at].is_acronym;
  return true;
}

static bool terms_agree(const Term *a, const Term *b) {
  if (a->is_acronym || b->is_acronym)
    return text_equal(a->key, b->key);
  return word_abbreviates(a->key, b->key) || word_abbreviates(b->key, a->key);
}

// Follows two names while their subjects agree, and counts those. Both places move past them.
static size_t follow(VenueName a, size_t *a_at, VenueName b, size_t *b_at) {
  for (size_t count = 0;; count++) {
    size_t i = next_subject(a, *a_at), j = next_subject(b, *b_at);
    if (i == a.count || j == b.count || !terms_agree(&a.items[i], &b.items[j]))
      return count;
    *a_at = i + 1;
    *b_at = j + 1;
  }
}

// Whether both have terms of this role, and share none.
static bool conflict(VenueName a, VenueName b, Role role) {
  EACH (term, a)
    if (term->role == role && venue_name_has_key(b, term->key))
      return false;
  return venue_name_has(a, role) && venue_name_has(b, role);
}

// Whether a part of `given` is this name, word for word, with either abbreviated.
static bool has_name(VenueName given, VenueName name) {
  if (conflict(given, name, ROLE_SOCIETY) || conflict(given, name, ROLE_INTEREST))
    return false;
  bool lacks_journal = venue_name_has(name, ROLE_JOURNAL) && !venue_name_has(given, ROLE_JOURNAL);
  if (!venue_name_has(name, ROLE_SUBJECT)) { // "J. ACM", "SIGMOD Conference"
    EACH (term, name)
      if (term->role >= ROLE_SOCIETY && !venue_name_has_key(given, term->key))
        return false;
    return name.count && !lacks_journal && may_end(given, 1) && given.count &&
           given.items[0].role != ROLE_SUBJECT;
  }
  for (size_t start = 0; start < given.count; start++) {
    size_t at = start, name_at = 0;
    size_t count = given.items[start].starts_part ? follow(given, &at, name, &name_at) : 0;
    if (count && next_subject(name, name_at) == name.count && may_end(given, at) &&
        !(count == 1 && lacks_journal))
      return true;
  }
  return false;
}

typedef struct {
  Text acronym;
  VenueName name;
  uint64_t tried[MAX_ACRONYM + 1][MOST_SILENT + 1]; // a bit for each term, by letters and `silent`
} Spelling;

typedef struct {
  size_t letters, at; // how much of the acronym the terms before `at` have spelt
  size_t by_subjects; // the letters that subjects have given
  size_t silent;      // the subjects that have given none
} Progress;

// Whether the remaining terms spell the rest of the acronym. A subject gives its first letters, and
// any other term may. A long acronym may leave out a word or two, as PEPM does of "Partial
// Evaluation and Semantics-Based Program Manipulation", and KDD the last of "Knowledge Discovery
// and Data Mining".
static bool spell(Spelling *spelling, Progress now) {
  VenueName name = spelling->name;
  Text rest = text_from(spelling->acronym, now.letters);
  if (!rest.size && now.silent)
    return now.by_subjects >= 4 && may_end(name, now.at);
  if (!rest.size)
    return now.by_subjects >= 2 &&
           (may_end(name, now.at) ||
            (now.by_subjects >= 3 && may_end(name, next_subject(name, now.at) + 1)));
  uint64_t *tried = &spelling->tried[now.letters][now.silent];
  if (now.at == name.count || *tried >> now.at & 1)
    return false;
  *tried |= UINT64_C(1) << now.at;
  const Term *term = &name.items[now.at++];
  bool is_subject = term->role == ROLE_SUBJECT;
  for (size_t size = 1; size <= rest.size && *rest.data == *term->key.data; size++)
    if ((term->is_acronym && is_subject ? text_equal : word_abbreviates)(text_head(rest, size),
                                                                         term->key) &&
        spell(spelling, (Progress){now.letters + size, now.at,
                                   now.by_subjects + (is_subject ? size : 0), now.silent}))
      return true;
  now.silent += is_subject;
  return (!is_subject || (now.by_subjects && now.silent <= MOST_SILENT)) && spell(spelling, now);
}

static bool spells(VenueName name, Text acronym) {
  if (acronym.size < 2 || acronym.size > MAX_ACRONYM)
    return false;
  Spelling spelling = {acronym, name};
  bool may_skip_first =
      *acronym.data == 'i' && acronym.size > 3; // People leave out "International".
  for (size_t start = 0; start < name.count; start++)
    if (name.items[start].starts_part &&
        (spell(&spelling, (Progress){0, start}) ||
         (may_skip_first && spell(&spelling, (Progress){1, start}))))
      return true;
  return false;
}

// "FAST" may be written in any case, but "Networks" within a longer name is not that journal.
static bool has_acronym(VenueName given, Text acronym, const Venue *venue) {
  EACH (term, given)
    if (text_equal(term->key, acronym) && acronym.size > 1 &&
        (term->is_acronym || !venue->is_journal || given.subjects == 1))
      return true;
  return false;
}

static bool is_own_acronym(const Term *term, VenueName name) {
  return (term->role == ROLE_SUBJECT || term->role == ROLE_INTEREST) &&
         (term->is_acronym || name.count == 1);
}

bool venue_is_named(VenueName given, const Venue *venue) {
  return has_name(given, venue->name) ||
         (venue->name.count <= 3 && spells(given, venue->name.joined));
}

static VenueMatch match_names(VenueName given, const Venue *venue) {
  VenueName name = venue->name;
  if (venue_is_named(given, venue))
    return VENUE_SAME;
  if (has_name(given, venue->head) || has_acronym(given, venue->stream, venue) ||
      spells(given, venue->stream))
    return VENUE_RELATED;
  EACH (term, name)
    if (is_own_acronym(term, name) &&
        (has_acronym(given, term->key, venue) || spells(given, term->key)))
      return VENUE_RELATED;
  EACH (term, given)
    if (is_own_acronym(term, given) && spells(name, term->key))
      return VENUE_RELATED;
  return VENUE_OTHER;
}

static bool names_a_series(VenueName given, Arena *arena) {
  size_t first = next_subject(given, 0);
  for (size_t i = 0; i < COUNT(series) && first < given.count; i++) {
    // The first letter rules out most. "Proceedings of" is no subject, so it cannot tell there.
    if (*given.items[first].key.data != to_lower(*series[i]) && *series[i] != 'P')
      continue;
    VenueName name = venue_name_of(text_of(series[i]), arena);
    size_t at = 0, name_at = 0;
    if (follow(given, &at, name, &name_at) && next_subject(name, name_at) == name.count)
      return true;
  }
  return false;
}

// "Proc. ACM Program. Lang." prints the papers of several conferences on programming languages.
static bool may_print(VenueName journal, VenueName conference) {
  if (!journal.count || !text_starts(journal.items[0].key, TEXT("proc")))
    return false;
  EACH (term, journal) {
    bool is_there = term->role != ROLE_SUBJECT;
    EACH (other, conference)
      is_there |= terms_agree(term, other);
    if (!is_there)
      return false;
  }
  return true;
}

static bool names_any(VenueName name) {
  return venue_name_has(name, ROLE_SUBJECT) || venue_name_has(name, ROLE_INTEREST) ||
         (venue_name_has(name, ROLE_JOURNAL) && venue_name_has(name, ROLE_SOCIETY));
}

VenueMatch venue_compare(VenueName given, const Venue *venue, Arena *arena) {
  VenueMatch match = match_names(given, venue);
  if (match != VENUE_OTHER)
    return match;
  // A workshop's papers may stand under the name of its host.
  bool is_guest = venue_name_has_key(venue->name, TEXT("workshops")) &&
                  venue_name_has_key(given, TEXT("workshop"));
  bool is_in_series = venue_name_has(given, ROLE_EVENT) && names_a_series(venue->name, arena);
  return is_in_series || !names_any(given) || !venue->name.count || is_guest ||
                 (venue->is_journal ? may_print(venue->name, given) : names_a_series(given, arena))
             ? VENUE_UNSTATED
             : VENUE_OTHER;
}

static bool part_has_event(VenueName name, size_t start, size_t end) {
  for (size_t i = start; i < name.count && (i < end || !name.items[i].starts_part); i++)
    if (name.items[i].role == ROLE_EVENT)
      return true;
  return false;
}

bool venue_is_in_title(VenueName given, VenueName title) {
  for (size_t start = 0; start < given.count; start++)
    for (size_t from = 0; from < title.count && given.items[start].starts_part; from++) {
      size_t at = start, title_at = from;
      // The title of a volume also has its place, so the part must be first or name an event.
      bool may_start = title.items[from].starts_part || title.items[from].role == ROLE_EVENT;
      if (may_start && follow(given, &at, title, &title_at) && may_end(given, at) &&
          may_end(title, title_at) &&
          (start <= next_subject(given, 0) || part_has_event(given, start, at)))
        return true;
    }
  return false;
}
