// A few loops are several times as fast in AVX-512, whose masks compilers do not use for them. Each
// has a `wide_` version, where WIDE is defined, and a `plain_` one with the same results.
#pragma once

#include "indexer/base/cpu.h"

#include <stdbool.h>

// Whether the processor has the instructions. Tests clear it to reach the plain versions.
extern bool uses_wide_vectors;

#ifdef __x86_64__
#include <immintrin.h>
#define WIDE __attribute__((target("avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define WIDE_OR_PLAIN(name) (uses_wide_vectors ? wide_##name : plain_##name)
#else
#define WIDE_OR_PLAIN(name) plain_##name
#endif
