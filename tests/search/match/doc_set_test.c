#include "search/match/doc_set.h"
#include "support/unit.h"

enum { DOCS = 3 * 4096 + 70 };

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

Test(doc_set, agrees_with_an_array_at_every_density) {
  static const uint64_t rarities[] = {1, 2, 40, 150, 3000, UINT64_MAX};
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
