#include "indexer/read/inputs.h"

#include "indexer/base/catalog.h"
#include "indexer/read/sniff.h"

#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

const char *input_name(const char *path) {
  return strcmp(path, "-") ? path : "standard input";
}

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_first_visit(Catalog *visited, const struct stat *status) {
  const uint64_t identity[] = {status->st_dev, status->st_ino};
  size_t known = visited->ends.count;
  return catalog_intern(visited, BYTES_OF(identity)) == known;
}

static bool list_tree(Inputs *inputs, const char *root, uint32_t argument, bool *sized,
                      Error *error) {
  char *roots[] = {(char *)root, NULL};
  FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
  if (!tree)
    return FAIL(error, "\"%s\": %m", root);
  Catalog visited = {0};
  bool listed = true;
  for (FTSENT *entry; listed && (entry = fts_read(tree));) {
    int kind = entry->fts_info;
    bool named = entry->fts_level == FTS_ROOTLEVEL,
         optional = !named && !sniff_is_named_like_input(text_of(entry->fts_name));
    if ((!named && entry->fts_name[0] == '.') || (optional && kind == FTS_SLNONE) ||
        ((kind == FTS_D || kind == FTS_F) && !is_first_visit(&visited, entry->fts_statp))) {
      fts_set(tree, entry, FTS_SKIP);
    } else if (kind == FTS_NS || kind == FTS_DNR || kind == FTS_ERR || kind == FTS_SLNONE) {
      listed = FAIL(error, "%s: cannot open it: %s", entry->fts_path,
                    kind == FTS_SLNONE ? "broken link" : strerror(entry->fts_errno));
    } else if (kind == FTS_F || (named && kind == FTS_DEFAULT)) {
      PUSH(inputs->files,
           (Input){arena_copy(&inputs->arena, text_of(entry->fts_path)).data, argument, optional});
      inputs->bytes += (uint64_t)entry->fts_statp->st_size;
      *sized &= kind == FTS_F;
    }
  }
  catalog_free(&visited);
  fts_close(tree);
  return listed;
}

bool inputs_list(Inputs *inputs, const char *const *arguments, size_t count, Error *error) {
  bool sized = true, has_standard_input = false;
  for (uint32_t i = 0; i < count; i++) {
    size_t before = inputs->files.count;
    struct stat status = {0};
    if (!strcmp(arguments[i], "-")) {
      PUSH(inputs->files, (Input){"-", i, false});
      has_standard_input = true;
      sized &= !fstat(STDIN_FILENO, &status) && S_ISREG(status.st_mode);
      inputs->bytes += (uint64_t)status.st_size;
    } else if (!list_tree(inputs, arguments[i], i, &sized, error)) {
      return false;
    }
    if (inputs->files.count == before)
      return FAIL(error, "%s: this directory has no files; name a dump or a bibliography",
                  arguments[i]);
  }
  if (!sized)
    inputs->bytes = 0;
  inputs->can_be_read_again = sized && !has_standard_input;
  return true;
}

void inputs_free(Inputs *inputs) {
  free(inputs->files.items);
  arena_free(&inputs->arena);
}
