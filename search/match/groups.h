// Work on a group: 64 blocks of a bitset. Each result has a bit for each block.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { GROUP_BLOCKS = 64 };

void group_clear(uint64_t *blocks);
// Adds the members that both have.
void group_add_common(uint64_t *blocks, const uint64_t *a, const uint64_t *b);
// The blocks in which both have a member.
uint64_t group_in_common(const uint64_t *a, const uint64_t *b);
// The blocks with at least so many members.
uint64_t group_at_least(const uint64_t *blocks, unsigned members);
// The blocks with any member. It adds their members to *count.
uint64_t group_count(const uint64_t *blocks, size_t *count);
