#include "search/verify/name_list.h"
#include "search/verify/name_match.h"
#include "search/verify/title_match.h"
#include "search/verify/venue_match.h"
#include "support/unit.h"

static Arena arena;

static void free_arena(void) {
  arena_free(&arena);
}

TestSuite(matching, .fini = free_arena);

static Words words(const char *text) {
  return words_of(text_of(text), KEY_PLAIN, &arena);
}

Test(matching, titles) {
  static const struct {
    const char *given, *found;
    TitleMatch match;
  } cases[] = {
      {"FAULT TOLERANT caches & naïve logs", "Fault-Tolerant Caches and Naive Logs.", TITLE_SAME},
      {"A typed λ-calculus", "A Typed lambda-Calculus.", TITLE_SAME},
      {"Tidal caches", "Tidal Caches: Design and Use.", TITLE_SHORTENED},
      {"Tidal caches (extended abstract)", "Tidal Caches.", TITLE_SHORTENED},
      {"Tidal caches", "Brief Announcement: Tidal Caches.", TITLE_SHORTENED},
      {"Tidal caches: design and use", "Tidal Caches.", TITLE_EXTENDED},
      {"A scheduler for tidal cache", "A Scheduler for Tidal Caches.", TITLE_MISSPELT},
      {"A fair scheduler for tidal", "A Fair Scheduler for Tidal Caches at Sea.", TITLE_CUT},
      {"A planner for tidal caches", "A Scheduler for Tidal Caches.", TITLE_NEAR},
      {"Proofs of programs", "A Scheduler for Tidal Caches.", TITLE_OTHER},
  };
  for (size_t i = 0; i < COUNT(cases); i++)
    cr_expect_eq(title_compare(words(cases[i].given), words(cases[i].found)).match, cases[i].match,
                 "%s", cases[i].given);
}

Test(matching, sequels) {
  const char *title = "A fair scheduler for tidal caches, part II";
  cr_expect(
      title_compare(words("A fair scheduler for tidal caches, part I"), words(title)).is_sequel);
  cr_expect(
      title_compare(words("Correction to a fair scheduler"), words("A fair scheduler")).is_sequel);
  cr_expect_not(
      title_compare(words("A fast scheduler for tidal caches, part II"), words(title)).is_sequel);
}

static bool same_name(const char *a, const char *b) {
  Name first = name_of(text_of(a), &arena), second = name_of(text_of(b), &arena);
  return is_same_name(&first, &second);
}

Test(matching, forms_of_one_name) {
  static const char *const pairs[][2] = {{"J. Mueller", "Jürgen Müller 0002"},
                                         {"Jurgen Muller", "Jürgen Müller"},
                                         {"Bill Pugh", "William W. Pugh"},
                                         {"Bob Tarjan", "R. E. Tarjan"},
                                         {"Dave Patterson", "David Patterson"},
                                         {"Bruce Croft", "W. Bruce Croft"},
                                         {"Guy Steele", "Guy L. Steele Jr."},
                                         {"Wang Wei", "Wei Wang"},
                                         {"Dean JA", "Jeffrey Dean"},
                                         {"van Rossum G", "Guido van Rossum"},
                                         {"L. DeMoura", "Leonardo de Moura"},
                                         {"Shuntak Leung", "Shun-Tak Leung"},
                                         {"Sergei Brin", "Sergey Brin"},
                                         {"Lamport", "Leslie Lamport"},
                                         {"G. Garcia", "Gabriel García Márquez"}};
  for (size_t i = 0; i < COUNT(pairs); i++)
    cr_expect(same_name(pairs[i][0], pairs[i][1]), "%s", pairs[i][0]);
}

Test(matching, names_of_other_people) {
  static const char *const pairs[][2] = {{"K. Dean", "Jeffrey Dean"},
                                         {"Yujing Zhao", "Yue Zhao"},
                                         {"Xiaoyu Li", "Xiaolong Li"},
                                         {"Jeffrey Dunn", "Jeffrey Dean"},
                                         {"Leslie Lampart", "Leslie Lamport"}};
  for (size_t i = 0; i < COUNT(pairs); i++)
    cr_expect_not(same_name(pairs[i][0], pairs[i][1]), "%s", pairs[i][0]);
}

Test(matching, order_of_people_with_one_family_name) {
  Name pair[] = {name_of(TEXT("Ada B. Lind"), &arena), name_of(TEXT("Bo A. Lind"), &arena)};
  Name swapped[] = {pair[1], pair[0]}, mixed[] = {name_of(TEXT("A. Lind"), &arena), pair[1]};
  cr_expect(names_compare((Names){swapped, 2}, false, (Names){pair, 2}, &arena).out_of_order);
  cr_expect_not(names_compare((Names){mixed, 2}, false, (Names){pair, 2}, &arena).out_of_order);
}

static void listed_names(Buffer *out, Text text) {
  Claim claim = {0};
  name_list_read(words_of(text, KEY_PLAIN, &arena), &arena, &claim);
  EACH (name, claim.names)
    buffer_printf(out, "%.*s|", TEXT_ARGS(*name));
  buffer_add(out, claim.et_al ? TEXT("...") : NO_TEXT);
}

Test(matching, lists_of_names) {
  EXPECT_EXAMPLES(listed_names, {"A. Brandt, Z. Okafor, and W. Li.", "A. Brandt|Z. Okafor|W. Li|"},
                  {"Brandt, A. B., Okafor, Z., & Li, W. (2003).", "A. B Brandt|Z Okafor|W Li|"},
                  {"Brandt AB, Okafor Z, et al.", "Brandt AB|Okafor Z|..."},
                  {"Brandt, Ada, and Zoe Okafor. 2003.", "Ada Brandt|Zoe Okafor|"},
                  {"van Dam, Ada; Okafor, Zoe", "Ada van Dam|Zoe Okafor|"},
                  {"Steele, Jr., G. L., Brandt, A., … Li, W.", "G. L Steele|A Brandt|..."});
}

static VenueMatch venue(const char *given, const char *found, const char *stream) {
  Venue known = venue_of(text_of(found), text_of(stream), *stream == 'j', &arena);
  return venue_compare(venue_name_of(text_of(given), &arena), &known, &arena);
}

Test(matching, names_of_one_venue) {
  static const char *const cases[][3] = {
      {"Proc. of the Nineteenth ACM Symposium on Operating Systems Principles", "SOSP",
       "conf/sosp"},
      {"OOPSLA98", "OOPSLA", "conf/oopsla"},
      {"Advances in Neural Information Processing Systems 30", "NIPS", "conf/nips"},
      {"NIPS", "NeurIPS", "conf/nips"},
      {"Int. Conf. Mach. Learn., Vienna", "ICML (2)", "conf/icml"},
      {"ACM SIGKDD Conference on Knowledge Discovery and Data Mining", "KDD", "conf/kdd"},
      {"Communications of the ACM", "Commun. ACM", "journals/cacm"},
      {"IEEE TRANSACTIONS ON SOFTWARE ENGINEERING", "IEEE Trans. Software Eng.", "journals/x"},
      {"ieee tse", "IEEE Trans. Software Eng.", "journals/tse"},
      {"CACM", "Commun. ACM", "journals/cacm"},
      {"Journal of the ACM", "J. ACM", "journals/jacm"},
      {"J Funct Program", "Journal of Functional Programming", "journals/jfp"},
      {"USENIX ATC", "USENIX Annual Technical Conference", "conf/usenix"}};
  for (size_t i = 0; i < COUNT(cases); i++)
    cr_expect_geq(venue(cases[i][0], cases[i][1], cases[i][2]), VENUE_RELATED, "%s", cases[i][0]);
}

Test(matching, other_venues) {
  static const char *const cases[][3] = {
      {"International Conference on Quantum Machine Learning", "ICML", "conf/icml"},
      {"International Conference on Machine Learning and Applications", "ICML", "conf/icml"},
      {"ICMLA", "ICML", "conf/icml"},
      {"SIGMOD", "VLDB", "conf/vldb"},
      {"IEEE Transactions on Communications", "Commun. ACM", "journals/cacm"},
      {"Communications of the ACM", "J. ACM", "journals/jacm"},
      {"IEEE Software", "IET Software", "journals/iet-sen"},
      {"Computer Networks", "Networks", "journals/networks"}};
  for (size_t i = 0; i < COUNT(cases); i++)
    cr_expect_eq(venue(cases[i][0], cases[i][1], cases[i][2]), VENUE_OTHER, "%s", cases[i][0]);
}

Test(matching, names_in_the_title_of_proceedings) {
  VenueName title =
      venue_name_of(TEXT("Proceedings International Test Conference, Washington, D.C."), &arena);
  cr_expect(venue_is_in_title(venue_name_of(TEXT("Int. Test Conf."), &arena), title));
  cr_expect_not(venue_is_in_title(venue_name_of(TEXT("CVPR"), &arena), title));
}

Test(matching, series_that_name_no_venue) {
  cr_expect_eq(venue("Lecture Notes in Computer Science", "ESOP", "conf/esop"), VENUE_UNSTATED);
  cr_expect_eq(venue("Workshop on Tides", "Electron. Notes Theor. Comput. Sci.", "journals/entcs"),
               VENUE_UNSTATED);
  cr_expect_eq(venue("ACM SIGPLAN Notices", "PLDI", "conf/pldi"), VENUE_UNSTATED);
}
