#include "indexer/base/wide.h"
#include "search/match/doc_set.h"
#include "support/unit.h"

enum { DOCS = 67 * 4096 + 70 };

static void fill(DocSet *set, bool *members, uint64_t one_in, uint64_t *seed) {
  doc_set_clear(set);
  for (uint32_t doc = 0; doc < DOCS; doc++)
    if ((members[doc] = random_next(seed) % one_in == 0))
      doc_set_add(set, doc);
}

static void expect_members(DocSet *set, const bool *members) {
  static uint32_t listed[DOCS + 7];
  size_t count = 0, expected = 0;
  uint32_t next = 0;
  for (uint32_t stop = 1000; next < DOCS; stop = MIN(stop + 1000, DOCS))
    for (size_t more; (more = doc_set_list(set, &next, stop, listed + count, 7));)
      count += more;
  for (uint32_t doc = 0; doc < DOCS; doc++) {
    if (doc_set_has(set, doc) != members[doc] || (members[doc] && listed[expected++] != doc))
      cr_assert_fail("doc %u", doc);
  }
  cr_expect_eq(count, expected);
  cr_expect_eq(doc_set_count(set), expected);
}

static void expect_selected(const DocSet *set, const uint64_t *with, const bool *members) {
  Ids docs = {0};
  for (size_t group = 0; group * 4096 < DOCS;)
    doc_set_select(set, with, NULL, &group, &docs);
  DocSet selected = doc_set_new(DOCS);
  EACH (doc, docs)
    doc_set_add(&selected, *doc);
  expect_members(&selected, members);
  cr_expect_eq(docs.count, selected.count);
  doc_set_free(&selected);
  free(docs.items);
}

static void compare_with_arrays(void) {
  static const uint64_t rarities[] = {1, 2, 40, 150, 3000, 40000, UINT64_MAX};
  static bool in_a[DOCS], in_b[DOCS], expected[DOCS];
  DocSet a = doc_set_new(DOCS), b = doc_set_new(DOCS), out = doc_set_new(DOCS);
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT(rarities) * COUNT(rarities); i++) {
    fill(&a, in_a, rarities[i / COUNT(rarities)], &seed);
    fill(&b, in_b, rarities[i % COUNT(rarities)], &seed);
    Buffer gaps = {0};
    for (uint32_t doc = 0, next = 0; doc < DOCS; doc++) {
      expected[doc] = in_a[doc] && in_b[doc];
      if (in_b[doc]) {
        buffer_add_varint(&gaps, doc - next);
        next = doc + 1;
      }
    }
    doc_set_clear(&out);
    doc_set_add_common(&out, &a, b.bits);
    expect_members(&out, expected);
    expect_selected(&a, b.bits, expected);
    cr_expect_eq(doc_set_is_within(&a, b.bits), doc_set_count(&a) == out.count);
    doc_set_clear(&out);
    doc_set_add_gaps(&out, &a, buffer_text(&gaps));
    expect_members(&out, expected);
    buffer_free(&gaps);
    for (uint32_t doc = 0; doc < DOCS; doc++)
      expected[doc] = in_a[doc] && !in_b[doc];
    doc_set_subtract(&a, b.bits);
    expect_members(&a, expected);
  }
  doc_set_free(&a);
  doc_set_free(&b);
  doc_set_free(&out);
}

Test(doc_set, agrees_with_an_array_at_every_density) {
  compare_with_arrays();
}

Test(doc_set, agrees_without_wide_vectors) {
  uses_wide_vectors = false;
  compare_with_arrays();
}

Test(doc_set, reads_gaps_of_four_bytes_and_none_past_the_end) {
  enum { END = 1 << 23, GAP = 1 << 21 };
  Buffer gaps = {0};
  for (size_t i = 0; i < 200; i++)
    buffer_add_varint(&gaps, GAP);
  DocSet all = doc_set_new(END), out = doc_set_new(END);
  for (uint32_t doc = 0; doc < END; doc++)
    doc_set_add(&all, doc);
  for (int turn = 0; turn < 2; turn++, uses_wide_vectors = false) {
    doc_set_clear(&out);
    doc_set_add_gaps(&out, &all, buffer_text(&gaps));
    cr_expect_eq(doc_set_count(&out), 3);
    cr_expect(doc_set_has(&out, GAP) && doc_set_has(&out, 3 * GAP + 2));
  }
  doc_set_free(&all);
  doc_set_free(&out);
  buffer_free(&gaps);
}
