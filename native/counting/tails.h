// The tails of a walked class: every way to fill its last rows, with no regard to its prefix.
//
// A tail is a set of columns and an order, which says whose row each of them is. So the tails of
// one set are the bits of one word, and all of a class's tails fit in the L1 cache.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "counting/groups.h"
#include "counting/placements.h"

namespace queenly::counting {

// The queens of a tail. A shorter one names its last square again, and an empty one square 0.
constexpr int kShortTail = 4;
constexpr int kOrderCount = 24;  // The factorial of that.
// A long tail has one more queen, on a row before the others.
constexpr int kLongTail = kShortTail + 1;

// A tail gives each square as its offset in a tile, in a unit that a CPU multiplies for free.
constexpr std::size_t kOffsetUnit = 8;

using Orders = u32;  // A bit for each order.
using Quad = std::array<u16, kShortTail>;

// The orders in which each of a set's columns, from the left, has one of some rows. Bit i of the
// index stands for the tail's row i.
extern const std::array<std::array<Orders, kShortTail>, 1 << kShortTail> kOrdersWithin;

// For each set of columns that a prefix may take, the sets that make a group with it.
class TailSets {
 public:
  struct Set {
    Quad columns;
    u16 group, number;
  };

  TailSets() = default;
  TailSets(Half all_columns, const Groups& groups, int tail_queens);

  // By rising group, up to the groups that are needed.
  std::span<const Set> after(Half prefix_columns, int groups_needed) const;
  const Groups& numbers() const { return numbers_; }
  int groups() const { return groups_; }

 private:
  int groups_ = 0;
  Groups numbers_;
  std::vector<u32> starts_;  // In `sets_`, by the prefix's columns.
  std::vector<Set> sets_;
};

struct Tails {
  Tails(const Class& rows, const TailSets& sets, int square_bytes, const Stop& stop);

  std::optional<ClassRow>
      fifth_row;  // Only for long tails. The rest describes the other four rows.
  Class rows;
  std::vector<Orders> peaceful;  // For each set, the orders in which no queen attacks another.
  std::array<Quad, kOrderCount> row_offsets{};  // For each order, where its rows start in a tile.
};

}  // namespace queenly::counting
