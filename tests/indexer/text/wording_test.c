#include "indexer/text/acronym.h"
#include "indexer/text/american.h"
#include "indexer/text/stop_words.h"
#include "indexer/text/venues.h"
#include "support/unit.h"

static void describe_use(void *out, AcronymUse use) {
  buffer_printf(out, "[%.*s=%.*s]", TEXT_ARGS(use.acronym), TEXT_ARGS(use.expansion));
}

static void acronyms(Buffer *out, Text title) {
  acronyms_find(title, describe_use, out);
}

Test(acronyms, are_spelled_out_by_initials_or_in_brackets) {
  EXPECT_EXAMPLES(
      acronyms, {"Deep Graph Neural Networks (GNNs)", "[GNN=Graph Neural Networks]"},
      {"HOG: Histograms of Oriented Gradients", "[HOG=Histograms of Oriented Gradients]"},
      {"IoT (Internet of Things) today", "[IoT=Internet of Things]"},
      {"On Random Sample Consensus (RANSAC)", "[RANSAC=Random Sample Consensus]"},
      {"Solving SAT (Student Abstract)", "[SAT=]"}, {"GNN: Graphs, Neurons, Nets", "[GNN=]"},
      {"ALL IN CAPITALS HERE", ""}, {"McCarthy on Lisp", ""});
}

static void american(Buffer *out, Text key) {
  american_spelling(key, out);
}

Test(american, changes_only_british_spellings) {
  EXPECT_EXAMPLES(american, {"optimisation", "optimization"}, {"analysing", "analyzing"},
                  {"neighbourhood", "neighborhood"}, {"centred", "centered"},
                  {"modelling", "modeling"}, {"colourised", "colorized"}, {"precise", "precise"},
                  {"supervised", "supervised"}, {"contour", "contour"}, {"noise", "noise"});
}

Test(stop_words, are_found_at_both_ends_of_the_list) {
  cr_expect(is_stop_word(TEXT("a")) && is_stop_word(TEXT("themselves")) &&
            is_stop_word(TEXT("your")));
  cr_expect_not(is_stop_word(TEXT("graph")) || is_stop_word(TEXT("th")) || is_stop_word(NO_TEXT));
}

Test(venues, an_abbreviation_has_every_word) {
  cr_expect(venue_abbreviates(TEXT("Proc. Natl. Acad. Sci."),
                              TEXT("Proceedings of the National Academy of Sciences")));
  cr_expect_not(venue_abbreviates(TEXT("Phys. Rev. A"), TEXT("Physical Review")));
  cr_expect_not(venue_abbreviates(TEXT("Art"), TEXT("Artificial")));
  cr_expect(venue_is_initials_of(TEXT("POPL"),
                                 TEXT("9th ACM Symposium on Principles of Programming Languages")));
  cr_expect_not(venue_is_initials_of(TEXT("POPL"), TEXT("Principles of Logic")));
}
