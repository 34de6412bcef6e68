// What a board leaves to chance: its free rows and columns, its open squares, and their weights.
#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "common/stop.h"

namespace queenly::chance {

using Numbers = std::vector<std::int32_t>;

// One for each line: all ones while it is free, else 0. A row's open squares then come from an AND
// of three arrays, which compilers turn into vector code.
using Masks = std::vector<std::uint16_t>;
constexpr std::uint16_t kFree = 0xffff;

// The weight of the heaviest column. A row of 2^18 such columns still adds up within 32 bits.
constexpr std::uint16_t kHeaviest = (1 << 14) - 1;

// With no rows, square i is in row i.
struct SquareList {
  std::span<const std::int32_t> rows, columns;

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::int32_t i = 0; i < std::ssize(columns); i++)
      visit(rows.empty() ? i : rows[i], columns[i]);
  }
};

class OpenBoard {
 public:
  // The queens must not attack each other. Every weight starts as 1.
  OpenBoard(std::int32_t board_size, SquareList queens, SquareList blocked);

  // Weighs rows and columns so that each is about as likely to stay empty as any other. Every
  // solution takes every row and column, so solutions stay equally heavy.
  void balance(const Stop& stop);

  // Whether the given queens, and the blocked squares of any one line, close at most an eighth of
  // every free line.
  bool is_roomy() const;

  std::int32_t sum(std::int32_t row, std::int32_t column) const { return row + column; }
  std::int32_t difference(std::int32_t row, std::int32_t column) const {
    return size - row + column;
  }
  double weight(std::int32_t row, std::int32_t column) const {
    return row_weights[row] * column_weights[column];
  }
  bool has_blocked(std::int32_t row) const { return !blocked_.empty() && !blocked_[row].empty(); }
  bool is_blocked(std::int32_t row, std::int32_t column) const {
    return has_blocked(row) && blocked_[row][column];
  }

  std::int32_t size;
  Numbers given_columns;  // Of each row's queen. A free row's entry has no meaning.
  Numbers free_rows, free_columns;
  Masks sums, differences;
  std::vector<double> row_weights;
  Masks column_weights;  // 0 for a column with a given queen.
  bool is_weighted = false;
  double open_share = 1;  // Of the squares where free rows and columns cross, once balanced.

 private:
  std::vector<std::vector<bool>> blocked_;
  std::int64_t most_blocked_in_a_line_ = 0;
};

}  // namespace queenly::chance
