#include "indexer/read/bibtex/library.h"

enum { MAX_NAME_BYTES = 256, MAX_MACRO_DEPTH = 64, MAX_MACRO_BYTES = 64 << 20 };

// BibTeX's standard styles define these.
static const char *const standard_macros[][2] = {
    {"acmcs", "ACM Computing Surveys"},
    {"acta", "Acta Informatica"},
    {"cacm", "Communications of the ACM"},
    {"ibmjrd", "IBM Journal of Research and Development"},
    {"ibmsj", "IBM Systems Journal"},
    {"ieeese", "IEEE Transactions on Software Engineering"},
    {"ieeetc", "IEEE Transactions on Computers"},
    {"ieeetcad", "IEEE Transactions on Computer-Aided Design of Integrated Circuits"},
    {"ipl", "Information Processing Letters"},
    {"jacm", "Journal of the ACM"},
    {"jcss", "Journal of Computer and System Sciences"},
    {"scp", "Science of Computer Programming"},
    {"sicomp", "SIAM Journal on Computing"},
    {"tcs", "Theoretical Computer Science"},
    {"tocs", "ACM Transactions on Computer Systems"},
    {"tods", "ACM Transactions on Database Systems"},
    {"tog", "ACM Transactions on Graphics"},
    {"toms", "ACM Transactions on Mathematical Software"},
    {"toois", "ACM Transactions on Office Information Systems"},
    {"toplas", "ACM Transactions on Programming Languages and Systems"},
    {"jan", "January"},
    {"feb", "February"},
    {"mar", "March"},
    {"apr", "April"},
    {"may", "May"},
    {"jun", "June"},
    {"jul", "July"},
    {"aug", "August"},
    {"sep", "September"},
    {"oct", "October"},
    {"nov", "November"},
    {"dec", "December"},
};

typedef struct {
  char bytes[MAX_NAME_BYTES];
} NameRoom;

static Text lower_name(Text name, NameRoom *room) {
  name = text_head(text_trim(name), sizeof room->bytes);
  for (size_t i = 0; i < name.size; i++)
    room->bytes[i] = to_lower(name.data[i]);
  return (Text){room->bytes, name.size};
}

static uint32_t number_of(const BibScope *scope, Text name) {
  return scope->names.ends.count ? catalog_find(&scope->names, lower_name(name, &(NameRoom){0}))
                                 : NO_ID;
}

static int by_name_and_place(const void *a, const void *b) {
  const BibDefinition *first = a, *second = b;
  return first->name != second->name ? COMPARE(first->name, second->name)
         : first->place.file != second->place.file
             ? COMPARE(first->place.file, second->place.file)
             : COMPARE(first->place.offset, second->place.offset);
}

// The definition that a name means at a place. One in the same file comes first, so that a file
// reads the same alone and among others. Then the last one before the place, as in BibTeX; or
// else the next.
static BibDefinition *look_up(const BibScope *scope, Text name, BibPlace place) {
  BibDefinition wanted = {number_of(scope, name), place}, *all = scope->definitions.items;
  if (wanted.name == NO_ID)
    return NULL;
  size_t low = 0, count = scope->definitions.count;
  for (size_t high = count; low < high;) {
    size_t middle = (low + high) / 2;
    if (by_name_and_place(&all[middle], &wanted) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  size_t next = low + (low < count && !by_name_and_place(&all[low], &wanted)); // not itself
  BibDefinition *before = low && all[low - 1].name == wanted.name ? &all[low - 1] : NULL;
  BibDefinition *after = next < count && all[next].name == wanted.name ? &all[next] : NULL;
  bool only_after_is_here =
      after && after->place.file == place.file && !(before && before->place.file == place.file);
  return before && !only_after_is_here ? before : after;
}

static void learn_parents(BibLibrary *library, Text source) {
  Text keys;
  if (!bib_take_part(&source, &keys, &(bool){false}))
    return;
  while (keys.size)
    catalog_intern(&library->parents.names, lower_name(text_split(&keys, ','), &(NameRoom){0}));
}

void bib_library_learn(BibLibrary *library, Text source, BibPlace start) {
  BibParser parser = {.source = source};
  BibEntry entry = {0};
  while (bib_next(&parser, &entry))
    EACH (field, entry.fields) {
      if (entry.kind == BIB_STRING) {
        uint32_t name =
            catalog_intern(&library->macros.names, lower_name(field->name, &(NameRoom){0}));
        BibPlace place = {start.file, start.offset + (uint64_t)(field->name.data - source.data)};
        PUSH(library->macros.definitions,
             (BibDefinition){name, place, arena_copy(&library->arena, field->source)});
      } else if (text_equal_caseless(field->name, TEXT("crossref")) ||
                 text_equal_caseless(field->name, TEXT("xdata"))) {
        learn_parents(library, field->source);
      }
    }
  free(entry.fields.items);
}

void bib_library_gather(BibLibrary *library, Text source, BibPlace start) {
  BibParser parser = {.source = source};
  BibEntry entry = {0};
  while (library->parents.names.ends.count && bib_next(&parser, &entry)) {
    BibDefinition parent = {number_of(&library->parents, entry.key),
                            bib_place(start, source, &entry)};
    if (entry.kind != BIB_ENTRY || parent.name == NO_ID)
      continue;
    parent.source = arena_copy(&library->arena, entry.span);
    bib_next(&(BibParser){.source = parent.source}, &parent.entry);
    PUSH(library->parents.definitions, parent);
  }
  free(entry.fields.items);
}

static BibValue macro_value(const BibLibrary *library, Text name, BibPlace place) {
  const BibDefinition *macro = look_up(&library->macros, name, place);
  if (macro && macro->state >= MACRO_EXPANDED)
    return (BibValue){macro->value, macro->undefined, macro->state == MACRO_TOO_LONG};
  for (size_t i = 0; i < COUNT(standard_macros); i++)
    if (text_equal_caseless(name, text_of(standard_macros[i][0])))
      return (BibValue){text_of(standard_macros[i][1])};
  return (BibValue){name, name};
}

BibValue bib_library_expand(const BibLibrary *library, Text source, BibPlace place, Arena *arena) {
  BibValue whole = {NO_TEXT, NO_TEXT};
  Buffer joined = {0};
  size_t limit = source.size + MAX_BORROWED_BYTES;
  Text part;
  for (bool is_macro; !whole.too_long && bib_take_part(&source, &part, &is_macro);) {
    BibValue value = is_macro ? macro_value(library, part, place) : (BibValue){part};
    if (!source.size && !joined.count && !whole.undefined.size)
      return value;
    whole.undefined = whole.undefined.size ? whole.undefined : value.undefined;
    whole.too_long = value.too_long || joined.count + value.tex.size > limit;
    buffer_add(&joined, whole.too_long ? NO_TEXT : value.tex);
  }
  if (!whole.too_long)
    whole.tex = arena_copy(arena, buffer_text(&joined));
  buffer_free(&joined);
  return whole;
}

// Expands the macros that a macro uses, and then that one. In a loop, one stays undefined.
static void expand_macro(BibLibrary *library, BibDefinition *macro, unsigned depth) {
  if (!macro || macro->state != MACRO_WAITING || depth == MAX_MACRO_DEPTH)
    return;
  macro->state = MACRO_EXPANDING;
  Text source = macro->source, part;
  for (bool is_macro; bib_take_part(&source, &part, &is_macro);)
    if (is_macro)
      expand_macro(library, look_up(&library->macros, part, macro->place), depth + 1);
  BibValue value = {.too_long = true};
  if (library->macro_bytes < MAX_MACRO_BYTES)
    value = bib_library_expand(library, macro->source, macro->place, &library->arena);
  library->macro_bytes += value.too_long ? MAX_BORROWED_BYTES : value.tex.size;
  macro->value = value.tex;
  macro->undefined = value.undefined;
  macro->state = value.too_long ? MACRO_TOO_LONG : MACRO_EXPANDED;
}

void bib_library_finish(BibLibrary *library) {
  SORT(library->macros.definitions, by_name_and_place);
  SORT(library->parents.definitions, by_name_and_place);
  EACH (macro, library->macros.definitions)
    expand_macro(library, macro, 0);
}

const BibDefinition *bib_library_parent(const BibLibrary *library, Text key, BibPlace place) {
  return look_up(&library->parents, key, place);
}

static void free_scope(BibScope *scope) {
  EACH (definition, scope->definitions)
    free(definition->entry.fields.items);
  free(scope->definitions.items);
  catalog_free(&scope->names);
}

void bib_library_free(BibLibrary *library) {
  free_scope(&library->macros);
  free_scope(&library->parents);
  arena_free(&library->arena);
}
