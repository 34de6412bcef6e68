// Runs a loop with the CPU's instructions for counting and finding bits, where it has them.
//
// They are not in the baseline of x86-64, and nothing is built with -march. So the loop is compiled
// a second time, inside a function of its own that may use them.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__)
#include <cpuid.h>
#define QUEENLY_OPTIONAL_BIT_INSTRUCTIONS 1
#endif

namespace queenly::variants {

#if QUEENLY_OPTIONAL_BIT_INSTRUCTIONS
inline bool has_bit_instructions() {
  static const bool has = [] {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_POPCNT)) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_BMI);
  }();
  return has;
}

template <auto loop, class... Arguments>
__attribute__((target("popcnt,bmi"), flatten)) auto with_bit_instructions(Arguments... arguments) {
  return loop(arguments...);
}
#endif

template <auto loop, class... Arguments>
auto run_bit_loop(Arguments... arguments) {
#if QUEENLY_OPTIONAL_BIT_INSTRUCTIONS
  if (has_bit_instructions()) return with_bit_instructions<loop>(arguments...);
#endif
  return loop(arguments...);
}

}  // namespace queenly::variants
