#include "cli/progress_bar.h"

#include "cli/console.h"
#include "indexer/base/parallel.h"

enum { BAR_WIDTH = 20 };

void progress_bar_draw(ProgressBar *bar) {
  static const char *const names[] = {"Reading", "Joining", "Storing", "Indexing", "Saving"};
  if (!is_fancy_terminal(stderr))
    return;
  int stage = bar->progress->stage;
  double done = (double)bar->progress->done, total = (double)bar->progress->total,
         now = clock_seconds();
  if (!bar->drawn || stage != bar->stage)
    *bar = (ProgressBar){bar->progress, stage, now - 0.05, true};
  double rate = done / (now - bar->stage_start), share = total > 0 ? MIN(done / total, 1) : 0;
  unsigned width = terminal_width(stderr);
  Buffer line = {0};
  buffer_printf(&line, "%d/%zu %-8s", stage + 1, COUNT(names), names[stage]);
  if (total > 0 && width >= 80) {
    int filled = (int)(share * BAR_WIDTH);
    buffer_printf(&line, " [%.*s%*s]", filled, "====================", BAR_WIDTH - filled, "");
  }
  if (total > 0)
    buffer_printf(&line, " %3.0f%%", share * 100);
  else if (done > 0)
    buffer_printf(&line, " %s", byte_size(done).string);
  if (done > 0)
    buffer_printf(&line, stage <= STAGE_JOINING ? "  %s/s" : "  %s records/s",
                  (stage <= STAGE_JOINING ? byte_size(rate) : grouped((uint64_t)rate)).string);
  if (total > 0 && done > 0) {
    unsigned left = (unsigned)MIN(total * (1 - share) / rate + 0.5, 1e6);
    buffer_printf(&line, "  %u:%02u left", left / 60, left % 60);
  }
  fprintf(stderr, "\r%.*s\033[K", TEXT_ARGS(text_head(buffer_text(&line), width - 1)));
  buffer_free(&line);
}

void progress_bar_erase(ProgressBar *bar) {
  if (bar->drawn)
    fputs("\r\033[K", stderr);
}
