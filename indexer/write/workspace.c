#include "indexer/write/workspace.h"

#include "indexer/base/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static size_t directory_size(const Buffer *path) {
  return path->count - text_after_last(buffer_text(path), '/').size;
}

// realpath would refuse a link whose file does not exist yet.
static void follow_links(Buffer *path) {
  char target[PATH_MAX];
  ssize_t size;
  for (int links = 0;
       links < MAX_LINKS && (size = readlink(buffer_string(path), target, sizeof target)) > 0;
       links++) {
    path->count = target[0] == '/' ? 0 : directory_size(path);
    buffer_add(path, (Text){target, (size_t)size});
  }
  buffer_string(path);
}

static int remove_below_top(const char *path, const struct stat *status, int kind,
                            struct FTW *place) {
  (void)status, (void)kind;
  if (place->level)
    remove(path);
  return 0;
}

static void empty(const Workspace *workspace) {
  nftw(workspace->directory.items, remove_below_top, 8, FTW_DEPTH | FTW_PHYS);
}

static bool lock(Workspace *workspace, Error *error) {
  const char *directory = workspace->directory.items;
  while (!workspace->locked) {
    if (mkdir(directory, 0700) && errno != EEXIST)
      return FAIL(error, "cannot write in %s: %m; choose another place with --index",
                  workspace->parent.items);
    int fd = open(directory, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT)
      continue;
    if (fd < 0)
      return FAIL(error, "cannot open %s: %m", directory);
    if (flock(fd, LOCK_EX | LOCK_NB)) {
      error_set(error,
                errno == EWOULDBLOCK ? "%s is locked: another `pubdex index` is already writing "
                                       "it; try again when that has finished"
                                     : "cannot lock %s: %m",
                workspace->target.items);
      close(fd);
      return false;
    }
    // The last writer may have removed the directory before it let go of the lock.
    struct stat locked, named;
    workspace->lock = fd;
    workspace->locked =
        !fstat(fd, &locked) && !stat(directory, &named) && locked.st_ino == named.st_ino;
    if (!workspace->locked)
      close(fd);
  }
  return true;
}

bool workspace_open(Workspace *workspace, const char *index_path, Error *error) {
  buffer_add(&workspace->target, text_of(index_path));
  follow_links(&workspace->target);
  Text target = buffer_text(&workspace->target),
       parent = text_head(target, directory_size(&workspace->target));
  buffer_printf(&workspace->parent, "%.*s", TEXT_ARGS(parent.size ? parent : TEXT("./")));
  buffer_printf(&workspace->directory, "%s.%.*s.pubdex-work", workspace->parent.items,
                TEXT_ARGS(text_from(target, parent.size)));
  buffer_printf(&workspace->new_index, "%s/index", workspace->directory.items);
  make_parent_directories(workspace->parent.items, 0777);
  if (!lock(workspace, error))
    return false;
  empty(workspace);
  return true;
}

static bool sync_file(const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  bool synced = fd >= 0 && !fsync(fd);
  if (fd >= 0)
    close(fd);
  return synced;
}

static bool inherit_access(const char *path, const char *from) {
  struct stat old;
  if (stat(from, &old))
    return errno == ENOENT;
  // Only root can give a file away; a member of the group can still keep the group. Another group
  // gets no more than all do.
  if (chown(path, old.st_uid, old.st_gid) && chown(path, (uid_t)-1, old.st_gid))
    old.st_mode &= ~(mode_t)S_IRWXG | (old.st_mode & S_IRWXO) << 3;
  return !chmod(path, old.st_mode & ALLPERMS);
}

bool workspace_commit(Workspace *workspace, Error *error) {
  const char *made = workspace->new_index.items, *target = workspace->target.items;
  if (!sync_file(made) || !inherit_access(made, target) || rename(made, target))
    return FAIL(error, "cannot write %s: %m", target);
  return sync_file(workspace->parent.items) ||
         FAIL(error, "%s is replaced, but may not survive a power cut: %m", target);
}

void workspace_discard(const Workspace *workspace) {
  // Threads that still run can add files meanwhile.
  for (int tries = 0; workspace->locked && tries < 100; tries++) {
    empty(workspace);
    if (!rmdir(workspace->directory.items) || errno != ENOTEMPTY)
      break;
  }
}

void workspace_close(Workspace *workspace) {
  workspace_discard(workspace);
  if (workspace->locked)
    close(workspace->lock);
  buffer_free(&workspace->target);
  buffer_free(&workspace->parent);
  buffer_free(&workspace->directory);
  buffer_free(&workspace->new_index);
  *workspace = (Workspace){0};
}
