#include "search/general/problem.h"

#include <algorithm>
#include <utility>

#include "search/symmetry.h"

namespace queenly::general {
namespace {

// A batch that has a solution ends at this many numbers, or after this many more nodes.
constexpr std::size_t kNumbersInBatch = 1 << 14;
constexpr std::uint64_t kNodesInBatch = 1 << 14;

}  // namespace

Problem::Problem(Lines board_lines, std::span<const std::int32_t> given,
                 std::span<const std::int32_t> blocked, int more_queens)
    : lines_(std::move(board_lines)),
      given_(given.begin(), given.end()),
      queens_(more_queens),
      start_(lines_) {
  for (const int square : blocked) start_.close(lines_, square);
  for (const int square : given) start_.place(lines_, square);
}

void Problem::count(Tree& tree, std::uint64_t limit, std::uint64_t& so_far, Pulse& pulse) const {
  while (so_far < limit) {
    const Opening* last = tree.next(pulse);
    if (!last) break;
    so_far += std::min(last->total(), limit - so_far);
  }
}

std::vector<std::uint64_t> Problem::tally(Tree& tree, Pulse& pulse) const {
  std::vector<std::uint64_t> uses(lines_.size * lines_.size);
  while (const Opening* last = tree.next(pulse)) {
    std::uint64_t found = 0;
    last->for_each([&](int square) { uses[square]++, found++; });
    if (found == 0) continue;
    pulse.spend(found);
    for (const int square : tree.path()) uses[square] += found;
    for (const int square : given_) uses[square] += found;
  }
  return uses;
}

Numbers Problem::next_batch(Tree& tree, std::size_t enough, bool unique, bool transposed,
                            Pulse& pulse) const {
  const int size = lines_.size;
  Numbers batch, rows(size + 1);  // The last takes the rows that have no queen.
  while (batch.size() < kNumbersInBatch && batch.size() / size < enough && !tree.is_done()) {
    if (batch.empty()) tree.allow_nodes(kNodesInBatch);
    const Opening* last = tree.next(pulse);
    if (!last && !batch.empty()) break;
    if (!last || last->total() == 0) continue;
    Numbers columns = columns_with(tree.path());
    last->for_each([&](int square) {
      pulse.spend(4 * size);
      columns[square / size] = square % size;
      std::ranges::fill(rows, size);
      for (int row = 0; row < size; row++) rows[columns[row]] = row;
      if (!unique || is_first_of_class(columns, rows)) {
        const auto start = (transposed ? rows : columns).begin();
        batch.insert(batch.end(), start, start + size);
      }
      columns[square / size] = size;
    });
  }
  return batch;
}

Numbers Problem::any(std::uint64_t seed, std::uint64_t& nodes, Pulse& pulse) const {
  Random random(seed);
  const auto found = find_one(lines_, start_, queens_, random, nodes, pulse);
  return found ? columns_with(*found) : Numbers();
}

Numbers Problem::columns_with(const Numbers& queens) const {
  Numbers columns(lines_.size, lines_.size);
  for (const Numbers* some : {&given_, &queens}) {
    for (const int square : *some) columns[square / lines_.size] = square % lines_.size;
  }
  return columns;
}

}  // namespace queenly::general
