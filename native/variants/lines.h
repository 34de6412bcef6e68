// The squares on which queens may stand, and the lines that hold at most one queen each.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace queenly::variants {

using u64 = std::uint64_t;

// A set of squares, one bit each.
using Squares = std::vector<u64>;

template <class Visit>
void for_each_square(std::span<const u64> squares, Visit visit) {
  for (std::size_t word = 0; word < squares.size(); word++) {
    for (u64 bits = squares[word]; bits; bits &= bits - 1) {
      visit(static_cast<int>(word * 64) + std::countr_zero(bits));
    }
  }
}

class Lines {
 public:
  // `through[square]` numbers the lines through a square. Each of its first `families` places is
  // for one family of parallel lines, such as the rows, which holds every square exactly once.
  Lines(std::vector<std::vector<int>> through, int families);

  int count() const { return count_; }
  int families() const { return static_cast<int>(by_family_.size()); }
  std::size_t words() const { return words_; }
  std::span<const int> through(int square) const { return through_[square]; }

  // For each square, the line of this family through it.
  std::span<const int> of_family(int family) const { return by_family_[family]; }

  // The squares that a queen on this one leaves open.
  const u64* spared_by(int square) const { return &spared_[square * words_]; }

 private:
  std::vector<std::vector<int>> through_, by_family_;
  int count_ = 0;
  std::size_t words_;
  std::vector<u64> spared_;
};

}  // namespace queenly::variants
