#include "search/verify/given_names.h"

#include "search/verify/alignment.h"
#include "search/verify/words.h"

// Common short forms that do not start like their names. "Mike", "Dave" and the like need no row.
// A row starts with the full name, whose initial will do too.
static const char *const nicknames[] = {
    " alexander aleksandr alexandr alexandre alexandra sasha sacha sandy sandro sascha ",
    " andrew andreas andy drew ",
    " anthony antony antonio tony toni ",
    " catherine katherine kathryn kathleen kate katie kathy cathy ",
    " charles chuck chip ",
    " dmitry dmitri dmitriy dima ",
    " edward edwin edmund ted ned eddie ",
    " elizabeth elisabeth beth betty betsy liz lisa ",
    " eugene evgeny evgeni yevgeniy gene zhenya ",
    " francisco paco ",
    " giuseppe beppe pino ",
    " henry harold hank harry hal ",
    " ioannis yannis giannis ",
    " james jim jimmy jamie ",
    " john johannes jack hans ",
    " joseph josef jose joe pepe ",
    " konstantinos konstantin kostas kostis kostya ",
    " lawrence laurence larry ",
    " margaret peggy meg maggie ",
    " michael mikhail mike mick misha ",
    " richard dick rick ",
    " robert bob bobby ",
    " susan suzanne sue ",
    " theodore ted ",
    " thomas tom tommy ",
    " william bill billy liam ",
};

static size_t common_start(Text a, Text b) {
  size_t size = 0;
  while (size < MIN(a.size, b.size) && a.data[size] == b.data[size])
    size++;
  return size;
}

bool given_names_agree(Text a, Text b) {
  Text shorter = a.size < b.size ? a : b, longer = a.size < b.size ? b : a;
  if (text_starts(longer, shorter) || (shorter.size >= 4 && text_ends(longer, shorter)))
    return true;
  // Dave and David, Nick and Nicholas, Kenny and Kenneth. Not Xiaoyu and Xiaolong.
  size_t common = common_start(a, b);
  if (common >= 3 && shorter.size <= common + 2 && is_one_of(text_last(shorter), "eyks"))
    return true;
  if (shorter.size >= 4 && edit_distance(a, b) <= (longer.size >= 7 && common >= 3 ? 2U : 1U))
    return true;
  for (size_t i = 0; i < COUNT(nicknames); i++)
    if (key_is_among(longer, nicknames[i]) &&
        (shorter.size == 1 ? nicknames[i][1] == *shorter.data
                           : key_is_among(shorter, nicknames[i])))
      return true;
  return false;
}
