// Values that are not words: years and identifiers.
#include "indexer/format/record.h"
#include "indexer/text/identifier.h"
#include "search/query/parser.h"

// "2015", "2015..2020", "2015-2020", "..2020", ">2015" or "<=2020".
static bool read_range(Text value, uint64_t *low, uint64_t *high) {
  bool after = text_skip(&value, TEXT(">")), before = !after && text_skip(&value, TEXT("<"));
  uint64_t step = !text_skip(&value, TEXT("="));
  if (after || before) {
    bool valid = text_to_number(value, after ? low : high);
    *low += after ? step : 0;
    *high -= before ? MIN(step, *high) : 0;
    return valid;
  }
  size_t dots = text_find(value, TEXT(".."));
  Text last = value, first = dots < last.size                 ? take_bytes(&last, dots)
                             : text_contains(last, TEXT("-")) ? text_split(&last, '-')
                                                              : last;
  text_skip(&last, TEXT(".."));
  return (!first.size || text_to_number(first, low)) && (!last.size || text_to_number(last, high));
}

void read_years(Item *item) {
  uint64_t low = 1, high = LAST_YEAR;
  bool valid = read_range(item->value, &low, &high);
  item->first_year = (unsigned)MAX(1, MIN(low, LAST_YEAR + 1));
  item->last_year = valid ? (unsigned)MIN(high, LAST_YEAR) : 0;
}

ItemKind kind_of_value(const QueryParser *parser, Text value) {
  Arena *arena = &parser->query->arena;
  bool has_sign = false;
  for (size_t i = 0; i < value.size && !has_sign; i++)
    has_sign = value.data[i] == '/' || value.data[i] == ':' || value.data[i] == '%' ||
               (value.data[i] == '.' && is_digit(text_at(value, i + 1)));
  if (!has_sign)
    return ITEM_WORDS;
  Text bare = identifier_unwrap(value);
  if (person_short_id(bare).size < bare.size)
    return ITEM_PERSON_ID;
  if (orcid_parse(value, arena).size)
    return ITEM_ORCID;
  return is_web_url(bare) || doi_parse(value, arena).size || arxiv_parse(value, arena).size ||
                 dblp_key_in_url(value, arena).size ||
                 (parser->options->is_record &&
                  parser->options->is_record(parser->options->context, value))
             ? ITEM_RECORD
             : ITEM_WORDS;
}

void skip_label(QueryParser *parser) {
  static const char *const labels[] = {"arxiv preprint ", "arxiv: ", "arxiv ", "doi: ", "doi ",
                                       "url: ",           "url ",    "orcid: "};
  for (size_t i = 0; i < COUNT(labels) && is_one_of(to_lower(*parser->rest.data), "aduo"); i++) {
    Text rest = parser->rest, after;
    if (text_skip(&rest, text_of(labels[i])) &&
        (after = rest, kind_of_value(parser, text_next_field(&after))) != ITEM_WORDS) {
      parser->rest = text_trim(rest);
      return;
    }
  }
}

void skip_subject_class(QueryParser *parser, Text identifier) {
  Text rest = parser->rest, next = text_next_field(&rest);
  if (text_at(next, 0) == '[' && arxiv_parse(identifier, &parser->query->arena).size)
    parser->rest = rest;
}
