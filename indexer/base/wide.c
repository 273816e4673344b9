#include "indexer/base/wide.h"

bool uses_wide_vectors;

#ifdef WIDE
__attribute__((constructor)) static void detect_wide_vectors(void) {
  __builtin_cpu_init();
  uses_wide_vectors = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("bmi2");
}
#endif
