// The character references of HTML and XML: &amp;, &eacute;, &#233; and &#xE9;.
#pragma once

#include "indexer/base/buffer.h"

// If the text starts with a known one, takes it off and appends its character.
bool entity_take(Text *text, Buffer *out);
