// A count that is made in steps, so that it can be saved between them. The steps are defined in
// src/queenly/counting/division/parts.py.
#pragma once

#include <optional>
#include <vector>

#include "common/stop.h"
#include "counting/puzzle.h"

namespace queenly::counting {

// A probe has a step for each column of its first walked queen.
constexpr int kStepsOfAJoin = kMaxHalf;

struct Steps {
  int first = 0, end = kStepsOfAJoin;
};

// Some members with one odd half, at work on one thread. It keeps what later steps need again.
class Round {
 public:
  explicit Round(int steps) : steps_(steps) {}
  virtual ~Round() = default;

  // Each member's count in these steps. The first call may start anywhere, and each later one goes
  // on from there. A round that has thrown takes no more calls.
  std::vector<u64> count(Steps steps, const Stop& stop) {
    require(0 <= steps.first && steps.first < steps.end && steps.end <= steps_ &&
                steps.first == next_step_.value_or(steps.first),
            "the steps are out of order");
    next_step_ = steps_;
    std::vector<u64> counts = count_steps(steps, stop);
    next_step_ = steps.end;
    return counts;
  }
  std::vector<u64> count(const Stop& stop) { return count({0, steps_}, stop); }

 private:
  virtual std::vector<u64> count_steps(Steps steps, const Stop& stop) = 0;

  int steps_;
  std::optional<int> next_step_;
};

}  // namespace queenly::counting
