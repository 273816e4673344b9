#include "search/verify/entry_claim.h"

#include "indexer/text/identifier.h"
#include "search/verify/comparison.h"

static Kind kind_of_type(Text type, Arena *arena) {
  static const char *const types[] = {
      [KIND_UNSTATED] = " misc ",
      [KIND_ARTICLE] = " article ",
      [KIND_PAPER] = " inproceedings conference incollection inreference ",
      [KIND_PREPRINT] = " preprint ",
      [KIND_REPORT] = " techreport report unpublished ",
      [KIND_THESIS] = " phdthesis mastersthesis thesis ",
      [KIND_BOOK] = " book inbook mvbook bookinbook collection mvcollection ",
      [KIND_PROCEEDINGS] = " proceedings mvproceedings ",
  };
  Text key = words_of(type, KEY_PLAIN, arena).joined;
  for (Kind kind = 0; kind < COUNT(types); kind++)
    if (key_is_among(key, types[kind]))
      return kind;
  return KIND_UNPUBLISHED;
}

static Kind kind_of(const Record *record, const Claim *claim, Text type, Arena *arena) {
  Kind kind = type.size ? kind_of_type(type, arena) : record_kind(record);
  Text place =
      arena_join_with(arena, record->fields[FIELD_SERIES], " ", record->fields[FIELD_NUMBER]);
  Words venue = words_of(claim->venue, KEY_PLAIN, arena);
  bool is_published = kind == KIND_ARTICLE || kind == KIND_PAPER;
  bool has_venue = venue.count && !is_web_url(claim->venue);
  if (words_have_any(words_part(venue, 0, MIN(venue.count, 3)), " arxiv corr ") ||
      (claim->arxiv.size && (!has_venue || !is_published) && kind != KIND_THESIS))
    return KIND_PREPRINT;
  if (words_have(venue, TEXT("rfc")) || words_have(words_of(place, KEY_PLAIN, arena), TEXT("rfc")))
    return KIND_UNPUBLISHED;
  if (kind != KIND_UNSTATED && !(kind == KIND_PREPRINT && !type.size))
    return kind;
  // With only a title and authors, an entry of no type may well be meant as a paper.
  if (words_have_any(venue, " proc proceedings conference symposium workshop journal "))
    return KIND_PAPER;
  return claim->venue.size || record->fields[FIELD_URL].size || !claim->names.count
             ? KIND_UNPUBLISHED
             : KIND_UNSTATED;
}

Claim entry_claim(const Record *record, Text type, Arena *arena) {
  const Text *fields = record->fields;
  Claim claim = {.title = arena_copy(arena, fields[FIELD_TITLE]),
                 .venue = arena_copy(arena, fields[FIELD_VENUE]),
                 .pages = arena_copy(arena, fields[FIELD_PAGES]),
                 .volume = arena_copy(arena, fields[FIELD_VOLUME]),
                 .doi = arena_copy(arena, fields[FIELD_DOI]),
                 .arxiv = arena_copy(arena, fields[FIELD_ARXIV]),
                 .key = arena_copy(arena, fields[FIELD_KEY]),
                 .year = record->year};
  Text *names = arena_allocate(arena, (record->author_count + 1) * sizeof *names);
  for (size_t i = 0; i < record->author_count && !claim.et_al; i++) {
    Text name = record->people.items[i].name;
    claim.et_al = text_drop(&name, TEXT("et al.")) || text_drop(&name, TEXT("et al")) ||
                  text_drop(&name, TEXT("others"));
    if (claim.et_al && name.size && text_last(name) != ' ') { // "Crothers"
      claim.et_al = false;
      name = record->people.items[i].name;
    }
    if (text_trim(name).size)
      names[claim.names.count++] = arena_copy(arena, text_trim(name));
  }
  claim.names.items = names;
  claim.kind = kind_of(record, &claim, type, arena);
  return claim;
}
