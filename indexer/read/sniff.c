#include "indexer/read/sniff.h"

#include "indexer/read/bibtex/bibtex_format.h"
#include "indexer/read/bibtex/parser.h"
#include "indexer/read/dblp_xml/dblp_xml_format.h"
#include "indexer/read/dblp_xml/pieces.h"
#include "indexer/read/json/items.h"
#include "indexer/read/json/json_format.h"
#include "indexer/read/rdf/rdf_format.h"
#include "indexer/read/rdf/rdf_xml.h"
#include "indexer/text/encoding.h"

static Text opening(Text head) {
  text_skip(&head, BYTE_ORDER_MARK);
  return text_head(text_trim(head), 8192);
}

static bool has(Text text, const char *word) {
  for (; text.size; text = text_from(text, 1))
    if (text_skip(&text, text_of(word)))
      return true;
  return false;
}

static bool is_markup(Text text) {
  Text first_tag = text_split(&text, '>');
  return text_skip(&first_tag, TEXT("<")) &&
         (is_one_of(text_at(first_tag, 0), "?!") || text_contains(first_tag, TEXT("xmlns")) ||
          text_skip(&first_tag, TEXT("html")) || text_equal(first_tag, TEXT("dblp")));
}

static bool is_html(Text text) {
  return has(text, "<html") || has(text, "<!doctype html");
}

static bool is_json(Text text) {
  bool bracketed = false;
  while (is_one_of(text_at(text, 0), "[{")) {
    bracketed = true;
    text = text_trim(text_from(text, 1));
  }
  return bracketed && text_at(text, 0) == '"';
}

static Text after_comments(Text text, char sign) {
  text_skip(&text, BYTE_ORDER_MARK);
  while (text_at(text = text_trim(text), 0) == sign)
    text_split(&text, text_count(text_head(text, 4096), '\n') ? '\n' : '\r');
  return text;
}

// Any text may stand before BibTeX's first entry; but RDF may have an entry within a literal.
static bool is_bibtex(Text head) {
  static const char *const rdf_starts[] = {"<",       "_:",    "[",       "{",
                                           "@prefix", "@base", "prefix ", "base "};
  Text start = after_comments(head, '#');
  for (size_t i = 0; i < COUNT(rdf_starts); i++)
    if (text_skip(&start, text_of(rdf_starts[i])))
      return false;
  return bib_has_entry(head) ||
         (text_starts(opening(head), TEXT("%")) && !after_comments(head, '%').size);
}

// If it is something that people mistake for an input: what it is and what to do.
static const char *other_format(Text head) {
  Text text = opening(head);
  if (!text.size)
    return "it is empty; if it is a download, fetch it again";
  if (text_starts(text, TEXT("\xFF\xFE")) || text_starts(text, TEXT("\xFE\xFF")))
    return encoding_fault(text);
  if (text_starts(text, TEXT("PK\3\4")) || text_starts(text_from(head, 257), TEXT("ustar")))
    return "it is a zip or tar archive; unpack it and index the directory";
  if (text_at(text, 0) == '[' && text_equal(text_trim(text_from(text, 1)), TEXT("]")))
    return "it is an empty list";
  if ((text_starts(text, TEXT("//")) || text_starts(text, TEXT("/*")) ||
       text_starts(text, TEXT("```json"))) &&
      !is_bibtex(head))
    return "it starts with a comment or a Markdown fence, which JSON may not have; remove that";
  if (is_json(text))
    return has(text, "\"@context\"") || (has(text, "\"@id\"") && !has(text, "\"@total\""))
               ? "it is JSON-LD, which pubdex does not read; convert JSON-LD to N-Quads first, for "
                 "example with `rdfpipe -i json-ld -o nquads` or `jsonld format -q`"
               : "it is JSON, but has no items of CSL-JSON or of pubdex's own JSON";
  if (text_count(text_head(text, 16), 0) || (text_count(text, 0) && !text_is_utf8(text)) ||
      text_starts(text, TEXT("%PDF-")))
    return "it is binary data or UTF-16 text, not UTF-8; name the file itself, or download it "
           "again";
  if (!is_markup(text))
    return NULL;
  if (is_html(text))
    return "it is an HTML page, not RDF, perhaps an error page saved by a failed download; fetch "
           "the dump again";
  return "it is XML, but not RDF/XML or dblp.xml; export the data as RDF, BibTeX or CSL-JSON";
}

const Format *sniff_format(Text head, const char **refusal) {
  if (is_rdf_xml(head))
    return &rdf_format;
  if (dblp_xml_starts(head))
    return &dblp_xml_format;
  if (json_has_items(head))
    return &json_format;
  *refusal = other_format(head);
  return *refusal ? NULL : is_bibtex(head) ? &bibtex_format : &rdf_format;
}

bool sniff_may_be_prose(const Format *format, Text head) {
  return format == &bibtex_format && text_at(after_comments(head, '%'), 0) != '@';
}

bool sniff_is_named_like_input(Text name) {
  static const char *const endings[] = {"nt",  "nq",  "ttl", "trig",  "n3",
                                        "rdf", "owl", "bib", "bibtex"};
  static const char *const compressions[] = {"gz", "zst", "bz2", "xz"};
  Text ending = text_after_last(name, '.');
  if (ending.size < name.size && text_choice(ending, compressions, COUNT(compressions)) >= 0)
    ending = text_after_last(text_head(name, name.size - ending.size - 1), '.');
  return text_choice(ending, endings, COUNT(endings)) >= 0;
}
