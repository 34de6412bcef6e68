#include "counting/families.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

namespace queenly::counting {
namespace {

// Filtering and slicing a list costs about so many times as much as one class's walk over it.
constexpr double kSlicingCost = 1.4;

// Some rows that could be a prefix, and the classes that have them.
struct Choice {
  double survivors;  // As a multiple of what queens on the central row would leave.
  std::vector<std::size_t> classes;
};

// A queen attacks fewer squares, the further her row is from the centre.
std::map<Half, Choice> choices_of(std::span<const Class> classes, int depth, int size,
                                  int sliced_queens) {
  std::map<Half, Choice> choices;
  for (std::size_t i = 0; i < classes.size(); i++) {
    for (u32 places = 1; places < 1u << classes[i].queens; places += 2) {
      if (std::popcount(places) != depth) continue;
      Half rows = 0;
      double off_centre = 0;
      for (u32 rest = places; rest; rest &= rest - 1) {
        const int index = classes[i].rows[std::countr_zero(rest)].index;
        rows |= 1u << index;
        off_centre += std::pow((2 * index + 0.5) / size - 0.5, 2);
      }
      choices[rows].survivors = std::exp(6.4 * sliced_queens / size * off_centre);
      choices[rows].classes.push_back(i);
    }
  }
  return choices;
}

}  // namespace

// Each class starts alone on its best rows. Then the family that saves the most is formed, for as
// long as any saves something.
void choose_prefix_rows(std::span<Class> classes, int depth, int size, int sliced_queens) {
  const std::map<Half, Choice> choices = choices_of(classes, depth, size, sliced_queens);
  std::vector<Half> chosen(classes.size());
  std::vector<double> costs(classes.size(), std::numeric_limits<double>::infinity());
  auto offer = [&](Half rows, double cost) {
    for (std::size_t i : choices.at(rows).classes) {
      if (cost < costs[i]) costs[i] = cost, chosen[i] = rows;
    }
  };
  for (const auto& [rows, choice] : choices) offer(rows, choice.survivors * (1 + kSlicingCost));
  for (;;) {
    Half best = 0;
    double most_saved = 1e-6;
    for (const auto& [rows, choice] : choices) {
      double saved = -choice.survivors * kSlicingCost;
      for (std::size_t i : choice.classes) saved += std::max(0.0, costs[i] - choice.survivors);
      if (saved > most_saved) most_saved = saved, best = rows;
    }
    if (!best) break;
    offer(best, choices.at(best).survivors);
  }
  for (std::size_t i = 0; i < classes.size(); i++) {
    std::ranges::stable_partition(std::span(classes[i].rows).first(classes[i].queens),
                                  [&](const ClassRow& row) { return chosen[i] >> row.index & 1; });
  }
}

}  // namespace queenly::counting
