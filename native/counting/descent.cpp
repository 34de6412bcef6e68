#include "counting/descent.h"

#include <numeric>

namespace queenly::counting {

Descent::Descent(Colour& colour, const Colour::Meeting& meeting, std::span<const Half> even_rows,
                 Workspace& workspace, const Stop& stop)
    : colour_(colour),
      plan_(colour.plan_),
      meeting_(meeting),
      workspace_(workspace),
      order_(even_rows.size()) {
  colour.prepare(even_rows, workspace, stop);
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  std::ranges::stable_sort(order_, [&](std::size_t one, std::size_t other) {
    return colour.comes_before(even_rows[one], even_rows[other]);
  });
  for (std::size_t given : order_) {
    whole_classes_.push_back(colour.walked_class(even_rows[given]));
    lists_.push_back(colour.kept(even_rows[given]).list.get());
  }
}

void Descent::tally(std::span<Tally* const> tallies, const Stop& stop) {
  const std::vector<Tally*> tables = sorted(tallies);
  auto visit = [&](const Join& join, std::size_t first) {
    workspace_.joiner->tally(join, std::span(tables).subspan(first, join.walked.size()), stop);
  };
  for_each_join({}, visit, stop);
}

void Descent::probe(Steps steps, std::span<const Weights* const> weights, std::span<u64> counts,
                    const Stop& stop) {
  const std::vector<const Weights*> tables = sorted(weights);
  std::vector<u64> sums(tables.size());
  auto visit = [&](const Join& join, std::size_t first) {
    workspace_.joiner->probe(join, std::span(tables).subspan(first, join.walked.size()),
                             std::span(sums).subspan(first, join.walked.size()), stop);
  };
  for_each_join(steps, visit, stop);
  for (std::size_t i = 0; i < sums.size(); i++) add_checked(counts[order_[i]], sums[i]);
}

// Visits joins that, together, pair every walked placement of these steps with every sliced one.
void Descent::for_each_join(Steps steps, const Visit& visit, const Stop& stop) {
  if (whole_classes_.empty() || !meeting_.walked_groups || !meeting_.sliced_groups) return;
  if (whole_classes_[0].queens == 0 && steps.first > 0) return;
  const bool is_whole = steps.first == 0 && steps.end == kStepsOfAJoin;
  if (plan_.depth == 0) tails_.clear();  // They hold the first queen, and so depend on the steps.
  classes_ = whole_classes_;
  walked_.clear();
  for (std::size_t i = 0; i < classes_.size(); i++) {
    Class& squares = classes_[i];
    squares.rows[0].allowed &= (1u << steps.end) - (1u << steps.first);
    // With no head, a list's prefixes are not in the order of their first queens.
    if (lists_[i] && (is_whole || plan_.head > 0)) {
      walked_.push_back({lists_[i], lists_[i]->before_step[steps.first], nullptr});
      continue;
    }
    const Half rows = squares.after(plan_.depth).half();
    if (!tails_.contains(rows)) tails_.emplace(rows, colour_.tails_of(squares, stop));
    walked_.push_back({nullptr, 0, &tails_.at(rows)});
  }
  descend(0, classes_.size(), 0, {}, visit, stop);
}

void Descent::descend(std::size_t first, std::size_t end, int depth, const Placement& head,
                      const Visit& visit, const Stop& stop) {
  stop.poll();
  if (depth > plan_.root) {
    workspace_.joiner->narrow(list_at(depth - 1), head.diagonals, plan_.method, list_at(depth));
  } else if (depth == plan_.root && depth > 0) {
    Class open = colour_.sliced_class(meeting_.odd_rows);
    for (Row& row : open.rows) row.allowed = row.open(head.diagonals);
    list_at(depth).fill(open, colour_.design_.sliced, meeting_.sliced_groups, meeting_.part, stop);
    list_at(depth).avoided = head.diagonals;
    workspace_.joiner->slice(list_at(depth));
  }
  const int shared_rows = depth < plan_.head ? depth + 1 : plan_.depth;
  for (std::size_t next = first; first < end; first = next) {
    const Class start = classes_[first].first_rows(shared_rows);
    while (next < end && classes_[next].first_rows(shared_rows).half() == start.half()) next++;
    if (depth == plan_.head) {
      join_family(first, next, head, visit, stop);
      continue;
    }
    for_each_placement(start, depth, head, stop, [&](const Placement& longer) {
      descend(first, next, depth + 1, longer, visit, stop);
    });
  }
}

void Descent::join_family(std::size_t first, std::size_t end, const Placement& head,
                          const Visit& visit, const Stop& stop) {
  prefixes_.clear();
  colour_.add_prefixes(classes_[first], head, prefixes_, stop);
  Half tested_rows = 0;
  for (std::size_t i = first; i < end; i++) tested_rows |= classes_[i].after(plan_.depth).half();
  const auto walked = std::span(walked_).subspan(first, end - first);
  visit({list_at(plan_.head),
         prefixes_,
         walked,
         std::ranges::all_of(walked, [](const Walked& each) { return each.list; }),
         {colour_.design_.walked, meeting_.walked_groups, colour_.tail_sets_},
         colour_.walked_class(tested_rows),
         tested_of(classes_[first].queens - plan_.depth)},
        first);
  for (Walked& each : walked) each.first_prefix += prefixes_.size();
}

SlicedList& Descent::list_at(int depth) {
  return depth ? workspace_.narrowed[depth] : workspace_.met[int(colour_.design_.role)];
}

}  // namespace queenly::counting
