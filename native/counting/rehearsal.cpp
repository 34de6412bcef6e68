#include "counting/rehearsal.h"

#include <chrono>

#include "counting/descent.h"

namespace queenly::counting {
namespace {

constexpr int kMostSlicedGroups = 320;  // Enough to fill a few tiles.

// They take two bytes, as most real weights of a long count do.
void make_up_weights(const Colour::Meeting& meeting, Method method, const Kernel& kernel,
                     Weights& weights) {
  Tally tally;
  tally.shape(meeting.walked_groups, meeting.sliced_groups);
  for (std::size_t i = 0; i < tally.rows * tally.stride; i++) tally.cells[i] = u16(i % 509);
  weights.shape(tally.rows, tally.columns, method);
  std::vector<u16> factors(weights.stride);
  std::fill_n(factors.begin(), tally.columns, u16{1});
  const std::array<const Tally*, 1> tallies{&tally};
  for (std::size_t row = 0; row < tally.rows; row++)
    kernel.weigh_row(tallies, factors.data(), row, weights);
}

}  // namespace

Rehearsal rehearse(Colour& colour, Colour::Meeting meeting, std::span<const Half> even_rows,
                   const Kernel& kernel, Workspace& workspace, const Stop& stop) {
  if (even_rows.empty() || !meeting.walked_groups || !meeting.sliced_groups) return {};
  meeting.sliced_groups = std::min(meeting.sliced_groups, kMostSlicedGroups);
  std::vector<const Weights*> weights;
  while (weights.size() < even_rows.size()) {
    stop.poll();
    Weights* const table = workspace.weights.borrow();
    make_up_weights(meeting, colour.plan().method, kernel, *table);
    weights.push_back(table);
  }
  colour.meet(meeting, workspace, stop);
  Descent descent(colour, meeting, even_rows, workspace, stop);
  std::vector<u64> counts(even_rows.size());
  const int column = colour.middle_column();
  const auto start = std::chrono::steady_clock::now();
  descent.probe({column, column + 1}, weights, counts, stop);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  u64 checksum = 0;
  for (u64 count : counts) checksum = 31 * checksum + count;
  return {seconds.count(), checksum};
}

}  // namespace queenly::counting
