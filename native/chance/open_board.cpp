#include "chance/open_board.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace queenly::chance {

namespace {

using Reals = std::vector<double>;

// Where a board leaves no slack, weights grow with every round, until heavy queens never move and
// climbs agree far less. Six rounds did best on pigeonholes, and as well as any on random boards.
constexpr int kRounds = 6;

}  // namespace

OpenBoard::OpenBoard(std::int32_t board_size, SquareList queens, SquareList blocked)
    : size(board_size),
      given_columns(size, -1),
      sums(2 * size, kFree),
      differences(2 * size, kFree),
      row_weights(size, 1),
      column_weights(size, 1) {
  queens.for_each([&](std::int32_t row, std::int32_t column) {
    given_columns[row] = column;
    sums[sum(row, column)] = differences[difference(row, column)] = column_weights[column] = 0;
  });
  for (std::int32_t line = 0; line < size; line++) {
    if (given_columns[line] < 0) free_rows.push_back(line);
    if (column_weights[line]) free_columns.push_back(line);
  }
  if (blocked.columns.empty()) return;
  blocked_.resize(size);
  std::vector<std::int64_t> in_row(size), in_column(size);
  blocked.for_each([&](std::int32_t row, std::int32_t column) {
    if (given_columns[row] >= 0 || !column_weights[column]) return;
    blocked_[row].resize(size);
    blocked_[row][column] = true;
    most_blocked_in_a_line_ =
        std::max({most_blocked_in_a_line_, ++in_row[row], ++in_column[column]});
  });
}

bool OpenBoard::is_roomy() const {
  const std::int64_t free = std::ssize(free_rows), given = size - free;
  return 8 * (2 * given + most_blocked_in_a_line_) <= free;
}

// Sinkhorn's scaling, with diagonals. A square's chance of a queen is taken to be the product of
// the weights of its four lines. Those add up to 1 along a row or a column, and along a diagonal to
// 1 less its own weight, which is its chance of staying empty.
void OpenBoard::balance(const Stop& stop) {
  Reals by_column(size, 1), by_sum(sums.size(), 1), by_difference(sums.size(), 1);
  const auto visit_open = [&](auto visit) {
    for (const std::int32_t row : free_rows) {
      stop.poll();
      for (const std::int32_t column : free_columns) {
        const std::int32_t s = sum(row, column), d = difference(row, column);
        if (sums[s] && differences[d] && !is_blocked(row, column)) visit(row, column, s, d);
      }
    }
  };
  const auto rescale = [&](Reals& weights, double slack, auto line_of) {
    Reals loads(weights.size());
    visit_open([&](std::int32_t row, std::int32_t column, std::int32_t s, std::int32_t d) {
      loads[line_of(row, column)] +=
          row_weights[row] * by_column[column] * by_sum[s] * by_difference[d];
    });
    for (std::size_t line = 0; line < weights.size(); line++) {
      if (loads[line] > 0) weights[line] = 1 / (slack + loads[line] / weights[line]);
    }
  };

  const double squares = static_cast<double>(free_rows.size()) * std::ssize(free_rows);
  double open = 0;
  visit_open([&](auto...) { open++; });
  if (open == 0) return;
  open_share = open / squares;

  for (int round = 0; round < kRounds; round++) {
    rescale(row_weights, 0, [](auto row, auto) { return row; });
    rescale(by_column, 0, [](auto, auto column) { return column; });
    rescale(by_sum, 1, [&](auto row, auto column) { return sum(row, column); });
    rescale(by_difference, 1, [&](auto row, auto column) { return difference(row, column); });
  }

  double heaviest = 0;
  for (const std::int32_t column : free_columns) heaviest = std::max(heaviest, by_column[column]);
  for (const std::int32_t column : free_columns) {
    const double weight = std::ceil(by_column[column] / heaviest * kHeaviest);
    column_weights[column] = static_cast<std::uint16_t>(weight);
  }
  is_weighted = true;
}

}  // namespace queenly::chance
