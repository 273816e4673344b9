#include "indexer/text/names.h"
#include "support/unit.h"

static Text shown(NameParts parts, Arena *arena) {
  Text start = arena_join(arena, arena_join(arena, parts.given, TEXT("|")), parts.family);
  return arena_join_with(arena, start, "|", parts.suffix);
}

static Text split(Text name, Arena *arena) {
  return shown(name_split(name), arena);
}

static Text turned(Text name, Arena *arena) {
  NameParts parts;
  return name_parse_inverted(name, &parts) ? shown(parts, arena) : NO_TEXT;
}

static Text particles(Text family) {
  return name_take_particles(&family);
}

Test(names, in_reading_order) {
  EXPECT_EXAMPLES(split, {"Ada K. Lovelace", "Ada K.|Lovelace"}, {"Plato", "|Plato"},
                  {"Kunio Ii", "Kunio|Ii"},
                  {"Friedhelm Meyer auf der Heide", "Friedhelm Meyer|auf der Heide"},
                  {"danah boyd", "danah|boyd"}, {"Guy L. Steele Jr.", "Guy L.|Steele|Jr."},
                  {"Guy Steele, Jr.", "Guy|Steele|Jr."});
  EXPECT_EXAMPLES(particles, {"van 't Hoff", "van 't"}, {"boyd", ""}, {"Van Aller", ""});
}

Test(names, inverted_ones_are_turned_but_those_of_bodies_are_not) {
  EXPECT_EXAMPLES(turned, {"Lovelace, Ada", "Ada|Lovelace"},
                  {"Lovelace, Ada, 1815-1852", "Ada|Lovelace"},
                  {"Steele, Jr., Guy", "Guy|Steele|Jr."}, {"Steele Jr., Guy", "Guy|Steele|Jr."},
                  {"Guy Steele, Jr.", ""}, {"University of California, Berkeley", ""},
                  {"Harbour, Inc.", ""}, {"Ada Lovelace", ""});
}
