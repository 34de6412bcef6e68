// A board as the counter sees it, and its four classes of squares. See docs/counting.md.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace queenly::counting {

static_assert(std::endian::native == std::endian::little, "slicing reads words as bytes");

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

// A set of the even, or of the odd, rows or columns: bit i is line 2i, or line 2i + 1.
using Half = u32;

constexpr int kMaxSize = 32;
constexpr int kMaxHalf = kMaxSize / 2;

constexpr Half half_of(u32 lines, int parity) {
  Half half = lines >> parity & 0x55555555;
  half = (half | half >> 1) & 0x33333333;
  half = (half | half >> 2) & 0x0f0f0f0f;
  half = (half | half >> 4) & 0x00ff00ff;
  return (half | half >> 8) & 0xffff;
}

// The lines of a half of this width, in the opposite order.
constexpr Half reversed(int width, Half half) {
  half = (half & 0x5555) << 1 | (half >> 1 & 0x5555);
  half = (half & 0x3333) << 2 | (half >> 2 & 0x3333);
  half = (half & 0x0f0f) << 4 | (half >> 4 & 0x0f0f);
  half = (half & 0x00ff) << 8 | half >> 8;
  return half >> (kMaxHalf - width);
}

inline void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

constexpr std::size_t round_up(std::size_t number, std::size_t step) {
  return (number + step - 1) / step * step;
}

// The rows and the columns that still need a queen, and the squares that may take one.
struct Puzzle {
  int size;
  u32 rows, columns;
  std::array<u32, kMaxSize> allowed;
};

// One row of a class. The diagonals of a colour are the bits of one word: `size` bits for those
// that rise, then `size` for those that fall. The row's square j is on bits rising + j and
// falling + j.
struct ClassRow {
  int index;  // Its place among the rows of its parity.
  Half allowed;
  int rising, falling;

  u64 diagonals(int column) const { return (u64{1} << rising | u64{1} << falling) << column; }
  Half open(u64 taken) const { return allowed & ~Half(taken >> rising | taken >> falling); }
};

// The squares whose rows have one parity and whose columns have one parity, on some of those rows.
// The most central rows come first: their queens attack the most, so they filter the best.
struct Class {
  int queens = 0;
  std::array<ClassRow, kMaxHalf> rows{};

  Class() = default;
  Class(const Puzzle& puzzle, int row_parity, int column_parity, Half half) {
    const int n = puzzle.size;
    for (int step = 0; step < n; step++) {
      const int row = n / 2 + (step % 2 ? -(step + 1) / 2 : step / 2);
      if (row % 2 != row_parity || !(half >> row / 2 & 1)) continue;
      rows[queens++] = {row / 2, half_of(puzzle.allowed[row] & puzzle.columns, column_parity),
                        (row + column_parity) / 2, n + (n - 1 - row + column_parity) / 2};
    }
  }

  Class first_rows(int count) const {
    Class shorter = *this;
    shorter.queens = count;
    return shorter;
  }

  Class after(int count) const {
    Class rest;
    for (int i = count; i < queens; i++) rest.rows[rest.queens++] = rows[i];
    return rest;
  }

  Half half() const {
    Half lines = 0;
    for (int i = 0; i < queens; i++) lines |= 1u << rows[i].index;
    return lines;
  }
};

}  // namespace queenly::counting
