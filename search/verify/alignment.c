#include "search/verify/alignment.h"

size_t edit_distance(Text pattern, Text text) {
  pattern = text_head(pattern, MAX_PATTERN);
  text = text_head(text, MAX_PATTERN);
  unsigned rows[3][MAX_PATTERN + 1];
  for (size_t i = 0; i <= pattern.size; i++)
    rows[0][i] = (unsigned)i;
  for (size_t j = 1; j <= text.size; j++) {
    unsigned *row = rows[j % 3];
    const unsigned *above = rows[(j + 2) % 3], *two_above = rows[(j + 1) % 3];
    row[0] = (unsigned)j;
    for (size_t i = 1; i <= pattern.size; i++) {
      unsigned replaced = above[i - 1] + (pattern.data[i - 1] != text.data[j - 1]);
      row[i] = MIN(replaced, MIN(above[i], row[i - 1]) + 1);
      if (i > 1 && j > 1 && pattern.data[i - 1] == text.data[j - 2] &&
          pattern.data[i - 2] == text.data[j - 1])
        row[i] = MIN(row[i], two_above[i - 2] + 1);
    }
  }
  return rows[text.size % 3][pattern.size];
}

Text likest_part(Text pattern, Text text) {
  // A cell has a score in its upper half, so that the best compares greatest, and in its lower half
  // where in the text its alignment starts.
  const int64_t point = INT64_C(1) << 32;
  pattern = text_head(pattern, MAX_PATTERN);
  int64_t cells[MAX_PATTERN] = {0}, best = 0;
  size_t end = 0;
  for (size_t j = 0; j < text.size; j++) {
    int64_t fresh = (int64_t)j + 1, diagonal = (int64_t)j, left = fresh, most = 0;
    for (size_t i = 0; i < pattern.size; i++) {
      int64_t paired = diagonal + (pattern.data[i] == text.data[j] ? point : -point);
      int64_t cell = MAX(paired, MAX(cells[i] - point, fresh));
      diagonal = cells[i];
      left = cells[i] = MAX(cell, left - point);
      most = MAX(most, left);
    }
    if (most / point > best / point) {
      best = most;
      end = j + 1;
    }
  }
  return text_from(text_head(text, end), (size_t)(best % point));
}
