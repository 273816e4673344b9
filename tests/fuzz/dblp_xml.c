// The input is what stands within <dblp>, which is cut, parsed and made into records.
#include "fuzz/fuzz.h"
#include "indexer/read/dblp_xml/item_record.h"
#include "indexer/read/dblp_xml/pieces.h"
#include "support/record_rules.h"

static void take(void *context, const DblpItem *item) {
  Record record = {0};
  require(!dblp_item_record(item, &record) || record_is_well_formed(&record),
          "a record is well-formed");
  record_pack(&record, context);
  record_free(&record);
}

static bool parse(Text inside, Buffer *records) {
  return dblp_parse((Text[]){TEXT("<dblp>"), inside, TEXT("</dblp>")}, take, records,
                    &(Problem){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text source = {(const char *)data, size};
  Arena arena = {0};
  if (dblp_xml_starts(source))
    dblp_xml_frame(source, &arena);
  size_t cut = dblp_xml_whole_size(text_head(source, size / 2));
  Buffer whole = {0}, pieces = {0};
  if (parse(source, &whole) && parse(text_head(source, cut), &pieces) &&
      parse(text_from(source, cut), &pieces))
    require(text_equal(buffer_text(&whole), buffer_text(&pieces)), "cutting changes no record");
  buffer_free(&whole);
  buffer_free(&pieces);
  arena_free(&arena);
  return 0;
}
