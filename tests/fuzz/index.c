// The input is a list of edits to a small index, which is then searched and rendered. The
// checksums are made to fit, as in a file that is written over while it is read. Xapian's own
// section is left alone, since Xapian trusts its bytes.
#include "indexer/format/index.h"
#include "fuzz/fuzz.h"
#include "search/render/listing.h"
#include "support/memory_file.h"

#include <unistd.h>

typedef struct {
  uint8_t section;
  uint8_t value;
  uint16_t position;
} Edit;

static const char *const queries[] = {"graph network",
                                      "\"graph networks\" -kind3",
                                      "g* item1*",
                                      "kind1|kind2 year:2021..",
                                      "author:\"Sen Liu 0002\"",
                                      "pid:1/3 venue:c3",
                                      "venue:Conf4: type:inproceedings",
                                      "10.1000/17",
                                      "conf/c1/P8",
                                      "grahp duesseldorf",
                                      "S. Liu et al. Graph networks of kind5 unknown 2025",
                                      "Graph networks of kind1 for Düsseldorf item1.",
                                      ""};

static const Index *sample_index(void) {
  static const Index *sample;
  Error error = {""};
  if (!sample)
    sample = index_open(SAMPLE_INDEX, &error);
  require(sample, error.message);
  return sample;
}

static MemoryFile edited_copy(const Index *sample, Text edits) {
  Buffer bytes = {0};
  memcpy(buffer_extend(&bytes, sample->file.size), sample->file.data, sample->file.size);
  SectionEntry *entries =
      (void *)(bytes.items + ((const char *)sample->entries.items - sample->file.data));
  for (Edit edit; edits.size >= sizeof edit;) {
    take_into(&edits, &edit, sizeof edit);
    SectionEntry entry = entries[1 + edit.section % (SECTION_COUNT - 1)];
    if (entry.size)
      bytes.items[entry.offset + edit.position % entry.size] = (char)edit.value;
  }
  for (SectionEntry *entry = entries; entry < entries + SECTION_COUNT; entry++)
    entry->checksum =
        text_hash((Text){bytes.items + entry->offset, section_padded(entry->size)}, 0);
  ((Footer *)(entries + SECTION_COUNT))->checksum =
      footer_checksum((Text){(char *)entries, SECTION_COUNT * sizeof *entries});
  MemoryFile file = memory_file(buffer_text(&bytes));
  buffer_free(&bytes);
  return file;
}

static void search_and_render(Searcher *searcher, size_t number, size_t variation) {
  SearchRequest request = {.query = text_of(queries[number]),
                           .limit = 3,
                           .sort = (Sort)(variation % (SORT_STABLE + 1)),
                           .facets = (1U << FACET_COUNT) - 1,
                           .last_is_prefix = variation % 3 == 0,
                           .relax = true};
  SearchReply reply;
  Error error;
  if (!search(searcher, &request, &reply, &error)) {
    search_reply_free(&reply);
    return;
  }
  Buffer out = {0};
  Listing json = {FORMAT_JSON}, other = {(Format)(variation % FORMAT_COUNT), {40, true, true}};
  listing_write_reply(&json, searcher, &request, &reply, &out, &error);
  listing_write_reply(&other, searcher, &request, &reply, &out, &error);
  buffer_free(&out);
  CountedValues suggestions;
  matches_suggest(reply.matches, (SuggestKind)(variation % (SUGGEST_VENUES + 1)), 5, true,
                  &suggestions, &error);
  counted_values_free(&suggestions);
  search_reply_free(&reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MemoryFile file = edited_copy(sample_index(), (Text){(const char *)data, size});
  Error error;
  Pubdex *index = pubdex_open(file.path, &error);
  if (index) {
    Searcher *searcher = searcher_new(index);
    for (size_t i = 0; i < COUNT(queries); i++)
      search_and_render(searcher, i, size + i);
    searcher_free(searcher);
  }
  pubdex_close(index);
  close(file.fd);
  return 0;
}
