// What each instruction set provides, and which of them this CPU runs.
#pragma once

// A kernel's source includes this before it turns its instructions on, so that nothing shared,
// from here or from the standard library, is ever compiled with them.
#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "counting/lists.h"
#include "counting/tables.h"

#if defined(__x86_64__) || defined(_M_X64)
#define QUEENLY_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define QUEENLY_ARM 1
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define QUEENLY_INLINE __forceinline
#define QUEENLY_NEVER_INLINE __declspec(noinline)
#else
#define QUEENLY_INLINE inline __attribute__((always_inline))
#define QUEENLY_NEVER_INLINE __attribute__((noinline))
#endif

#define QUEENLY_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define QUEENLY_TARGET_BEGIN(features) \
  QUEENLY_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define QUEENLY_TARGET_END QUEENLY_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define QUEENLY_TARGET_BEGIN(features) \
  QUEENLY_PRAGMA(GCC push_options) QUEENLY_PRAGMA(GCC target(features))
#define QUEENLY_TARGET_END QUEENLY_PRAGMA(GCC pop_options)
#else
#define QUEENLY_TARGET_BEGIN(features)
#define QUEENLY_TARGET_END
#endif

namespace queenly::counting {

QUEENLY_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

// From any base, lane i gets `base[starts[i / Window] + indexes[i]]`, or 0 for `kNoLane`. Within a
// window, the indexes never fall.
template <int Lanes, int Window>
struct alignas(Lanes) Shuffle {
  u8 indexes[Lanes];
  u32 starts[Lanes / Window];
};
constexpr u8 kNoLane = 128;

// For each byte, the places of its ones, and then those of its zeros.
alignas(kCacheLine) inline constexpr auto kOnesFirst = [] {
  std::array<std::array<u32, 8>, 256> places{};
  for (u32 byte = 0; byte < 256; byte++) {
    int next = 0;
    for (u32 rest = byte | (byte ^ 255) << 8; rest; rest &= rest - 1)
      places[byte][next++] = std::countr_zero(rest) % 8;
  }
  return places;
}();

// For CPUs with no quick instruction that counts them.
inline constexpr auto kOnesIn = [] {
  std::array<u8, 256> counts{};
  for (u32 byte = 0; byte < 256; byte++) counts[byte] = u8(std::popcount(byte));
  return counts;
}();

// A place in the arrays of a sliced list.
template <class Item>
struct Cursor {
  Item *low, *high, *groups = nullptr;
};

// A walked class, with its branches from a list or, with no list, made from its tails.
struct Walked {
  const WalkedList* list;
  std::size_t first_prefix;  // The place in the list of the join's first prefix.
  const Tails* tails;
};

// One sliced list against a family of walked classes, which share these prefixes.
struct Join {
  Method method;
  bool has_long_tails;
  const SlicedList& sliced;
  std::span<const Placement> prefixes;
  std::span<const Walked> walked;
  const TailSets& tail_sets;
  int groups;                // Of the walked classes. Later ones weigh nothing.
  const Class& tested_rows;  // Every row that is in some tail.
};

// A kernel at work on one thread, with the buffers that it uses again and again.
class Joiner {
 public:
  virtual ~Joiner() = default;

  // Makes a list of those placements that leave these diagonals free.
  virtual void narrow(const SlicedList&, u64 diagonals, Method, SlicedList& narrowed) = 0;
  // Adds the branches of these prefixes to a list.
  virtual void list(const Tails&, std::span<const Placement>, const TailSets&, Method, WalkedList&,
                    const Stop&) = 0;
  // Each adds to one tally, or to one count, for each walked class.
  virtual void tally(const Join&, std::span<Tally* const>, const Stop&) = 0;
  virtual void probe(const Join&, std::span<const Weights* const>, std::span<u64> counts,
                     const Stop&) = 0;
};

struct Kernel {
  std::string_view name;
  int lanes;         // In a vector.
  int square_bytes;  // In a tile.

  std::unique_ptr<Joiner> (*joiner)(int size);
  void (*transpose)(const Tally&, Tally& transposed, const Stop&);
  // Sets a row of weights to the sum of that row of some tallies, times a factor of 0 to 4 for each
  // column. The factors fill the stride, and are 0 past the last column.
  void (*weigh_row)(std::span<const Tally* const>, const u16* factors, std::size_t row, Weights&);
};

extern const Kernel kAvx512, kAvx2, kNeon, kPortable;

// Best first.
std::vector<const Kernel*> available_kernels();

}  // namespace queenly::counting
