// Reads JSON that has no escapes, no numbers but plain whole ones, and no fault, in place. Most
// items are such, and json-c takes several times as long, as it allocates for every value.
#pragma once

#include "indexer/read/json/values.h"

typedef VECTOR(JsonValue) JsonValues;

// False if the text is anything else. The value borrows from the text and the arena; `scratch` is
// only for reuse.
bool plain_item_read(Text text, JsonValues *scratch, Arena *arena, JsonValue *value);
