// Counting the pairs of queens that share a line.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace queenly {

// Called now and then by a long loop, which it may end by throwing.
using Poll = void (*)();

// The classic rules. Queen i stands on (rows[i], columns[i]); with no rows, on (i, columns[i]).
// Squares are distinct and on the board.
std::uint64_t conflict_count(std::int32_t size, std::span<const std::int32_t> rows,
                             std::span<const std::int32_t> columns, Poll poll);

// A square is on line a * row + b * column + c, and modulo the size if the fourth number is 1.
using Straight = std::array<std::int32_t, 4>;
using Step = std::pair<std::int32_t, std::int32_t>;  // So many rows down, and columns across.

struct Attacks {
  std::vector<Straight> straights;
  std::vector<Step> leaps;
  std::vector<Step> doubled;  // Squares that lie so far apart share two of the straight lines.
};

// The same under any rules, where the queens must be in row order.
std::uint64_t conflict_count(std::int32_t size, const Attacks& attacks,
                             std::span<const std::int32_t> rows,
                             std::span<const std::int32_t> columns, Poll poll);

// The indices of two queens, the earlier first.
using Conflict = std::pair<std::size_t, std::size_t>;

// At most `most` conflicts, in order of their later queen, with only a bit of memory for a line.
std::vector<Conflict> first_conflicts(std::int32_t size, const Attacks& attacks,
                                      std::span<const std::int32_t> rows,
                                      std::span<const std::int32_t> columns, std::size_t most,
                                      Poll poll);

// Whether every number is at least 0 and below `size`.
bool all_below(std::int32_t size, std::span<const std::int32_t> numbers);

}  // namespace queenly
