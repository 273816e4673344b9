// Picks one text for a role among the values that the rules find, the same in any statement order.
#pragma once

#include "indexer/read/rdf/graph.h"

typedef struct {
  Graph graph;
  Record record; // Its arena holds the texts that are made.
  Texts texts;   // scratch space
} Assembly;

typedef struct {
  Text text;
  Text original;    // the value that the text was made from
  const Rule *rule; // NULL if nothing was found
  bool has_rival;   // Another value is as good.
} Choice;

// The best value of the first rule that has one, cleaned as the role needs.
Choice choose(Assembly *assembly, Value from, int role);
// Appends the values of all rules, cleaned so.
void gather(Assembly *assembly, Value from, int role, Texts *texts);
// The best of these values, which it takes off the stack.
Choice choose_among(Assembly *assembly, Values values, int role);
// A literal's own text, or what a venue, a publisher or a keyword is called.
Text value_label(Assembly *assembly, Value value);
// The name in an IRI that the mapping lists, or nothing.
Text name_in_iri(Assembly *assembly, Text iri);
// The IRI, unless it is relative or a file's: those would tie a record to one machine.
Text lasting_iri(Value value);
