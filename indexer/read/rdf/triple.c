#include "indexer/read/rdf/triple.h"

static Verdict drop(TripleSink *sink, Text subject, Text predicate, Text object) {
  (void)sink, (void)subject, (void)predicate, (void)object;
  return (Verdict){0, 0};
}

static void settle_nothing(TripleSink *sink, bool keep) {
  (void)sink, (void)keep;
}

static void restart_nothing(TripleSink *sink) {
  (void)sink;
}

static void lose_nothing(TripleSink *sink, const Term *subject) {
  (void)sink, (void)subject;
}

TripleSink sink_that_drops_all(void) {
  return (TripleSink){drop, NULL, settle_nothing, restart_nothing, lose_nothing};
}
