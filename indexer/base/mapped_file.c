#include "indexer/base/mapped_file.h"

#include "indexer/base/memory.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

// Guards are reused but never freed, so the signal handler can go through them without a lock.
struct Guard {
  _Atomic uintptr_t start, size; // The size is 0 while the guard is not in use.
  _Atomic bool faulted;
  Guard *next;
};

static Guard *_Atomic guards;
static pthread_mutex_t guards_lock = PTHREAD_MUTEX_INITIALIZER;
static struct sigaction earlier_action;

static void on_bus_error(int number, siginfo_t *fault, void *context) {
  (void)context;
  for (Guard *guard = guards; guard; guard = guard->next) {
    size_t size = guard->size, offset = (uintptr_t)fault->si_addr - guard->start;
    if (offset >= size)
      continue;
    guard->faulted = true;
    if (mmap((char *)fault->si_addr - offset, size, PROT_READ,
             MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED)
      return;
  }
  sigaction(number, &earlier_action, NULL);
  raise(number);
}

static Guard *guard_bytes(Text bytes) {
  pthread_mutex_lock(&guards_lock);
  if (!guards)
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              &earlier_action);
  Guard *guard = guards;
  while (guard && guard->size)
    guard = guard->next;
  if (!guard) {
    guard = NEW(Guard, 1);
    guard->next = guards;
    guards = guard;
  }
  guard->faulted = false;
  guard->start = (uintptr_t)bytes.data;
  guard->size = bytes.size;
  pthread_mutex_unlock(&guards_lock);
  return guard;
}

bool mapped_file_open(MappedFile *file, const char *path) {
  *file = (MappedFile){open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), NO_TEXT};
  if (file->fd < 0 || fstat(file->fd, &file->status))
    return false;
  size_t size = S_ISREG(file->status.st_mode) ? (size_t)file->status.st_size : 0;
  if (!size)
    return true;
  void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, file->fd, 0);
  if (bytes == MAP_FAILED)
    return false;
  file->bytes = (Text){bytes, size};
  file->guard = guard_bytes(file->bytes);
  return true;
}

void mapped_file_close(MappedFile *file) {
  if (file->guard) {
    file->guard->size = 0;
    munmap((void *)file->bytes.data, file->bytes.size);
  }
  if (file->fd >= 0)
    close(file->fd);
}

static bool same_time(struct timespec a, struct timespec b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

// Not by the change time: that moves when another file is renamed over this one, which does no
// harm.
bool mapped_file_is_intact(const MappedFile *file) {
  struct stat now;
  return !(file->guard && file->guard->faulted) && !fstat(file->fd, &now) &&
         now.st_size == file->status.st_size && same_time(now.st_mtim, file->status.st_mtim);
}

bool same_file_version(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         same_time(a->st_ctim, b->st_ctim);
}
