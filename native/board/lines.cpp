#include "board/lines.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <unordered_map>
#include <vector>

namespace queenly {
namespace {

bool is_time_to_poll(std::size_t step) { return (step + 1) % (1 << 20) == 0; }

// Each queen makes a pair with every earlier queen on her line.
template <class Tally, class LineOf>
std::uint64_t count_pairs(Tally&& queens_on, std::size_t queens, Poll poll, LineOf line_of) {
  std::uint64_t pairs = 0;
  for (std::size_t i = 0; i < queens; i++) {
    if (is_time_to_poll(i)) poll();
    pairs += queens_on[line_of(i)]++;
  }
  return pairs;
}

template <class LineOf>
std::uint64_t pairs_on_lines(std::size_t lines, std::size_t queens, Poll poll, LineOf line_of) {
  if (lines <= 128) return count_pairs(std::array<std::uint8_t, 128>{}, queens, poll, line_of);
  // A few queens on a huge board must not cost a counter for every line.
  if (lines > 64 * queens + 1024) {
    return count_pairs(std::unordered_map<std::size_t, std::uint32_t>(), queens, poll, line_of);
  }
  return count_pairs(std::vector<std::uint32_t>(lines), queens, poll, line_of);
}

struct Queens {
  std::span<const std::int32_t> rows, columns;

  Step operator[](std::size_t i) const {
    return {rows.empty() ? static_cast<std::int32_t>(i) : rows[i], columns[i]};
  }

  std::size_t line(std::size_t i, std::int32_t size, const Straight& straight) const {
    const auto& [a, b, c, wraps] = straight;
    const std::int32_t number = a * (*this)[i].first + b * columns[i] + c;
    return wraps && number >= size ? number - size : number;
  }

  // Calls visit(i, j) for each queen j that is a step on from a queen i, while it returns true.
  template <class Visit>
  void for_each_pair(Step step, Poll poll, Visit visit) const {
    for (std::size_t i = 0, j = 0; j < columns.size(); j++) {
      if (is_time_to_poll(j)) poll();
      const Step before((*this)[j].first - step.first, columns[j] - step.second);
      while ((*this)[i] < before) i++;
      if ((*this)[i] == before && !visit(i, j)) return;
    }
  }
};

}  // namespace

std::uint64_t conflict_count(std::int32_t size, std::span<const std::int32_t> rows,
                             std::span<const std::int32_t> columns, Poll poll) {
  const std::size_t n = size, queens = columns.size();
  auto row = [&](std::size_t i) -> std::size_t { return rows.empty() ? i : rows[i]; };
  auto column = [&](std::size_t i) -> std::size_t { return columns[i]; };
  // Two squares share at most one line, so no pair is counted twice.
  return (rows.empty() ? 0 : pairs_on_lines(n, queens, poll, row)) +
         pairs_on_lines(n, queens, poll, column) +
         pairs_on_lines(2 * n, queens, poll, [&](std::size_t i) { return row(i) + column(i); }) +
         pairs_on_lines(2 * n, queens, poll, [&](std::size_t i) { return n + row(i) - column(i); });
}

std::uint64_t conflict_count(std::int32_t size, const Attacks& attacks,
                             std::span<const std::int32_t> rows,
                             std::span<const std::int32_t> columns, Poll poll) {
  const Queens queens{rows, columns};
  std::uint64_t pairs = 0;
  for (const Straight& straight : attacks.straights) {
    pairs += pairs_on_lines(2 * size, columns.size(), poll,
                            [&](std::size_t i) { return queens.line(i, size, straight); });
  }
  for (const Step& step : attacks.leaps) {
    queens.for_each_pair(step, poll, [&](std::size_t, std::size_t) { return pairs++, true; });
  }
  for (const Step& step : attacks.doubled) {
    queens.for_each_pair(step, poll, [&](std::size_t, std::size_t) { return pairs--, true; });
  }
  return pairs;
}

std::vector<Conflict> first_conflicts(std::int32_t size, const Attacks& attacks,
                                      std::span<const std::int32_t> rows,
                                      std::span<const std::int32_t> columns, std::size_t most,
                                      Poll poll) {
  const Queens queens{rows, columns};
  std::vector<Conflict> found;
  for (const Step& step : attacks.leaps) {
    const std::size_t enough = found.size() + most;
    queens.for_each_pair(step, poll, [&](std::size_t i, std::size_t j) {
      found.emplace_back(i, j);
      return found.size() < enough;
    });
  }
  for (const Straight& straight : attacks.straights) {
    auto line_of = [&](std::size_t i) { return queens.line(i, size, straight); };
    std::vector<bool> is_taken(2 * static_cast<std::size_t>(size));
    const std::size_t enough = found.size() + most;
    for (std::size_t i = 0; i < columns.size() && found.size() < enough; i++) {
      if (is_time_to_poll(i)) poll();
      // Each look back finds a pair, so there are at most `most` of them.
      for (std::size_t j = 0; is_taken[line_of(i)] && j < i && found.size() < enough; j++) {
        if (line_of(j) == line_of(i)) found.emplace_back(j, i);
      }
      is_taken[line_of(i)] = true;
    }
  }
  std::ranges::sort(found, {}, [](Conflict pair) { return Conflict(pair.second, pair.first); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  found.resize(std::min(most, found.size()));
  return found;
}

bool all_below(std::int32_t size, std::span<const std::int32_t> numbers) {
  return std::ranges::all_of(numbers, [&](std::int32_t x) { return 0 <= x && x < size; });
}

}  // namespace queenly
