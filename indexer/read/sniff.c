#include "indexer/read/sniff.h"

#include "indexer/read/rdf/chunk.h"
#include "indexer/read/rdf/triple.h"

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

bool sniff_is_rdf_xml(Text head) {
  Text text = opening(head);
  return is_markup(text) && text_contains(text, TEXT(RDF_NAMESPACE)) &&
         (!is_html(text) || has(text, ":RDF"));
}

static bool is_json(Text text) {
  bool bracketed = false;
  while (is_one_of(text_at(text, 0), "[{")) {
    bracketed = true;
    text = text_trim(text_from(text, 1));
  }
  return bracketed && text_at(text, 0) == '"';
}

static bool is_bibtex(Text text) {
  while (text_at(text, 0) == '%') {
    text_split(&text, '\n');
    text = text_trim(text);
  }
  if (!text_skip(&text, TEXT("@")))
    return false;
  while (is_letter(text_at(text, 0)))
    text = text_from(text, 1);
  return is_one_of(text_at(text_trim(text), 0), "{(");
}

const char *sniff_other_format(Text head) {
  Text text = opening(head);
  if (!text.size)
    return "it is empty; if it is a download, fetch it again";
  if (text_starts(text, TEXT("\xFF\xFE")) || text_starts(text, TEXT("\xFE\xFF")))
    return "it is UTF-16 text, and RDF is UTF-8; convert it with `iconv -f UTF-16 -t UTF-8`";
  if (text_starts(text, TEXT("PK\3\4")) || text_starts(text_from(head, 257), TEXT("ustar")))
    return "it is a zip or tar archive; unpack it and index the directory";
  if (is_json(text))
    return "it is JSON or JSON-LD, which pubdex does not read; convert JSON-LD to N-Quads first, "
           "for example with "
           "`rdfpipe -i json-ld -o nquads` or `jsonld format -q`";
  if (is_bibtex(text))
    return "it is BibTeX, not RDF; to convert it, import it into Zotero and export the collection "
           "as Zotero RDF";
  if (!is_markup(text) || sniff_is_rdf_xml(head))
    return NULL;
  if (is_html(text))
    return "it is an HTML page, not RDF, perhaps an error page saved by a failed download; fetch "
           "the dump again";
  if (has(text, "<dblp") || has(text, "<!doctype dblp"))
    return "it is dblp's XML (dblp.xml), not RDF; download https://dblp.org/rdf/dblp.nt.gz instead";
  return "it is XML, but not RDF/XML; export the data as RDF";
}
