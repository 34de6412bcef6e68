// The lines of a board, as the general search takes them. It knows no rule of attack itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "search/position.h"

namespace queenly::general {

using Word = std::uint64_t;
using Step = std::pair<int, int>;  // So many rows down, and so many columns across.

// Lines that divide the board between them: the number of the line through each square.
using Partition = std::span<const std::int32_t>;

// A square is numbered row * size + column, and a set of squares is a run of `words` words.
class Lines {
 public:
  // Each `exact` partition has `size` lines, and the first is the rows. Squares a leap apart
  // attack.
  Lines(int board_size, const std::vector<Partition>& exact, const std::vector<Partition>& others,
        const std::vector<Step>& leaps);

  // The lines through a square, one of each partition. Line i of the exact partition k is number
  // k * stride + i.
  const std::uint16_t* through(int square) const { return &through_[square * partitions]; }
  const Word* squares_of(int line) const { return &masks_[line * words]; }
  std::span<const std::int32_t> leaps_from(int square) const {
    return {leaps_.data() + first_leap_[square], leaps_.data() + first_leap_[square + 1]};
  }

  const int size, words, stride, exact_partitions, partitions;

 private:
  std::vector<std::uint16_t> through_;
  std::vector<Word> masks_;
  Numbers leaps_, first_leap_;
};

}  // namespace queenly::general
