// The two lists that a join pairs: the one it walks, and the one it slices.
#pragma once

#include <span>
#include <vector>

#include "counting/tables.h"
#include "counting/tails.h"

namespace queenly::counting {

// A lane is a byte: eight sliced placements of one group.
constexpr int kLaneBits = 8;
constexpr int kLaneBytes = kLaneBits * sizeof(u32);  // In each array of a sliced list.

// A run is walked placements of one group, whose fits are added up within the lanes. So a lane
// counts to 64 at most, on which the bounds in tally.h and probe.h rest.
constexpr int kMaxRun = 8;
constexpr int kMaxLaneCount = kMaxRun * kLaneBits;

// Places in a list, and the byte offsets of its lanes, are 32 bits.
void check_length(std::size_t length);

// A prefix's branch is the tails that go with it. For a dense join it is segments, and then 0. A
// segment is a run length, a number of runs, and those runs by rising group. Sorted by length, they
// keep the inner loop predictable. A run is its group, and then its tails. For a sparse join, a
// branch is each tail after its group, by rising group, and then `kNoGroup`.
//
// A walked list is the branches of all prefixes. It only saves making them again for each sliced
// list. It is read-only once built, so threads share it.
struct WalkedList {
  const u16* branch(std::size_t prefix) const { return stream.data() + starts[prefix]; }
  std::span<const u16> branches(std::size_t first, std::size_t end) const {
    return {branch(first), branch(end)};
  }

  std::vector<u16> stream;
  std::vector<u32> starts{0};
  // For each column, the prefixes whose first queen stands further left.
  std::array<u32, kMaxHalf> before_step{};
};

// One of so many shares of a list.
struct Part {
  u32 number = 0, of = 1;
};

// The placements of a class of odd rows, by rising group, in lanes.
struct SlicedList {
  void fill(const Class& squares, const Groups& all, int groups_needed, Part part, Method method,
            const Stop& stop);

  // Makes room for so many lanes, and for a vector more. What the list held may be lost.
  void reserve(std::size_t most_lanes, Method method) {
    const std::size_t room = most_lanes + kMaxLanes + 1;
    make_room(low, room * kLaneBits);
    make_room(high, room * kLaneBits);
    make_room(lane_groups, room);
    make_room(paddings, room);
    if (method == Method::kSparse) make_room(groups, room * kLaneBits);
  }

  // For a dense join, once `lane_groups` is known.
  void find_paddings();

  std::size_t lanes = 0;
  // The two halves of the word of diagonals that each placement leaves free. Padding has a low half
  // of 0, so it leaves no rising diagonal free. It fills up the last lane, and for a dense join the
  // last lane of each group.
  Buffer<u32> low, high;
  Buffer<u32> groups;       // For a sparse join, of each placement.
  Buffer<u16> lane_groups;  // For a dense one, of each lane, and then `kNoGroup`.
  Buffer<u8> paddings;      // The most that a lane can need: 7 if it ends a group, or else 0.

 private:
  // The placements and their groups as `fill` finds them, before it sorts them.
  std::vector<u64> found_;
  std::vector<u16> numbers_;
};

}  // namespace queenly::counting
