#include "search/match/venue_names.h"

#include "indexer/base/bitset.h"
#include "indexer/text/fold.h"
#include "indexer/text/venues.h"
#include "search/match/volumes.h"

static void find_by_words(Plan *plan, const Atom *atom, uint8_t *venues) {
  const Index *index = plan->index;
  for (uint32_t venue = 0; venue < index->venues.count; venue++) {
    Text words = list_payload(&index->venues, venue), rest = words;
    if (!(phrases_find(&plan->phrases, &plan->marks, &rest, SCOPE_VENUE) & atom_bit(atom)))
      continue;
    for (size_t i = 0; i < atom->count; i++)
      take_word(&words);
    venues[venue] = words.size ? VOLUME_MATCHES : VOLUME_IS_WHOLE_VENUE;
  }
}

static Text without_article(Text name) {
  text_skip(&name, TEXT("the "));
  return name;
}

static bool are_one_venue(Text name, Text typed) {
  return to_lower(text_at(name, 0)) == to_lower(text_at(typed, 0)) &&
         (venue_abbreviates(name, typed) || venue_abbreviates(typed, name));
}

// People leave the publisher out of "IEEE Transactions on Software Engineering".
static Text without_publisher(Text name) {
  return text_skip(&name, TEXT("IEEE ")) || text_skip(&name, TEXT("ACM ")) ||
                 text_skip(&name, TEXT("IEEE/ACM "))
             ? name
             : NO_TEXT;
}

static void find_by_abbreviation(const Index *index, Text typed, uint8_t *venues) {
  typed = without_article(text_trim(typed));
  bool has_several_words = text_count(typed, ' ');
  for (uint32_t venue = 0; venue < index->venues.count; venue++) {
    Text name = without_article(list_key(&index->venues, venue));
    if (!has_several_words && text_last(name) != '.' && text_last(typed) != '.')
      continue;
    if (are_one_venue(name, typed))
      venues[venue] = VOLUME_IS_WHOLE_VENUE;
    else if (!venues[venue] && has_several_words && are_one_venue(without_publisher(name), typed))
      venues[venue] = VOLUME_MATCHES;
  }
}

static bool title_has(const Index *index, uint32_t doc, Text folded, Buffer *title) {
  title->count = 0;
  Text words = index_row(index, doc).words;
  for (uint32_t word; (word = take_word(&words)) < index->words.count;)
    buffer_add(title, lexicon_plain_key(index, word));
  return text_contains(buffer_text(title), folded);
}

// Many names have the same initials, so where a venue has proceedings, one's title must say it.
static void confirm_by_proceedings(const Index *index, Text typed, uint8_t *venues) {
  enum { CONFIRMED = 4, DENIED = 8 };
  Buffer folded = {0}, title = {0};
  fold_title(typed, &folded);
  EACH_BIT (doc, index->visible, index->counts.docs) {
    const Volume *volume = index_volume(index, doc);
    if (volume->type == TYPE_PROCEEDINGS && volume->venue < index->venues.count &&
        venues[volume->venue])
      venues[volume->venue] |=
          title_has(index, doc, buffer_text(&folded), &title) ? CONFIRMED : DENIED;
  }
  for (uint32_t venue = 0; venue < index->venues.count; venue++)
    if (venues[venue])
      venues[venue] =
          venues[venue] & CONFIRMED || !(venues[venue] & DENIED) ? VOLUME_IS_WHOLE_VENUE : 0;
  buffer_free(&folded);
  buffer_free(&title);
}

// Only the longest acronyms count: SOSP, and not OSP.
static void find_by_initials(const Index *index, Text typed, const uint8_t *in_use,
                             uint8_t *venues) {
  size_t longest = 0;
  for (uint32_t venue = 0; venue < index->venues.count; venue++) {
    Text name = list_key(&index->venues, venue);
    if (in_use[venue] && name.size >= longest && venue_is_initials_of(name, typed)) {
      if (name.size > longest)
        memset(venues, 0, venue);
      longest = name.size;
      venues[venue] = VOLUME_IS_WHOLE_VENUE;
    }
  }
  if (longest)
    confirm_by_proceedings(index, typed, venues);
}

// For each venue, whether a visible record has it. The caller frees them.
static uint8_t *venues_in_use(const Index *index) {
  uint8_t *in_use = NEW(uint8_t, index->venues.count);
  for (size_t i = 0; i < index->volumes.count; i++)
    if (index->volume_counts[i] && index->volumes.items[i].venue < index->venues.count)
      in_use[index->volumes.items[i].venue] = true;
  return in_use;
}

uint8_t *venues_named(Plan *plan, Text value, const Atom *atom) {
  const Index *index = plan->index;
  uint8_t *venues = NEW(uint8_t, index->venues.count);
  find_by_words(plan, atom, venues);
  find_by_abbreviation(index, value, venues);
  if (atom->count <= 2)
    return venues;
  uint8_t *in_use = venues_in_use(index);
  bool any = false;
  for (uint32_t venue = 0; venue < index->venues.count; venue++)
    any |= in_use[venue] && venues[venue];
  if (!any)
    find_by_initials(index, value, in_use, venues);
  free(in_use);
  return venues;
}
