// A board for the general search, and what can be asked of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/general/tree.h"

namespace queenly::general {

// A solution is written as each row's column, with the board's size for a row that has no queen.
class Problem {
 public:
  // The given queens break no rule, and at least one more is to be placed.
  Problem(Lines board_lines, std::span<const std::int32_t> given,
          std::span<const std::int32_t> blocked, int more_queens);

  Tree tree(Tree::Way way) const { return Tree(lines_, start_, queens_, way); }

  // The number of the tree's solutions, or `limit` if there are more. `so_far` follows it.
  void count(Tree& tree, std::uint64_t limit, std::uint64_t& so_far, Pulse& pulse) const;

  // The number of the tree's solutions that use each square of the board, row after row.
  std::vector<std::uint64_t> tally(Tree& tree, Pulse& pulse) const;

  // The tree's next solutions, end to end: a few milliseconds' worth, or `enough`. None at the end.
  // `unique` keeps the first of each class under rotation and reflection, and `transposed` swaps
  // the rows and columns of each.
  Numbers next_batch(Tree& tree, std::size_t enough, bool unique, bool transposed,
                     Pulse& pulse) const;

  // Some solution, or nothing if there is none.
  Numbers any(std::uint64_t seed, std::uint64_t& nodes, Pulse& pulse) const;

 private:
  Numbers columns_with(const Numbers& queens) const;

  const Lines lines_;
  const Numbers given_;
  const int queens_;
  Opening start_;
};

}  // namespace queenly::general
