// The input is a JSON file, whose items are found and made into records.
#include "fuzz/fuzz.h"
#include "indexer/read/json/item_record.h"
#include "indexer/read/json/items.h"
#include "support/record_rules.h"

// A hash of where the well-formed items are, up to the first fault.
static bool hash_items(JsonItems *items, uint64_t *hash) {
  JsonReader reader = {0};
  Record record = {0};
  bool good = true;
  for (JsonItem item; good && json_items_next(items, &item);) {
    good = !item.problem && json_item_record(&reader, item.span, &record, &(Error){0});
    require(!good || record_is_well_formed(&record), "a record is well-formed");
    *hash = text_hash(BYTES_OF(item.span), *hash);
  }
  json_reader_free(&reader);
  record_free(&record);
  return good;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text source = {(const char *)data, size};
  json_has_items(source);
  uint64_t whole = 0, pieces = 0;
  if (!hash_items(&(JsonItems){.source = source}, &whole))
    return 0;
  JsonItems first = {text_head(source, size / 2), .has_more = true};
  hash_items(&first, &pieces);
  hash_items(&(JsonItems){text_from(source, first.at), false, 0, first.position, first.is_wrapped},
             &pieces);
  require(whole == pieces, "cutting changes no item");
  return 0;
}
