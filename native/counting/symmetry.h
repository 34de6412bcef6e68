// The column halves that a row set needs, and the weight of each cell of its tally.
#pragma once

#include <utility>
#include <vector>

#include "counting/groups.h"

namespace queenly::counting {

// The sets of columns of one parity that the white queens can take, numbered by falling rank, so
// that any row set needs only the first so many.
struct ColumnHalves {
  std::vector<Half> sets;
  std::vector<u32> ranks;
  std::vector<u8> is_palindrome;
  std::array<Groups, 2> groups;  // For white; for black, which takes the other columns.
};

// On an empty board one solution stands for its transpose and, if the size is odd, its left-right
// mirror image. With `weighted` off, every cell weighs 1.
class Symmetry {
 public:
  Symmetry(const Puzzle& puzzle, bool weighted, std::array<int, 2> white_queens);

  const ColumnHalves& halves(int parity) const { return halves_[parity]; }

  // How many column halves of this parity weigh anything, for row sets with this odd half.
  int needed(int parity, Half odd_rows) const;
  // Those of them whose cells don't all have the usual weight.
  std::vector<int> irregular(int parity, Half odd_rows) const;

  int usual_weight() const { return !weighted_ ? 1 : size_ % 2 ? 4 : 2; }
  // An order on sets of lines that the mirrors keep.
  u32 rank(Half even, Half odd) const;
  int weight(u32 row_rank, int even_group, int odd_group) const {
    if (!weighted_) return 1;
    u32 high = halves_[1].ranks[odd_group], low = halves_[0].ranks[even_group];
    const bool stands_for_mirror = size_ % 2 && !halves_[1].is_palindrome[odd_group];
    if (stands_for_mirror) low = halves_[0].sets[even_group];
    if (size_ % 2 == 0 && high > low) std::swap(high, low);
    const u32 column_rank = high << 16 | low;
    return ((column_rank > row_rank) + (column_rank >= row_rank)) << stands_for_mirror;
  }

  // On an even board, `needed` holds only if the odd half does not rank above the even half.
  bool is_oriented(Half even_rows, Half odd_rows) const;

 private:
  Half reversed(int parity, Half half) const;
  u32 half_rank(int parity, Half half) const;
  bool is_cut(int parity) const { return weighted_ && (parity == 1 || size_ % 2 == 0); }

  int size_;
  bool weighted_;
  std::array<ColumnHalves, 2> halves_;
};

}  // namespace queenly::counting
