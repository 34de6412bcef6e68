#include "search/construction.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace queenly {
namespace {

constexpr std::int32_t kFilled = -1;

// The rows and the columns that still have no queen.
struct Gaps {
  Numbers rows, columns;
};

Numbers copy_of(const Numbers& numbers, Pulse& pulse) {
  Numbers copy;
  copy.reserve(numbers.size());
  for (const std::int32_t number : numbers) {
    pulse.spend(1);
    copy.push_back(number);
  }
  return copy;
}

Numbers shuffled(const Numbers& numbers, Random& random, Pulse& pulse) {
  Numbers result = copy_of(numbers, pulse);
  std::array<std::size_t, 256> partners;
  for (std::size_t first = 0; first < result.size(); first += partners.size()) {
    const std::size_t count = std::min(partners.size(), result.size() - first);
    pulse.spend(4 * count);
    // With nothing else in their loop, many swaps wait for memory at once.
    for (std::size_t i = 0; i < count; i++) partners[i] = random.below(first + i + 1);
    for (std::size_t i = 0; i < count; i++) std::swap(result[first + i], result[partners[i]]);
  }
  return result;
}

void drop_filled_lines(const Position& position, Gaps& gaps, Pulse& pulse) {
  if (position.placements == 0) return;
  pulse.spend(4 * std::ssize(gaps.rows));
  Bits taken(position.size);
  std::erase_if(gaps.rows, [&](std::int32_t row) {
    const bool is_filled = position.columns[row] != Position::kNoQueen;
    if (is_filled) taken.flip(position.columns[row]);
    return is_filled;
  });
  std::erase_if(gaps.columns, [&](std::int32_t column) { return taken[column]; });
}

// Random pairs would hardly ever hit the few squares of a scarce line, so those are filled first.
void fill_scarce_lines(Position& position, Gaps& gaps, Random& random, Pulse& pulse) {
  for (const std::int32_t line : position.scarce_lines(pulse)) {
    const bool is_row = line < position.size;
    Numbers &own = is_row ? gaps.rows : gaps.columns, &crossing = is_row ? gaps.columns : gaps.rows;
    pulse.spend(4 * std::ssize(own));
    const auto gap = std::ranges::find(own, line % position.size);
    if (gap == own.end()) continue;
    const std::size_t start = random.below(crossing.size());
    for (std::size_t step = 0; step < crossing.size(); step++) {
      const auto other = crossing.begin() + (start + step) % crossing.size();
      const std::int32_t row = is_row ? *gap : *other, column = is_row ? *other : *gap;
      if (!position.is_open(row, column)) continue;
      position.place(row, column);
      own.erase(gap);
      crossing.erase(other);
      break;
    }
  }
}

// Puts a queen where gap row i meets gap column i, for each i where she fits.
void fill_paired_gaps(Position& position, Gaps& gaps, Pulse& pulse) {
  std::array<std::size_t, 256> hopeful;
  std::size_t left = 0;
  for (std::size_t first = 0; first < gaps.rows.size(); first += hopeful.size()) {
    const std::size_t end = std::min(first + hopeful.size(), gaps.rows.size());
    pulse.spend(end - first);
    // A first look with no branches lets the cache misses overlap.
    std::size_t count = 0;
    for (std::size_t i = first; i < end; i++) {
      hopeful[count] = i;
      count += !position.is_attacked(gaps.rows[i], gaps.columns[i]);
    }
    for (const std::size_t i : std::span(hopeful).first(count)) {
      if (!position.is_open(gaps.rows[i], gaps.columns[i])) continue;
      position.place(gaps.rows[i], std::exchange(gaps.columns[i], kFilled));
    }
    for (std::size_t i = first; i < end; i++) {
      const std::int32_t column = gaps.columns[left] = gaps.columns[i];
      gaps.rows[left] = gaps.rows[i];
      left += column != kFilled;
    }
  }
  gaps.rows.resize(left);
  gaps.columns.resize(left);
}

// Pairs the rows with the columns at random and keeps the queens that fit, round after round.
void fill_greedily(Position& position, Gaps& gaps, Random& random, Pulse& pulse) {
  for (int idle_rounds = 0; idle_rounds < 8 && !gaps.rows.empty();) {
    const std::size_t before = gaps.rows.size();
    fill_paired_gaps(position, gaps, pulse);
    idle_rounds = gaps.rows.size() == before ? idle_rounds + 1 : 0;
    // The columns are still in random order, so this makes new pairs as well as a shuffle would,
    // without its cache misses.
    Numbers& columns = gaps.columns;
    std::rotate(columns.begin(), columns.begin() + random.below(columns.size()), columns.end());
  }
}

// Slides a random queen to an empty row or column where she is safe, which leaves another line
// empty, until an empty row and an empty column cross on an open square. No two queens ever
// attack each other, so one bit a diagonal is enough.
void fill_by_sliding(Position& position, Gaps& gaps, Random& random, Pulse& pulse) {
  const Numbers& movable = position.free_rows;
  // Small boards are soon handed to the complete search; large ones have little else to hope for.
  const std::int64_t scale = std::min<std::int64_t>(std::ssize(movable), 320);
  const std::int64_t patience = 1000 + scale * scale * scale / 2;
  for (std::int64_t tries = 0; tries < patience && !gaps.rows.empty(); tries++) {
    pulse.spend(4);
    std::int32_t& row = gaps.rows[random.below(gaps.rows.size())];
    std::int32_t& column = gaps.columns[random.below(gaps.columns.size())];
    if (position.is_open(row, column)) {
      position.place(row, column);
      row = gaps.rows.back();
      column = gaps.columns.back();
      gaps.rows.pop_back();
      gaps.columns.pop_back();
      tries = 0;
      continue;
    }
    const std::int32_t her_row = movable[random.below(movable.size())];
    const std::int32_t her_column = position.columns[her_row];
    if (her_column == Position::kNoQueen) continue;
    if (position.is_open(row, her_column)) {
      position.take_back(her_row);
      position.place(std::exchange(row, her_row), her_column);
    } else if (position.is_open(her_row, column)) {
      position.take_back(her_row);
      position.place(her_row, std::exchange(column, her_column));
    }
  }
}

}  // namespace

Numbers linear_form(std::int32_t size, std::int32_t slope, std::int32_t start, Pulse& pulse) {
  Numbers columns;
  columns.reserve(size);
  for (std::int32_t column = start; std::ssize(columns) < size; pulse.spend(1)) {
    columns.push_back(column);
    column += column < size - slope ? slope : slope - size;
  }
  return columns;
}

Numbers closed_form(std::int32_t size, Pulse& pulse) {
  Numbers columns;
  columns.reserve(size);
  const auto staircase = [&](std::int32_t first, std::int32_t end) {
    for (std::int32_t column = first; column < end; column += 2) {
      pulse.spend(1);
      columns.push_back(column);
    }
  };
  // Two staircases of knight's moves. For two sizes in six they would share a diagonal, unless a
  // few queens change places.
  if (size % 6 == 2) {
    staircase(1, size);
    columns.insert(columns.end(), {2, 0});
    staircase(6, size);
    columns.push_back(4);
  } else if (size % 6 == 3) {
    staircase(3, size);
    columns.push_back(1);
    staircase(4, size);
    columns.insert(columns.end(), {0, 2});
  } else {
    staircase(1, size);
    staircase(0, size);
  }
  return columns;
}

bool fill_by_local_search(Position& position, Random& random, Pulse& pulse) {
  Gaps gaps{copy_of(position.free_rows, pulse), shuffled(position.free_columns, random, pulse)};
  drop_filled_lines(position, gaps, pulse);
  fill_scarce_lines(position, gaps, random, pulse);
  fill_greedily(position, gaps, random, pulse);
  fill_by_sliding(position, gaps, random, pulse);
  if (gaps.rows.empty()) return true;
  for (const std::int32_t row : position.free_rows) {
    pulse.spend(1);
    if (position.columns[row] != Position::kNoQueen) position.take_back(row);
  }
  return false;
}

}  // namespace queenly
