// The two lists that a join pairs: the one it walks, and the one it slices.
#pragma once

#include <span>
#include <vector>

#include "counting/groups.h"
#include "counting/placements.h"

namespace queenly::counting {

// A lane is a byte: eight sliced placements of one group.
constexpr int kLaneBits = 8;

// A run is walked placements of one group, whose fits are added up within the lanes. So a lane
// counts to 64 at most, on which the bounds in tally.h and probe.h rest.
constexpr int kMaxRun = 8;
constexpr int kMaxLaneCount = kMaxRun * kLaneBits;
constexpr std::size_t kMaxSegment = 4096;  // In runs.

// A walked placement is a prefix, whose queens filter, and a tail, whose queens are tested. A
// shorter tail names its last square again, and an empty one names square 0.
constexpr int kMinTested = 4, kMaxTested = 5;

constexpr int tested_of(int queens) { return queens < kMinTested ? kMinTested : queens; }
// A tail gives each square as its offset in a tile, in a unit that a CPU multiplies for free.
constexpr std::size_t kOffsetUnit = 8;

// Places in a list, and the byte offsets of its lanes, are 32 bits.
void check_length(std::size_t length);

// Every way to fill the last rows of a walked class, with no regard to its prefix. The tails that
// use one set of columns are the bits of a few neighbouring words.
struct Tails {
  using Word = u32;
  static constexpr int kWordBits = 32;
  using Offsets = std::array<u16, 8>;  // Padded, to be copied in one step.

  // `column_sets` numbers every set of as many columns as there are rows.
  Tails(int size, const Class& rows, const Groups& column_sets, int square_bytes, const Stop& stop);

  int tested, words_each = 1;
  std::size_t words;
  std::vector<Word> present;
  std::vector<Word> on_diagonal;  // `words` for each diagonal.
  std::vector<u32> starts;        // For each word, its first place in `squares`.
  std::vector<Offsets> squares;
};

// A prefix's branch is the tails that go with it: segments, and then 0. A segment is a run length,
// a number of runs, and those runs by rising group. Sorted by length, they keep the inner loop
// predictable. A run is its group, and then its tails.
//
// A walked list is the branches of all prefixes. It only saves making them again for each sliced
// list. It is read-only once built, so threads share it.
struct WalkedList {
  std::span<const u16> branch(std::size_t prefix) const {
    return {&stream[starts[prefix]], starts[prefix + 1] - starts[prefix]};
  }

  std::vector<u16> stream;
  std::vector<u32> starts{0};
  // For each column, the prefixes whose first queen stands further left. It needs a head.
  std::array<u32, kMaxHalf> before_step{};
};

// One of so many shares of a list.
struct Part {
  u32 number = 0, of = 1;
};

// The placements of a class of odd rows, by group.
struct SlicedList {
  void fill(const Class& squares, const Groups& all, int groups_needed, Part part,
            const Stop& stop);

  std::size_t length = 0;
  int groups = 0;
  u64 avoided = 0;         // Diagonals that every placement is known to leave free.
  std::vector<u32> ends;   // Of each group, for a dense join.
  std::vector<u16> group;  // Of each placement, for a sparse one.
  // The diagonals that each placement leaves free, and zeros up to a multiple of `kPadding`.
  std::vector<u64> free;
  // The same bits transposed, `words()` for each diagonal. The kernel fills them in.
  std::vector<u64> planes;

  static constexpr std::size_t kPadding = 512;
  std::size_t words() const { return round_up(length, kPadding) / 64; }
  // The items in `free` and `group`: the filter reads and writes a little too far.
  std::size_t room() const { return 64 * words() + 32; }
};

}  // namespace queenly::counting
