#include "search/general/local.h"

#include <algorithm>
#include <utility>

#include "search/random.h"

namespace queenly::general {
namespace {

constexpr std::int32_t kNobody = -1, kSeveral = -2;

// No queen is moved until this many tries in a row have found no safe square.
constexpr std::uint64_t kTriesBeforeMoving = 32;

// The search gives up when a new queen has taken this many tries for each row of the board.
constexpr std::uint64_t kTriesForEachRow = 400, kMostTries = 20'000'000;

// Queens that never attack each other, each known by her row.
class Placement {
 public:
  Placement(int size, const std::vector<Straight>& straights, const std::vector<Step>& leaps,
            Pulse& pulse)
      : columns(size, size), size_(size), straights_(straights), leaps_(leaps) {
    while (holders_.size() < straights.size()) {
      pulse.spend(size);
      holders_.emplace_back(2 * size, kNobody);
    }
  }

  void put(int row, int column) {
    columns[row] = column;
    for (std::size_t k = 0; k < straights_.size(); k++) holders_[k][line(k, row, column)] = row;
  }

  // Returns the column that she leaves.
  int lift(int row) {
    const int column = std::exchange(columns[row], size_);
    for (std::size_t k = 0; k < straights_.size(); k++) holders_[k][line(k, row, column)] = kNobody;
    return column;
  }

  // The row of the one queen that attacks a square, or kNobody, or kSeveral.
  int attacker(int row, int column) const {
    int found = kNobody;
    const auto note = [&](int other) {
      if (other != kNobody && other != found) found = found == kNobody ? other : kSeveral;
    };
    for (std::size_t k = 0; k < straights_.size(); k++) note(holders_[k][line(k, row, column)]);
    for (const auto& [down, across] : leaps_) {
      for (const int sign : {1, -1}) {
        const int r = row + sign * down, c = column + sign * across;
        if (r >= 0 && std::max(r, c) < size_ && columns[r] == c) note(r);
      }
    }
    return found;
  }

  Numbers columns;

 private:
  int line(std::size_t k, int row, int column) const {
    const auto& [a, b, c, wraps] = straights_[k];
    const int number = a * row + b * column + c;
    return wraps && number >= size_ ? number - size_ : number;
  }

  const int size_;
  const std::vector<Straight>& straights_;
  const std::vector<Step>& leaps_;
  std::vector<Numbers> holders_;
};

bool contains(const Squares& squares, int row, int column) {
  if (squares.rows.empty()) return row < std::ssize(squares) && squares.columns[row] == column;
  const auto [first, last] = std::equal_range(squares.rows.begin(), squares.rows.end(), row);
  return std::ranges::binary_search(
      squares.columns.subspan(first - squares.rows.begin(), last - first), column);
}

}  // namespace

Numbers place_by_local_search(int size, const std::vector<Straight>& straights,
                              const std::vector<Step>& leaps, Squares given, Squares blocked,
                              int more_queens, std::uint64_t seed, std::uint64_t& moves,
                              Pulse& pulse) {
  Placement placement(size, straights, leaps, pulse);
  std::vector<bool> is_given(size), has_given(size);
  for (std::size_t i = 0; i < given.size(); i++) {
    placement.put(given.row(i), given.columns[i]);
    is_given[given.row(i)] = has_given[given.columns[i]] = true;
  }
  // The rows and columns that have no given queen. The first `free` of each have no queen at all.
  Numbers rows, columns;
  for (int line = 0; line < size; line++) {
    pulse.spend(2);
    if (!is_given[line]) rows.push_back(line);
    if (!has_given[line]) columns.push_back(line);
  }
  Numbers row_place(size), column_place(size);
  for (int i = 0; i < std::ssize(rows); i++) row_place[rows[i]] = column_place[columns[i]] = i;
  const auto swap_to = [](Numbers& lines, Numbers& places, int line, std::size_t place) {
    std::swap(lines[places[line]], lines[place]);
    std::swap(places[lines[places[line]]], places[line]);
  };

  Random random(seed);
  std::size_t free = rows.size();
  const std::uint64_t patience = std::min(kTriesForEachRow * size, kMostTries);
  for (std::uint64_t tries = 0; more_queens > 0; tries++) {
    if (tries > patience) return {};
    pulse.spend(32);
    const bool may_move = tries > kTriesBeforeMoving;
    const std::size_t way = may_move ? random.below(3) : 0;
    const int row = rows[random.below(way == 1 ? rows.size() : free)];
    const int column = columns[random.below(way == 2 ? rows.size() : free)];
    const int attacker = placement.attacker(row, column);
    if (attacker == kSeveral || (attacker != kNobody && (!may_move || is_given[attacker])))
      continue;
    if (contains(blocked, row, column)) continue;
    if (attacker == kNobody) {
      more_queens--;
      tries = 0;
    } else {
      swap_to(columns, column_place, placement.lift(attacker), free);
      swap_to(rows, row_place, attacker, free++);
    }
    placement.put(row, column);
    swap_to(rows, row_place, row, --free);
    swap_to(columns, column_place, column, free);
    moves++;
  }
  return std::move(placement.columns);
}

}  // namespace queenly::general
