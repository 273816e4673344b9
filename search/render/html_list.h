// A list of publications as one web page that needs no server, script or other file.
#pragma once

#include "search/pubdex.h"

typedef struct {
  Text title;
  // For a list in order of date: its years, oldest first. Each then has a heading.
  const CountedValues *years;
  bool newest_first;
} HtmlList;

void html_list_begin(const HtmlList *list, Buffer *out);
// `previous_year` is that of the record before this one, or NO_ID for the first.
void html_list_add(const HtmlList *list, const Record *record, Text bibtex, uint32_t previous_year,
                   Buffer *out);
void html_list_end(bool is_empty, Buffer *out);
