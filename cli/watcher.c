#include "cli/watcher.h"

#include "cli/console.h"
#include "cli/progress_bar.h"

#include <pthread.h>
#include <signal.h>

typedef struct {
  pthread_t thread;
  sigset_t signals;
  ProgressBar bar;
  const Workspace *workspace;
} Watcher;

static void *watch(void *argument) {
  Watcher *watcher = argument;
  int number;
  while ((number =
              sigtimedwait(&watcher->signals, NULL, &(struct timespec){.tv_nsec = 100000000})) < 0)
    progress_bar_draw(&watcher->bar);
  progress_bar_erase(&watcher->bar);
  if (number == SIGUSR1)
    return NULL;
  workspace_discard(watcher->workspace);
  note("interrupted; the index is not damaged");
  pthread_sigmask(SIG_UNBLOCK, &watcher->signals, NULL);
  raise(number);
  return NULL;
}

static void block_signals(sigset_t *signals) {
  static const int ending[] = {SIGINT, SIGTERM, SIGHUP};
  sigemptyset(signals);
  sigaddset(signals, SIGUSR1);
  for (size_t i = 0; i < COUNT(ending); i++) {
    struct sigaction inherited; // nohup ignores one on purpose
    if (!sigaction(ending[i], NULL, &inherited) && inherited.sa_handler != SIG_IGN)
      sigaddset(signals, ending[i]);
  }
  pthread_sigmask(SIG_BLOCK, signals, NULL);
  signal(SIGXFSZ, SIG_IGN); // A failed write has a better message.
}

bool build_watched(BuildOptions options, bool dry_run, BuildReport *report, Error *error) {
  Workspace workspace = {0};
  Progress progress = {0};
  Watcher watcher = {.bar = {.progress = &progress}, .workspace = &workspace};
  options.progress = &progress;
  options.workspace = dry_run ? NULL : &workspace;
  block_signals(&watcher.signals);
  bool built = (dry_run || workspace_open(&workspace, options.index_path, error)) &&
               (!pthread_create(&watcher.thread, NULL, watch, &watcher) ||
                FAIL(error, "cannot start a thread"));
  if (built) {
    built = build_index(&options, report, error);
    pthread_kill(watcher.thread, SIGUSR1);
    pthread_join(watcher.thread, NULL);
  }
  workspace_close(&workspace);
  return built;
}
