// The end of a search, once the open squares fit two words. Nearly all the time goes here.
//
// The squares are renumbered line by line, for one family of lines, with a clear bit above each
// line. Adding all the squares' bits to a position then carries into that bit just where the line
// has an open square, so one sum tells whether enough lines are left for the queens to come.
//
// Backtracking mispredicts a branch at almost every step. So positions wait in stacks, one for
// each number of queens left, and are extended a batch at a time by a loop with no branch in it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/stop.h"
#include "variants/lines.h"

namespace queenly::variants {

class Endgame {
 public:
  static constexpr int kBits = 128;
  static constexpr std::size_t kBatch = 256;

  struct Position {
    u64 low, high;
  };

  // What the loops read of the renumbered squares.
  struct Table {
    Position squares, carries;
    std::array<u64, kBits> spared_low, spared_high;
  };

  // The words are kept apart, or the compiler moves each pair to a vector register and back.
  struct Stack {
    std::size_t size = 0;
    std::array<u64, 2 * kBatch> low, high;
  };

  Endgame(const Lines& lines, const Stop& stop);

  // Whether these squares fit. They lie on the `open_lines` of a family, so many on each by
  // `sizes`.
  bool start(std::span<const int> squares, int family, std::span<const int> open_lines,
             std::span<const int> sizes);

  // The ways to put so many queens, 2 or more, on those squares. It may stop once it has `enough`.
  u64 count(int queens, u64 enough);

 private:
  void shrink(int queens, std::size_t to_size);

  const Lines& lines_;
  const Stop& stop_;
  Table table_{};
  int lines_in_low_ = 0;
  int narrow_from_ = 0;  // With so many queens left, or fewer, every low word is empty.
  u64 found_ = 0, enough_ = 0;
  std::vector<Stack> stacks_;
  std::vector<int> order_, next_bit_;
  std::vector<Position> on_line_;
};

}  // namespace queenly::variants
