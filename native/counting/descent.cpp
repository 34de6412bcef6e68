#include "counting/descent.h"

#include <numeric>

#include "counting/families.h"

namespace queenly::counting {

Descent::Descent(Colour& colour, const Colour::Meeting& meeting, std::span<const Half> even_rows,
                 Workspace& workspace, const Stop& stop)
    : colour_(colour),
      plan_(colour.plan_),
      meeting_(meeting),
      workspace_(workspace),
      order_(even_rows.size()) {
  colour.prepare(even_rows, workspace, stop);
  std::vector<Class> given;
  for (Half rows : even_rows) given.push_back(colour.walked_class(rows));
  if (plan_.shares_rows && plan_.depth > 1)
    choose_prefix_rows(given, plan_.depth, colour.puzzle_.size, std::popcount(meeting.odd_rows));
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  std::ranges::stable_sort(order_, [&](std::size_t one, std::size_t other) {
    return std::ranges::lexicographical_compare(given[one].rows, given[other].rows, {},
                                                &ClassRow::index, &ClassRow::index);
  });
  for (std::size_t place : order_) {
    whole_classes_.push_back(given[place]);
    lists_.push_back(colour.kept(even_rows[place]).list.get());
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
    if (lists_[i] && (is_whole || plan_.depth > 0)) {
      walked_.push_back({lists_[i], lists_[i]->before_step[steps.first], nullptr});
      continue;
    }
    const Half rows = squares.after(plan_.depth).half();
    if (!tails_.contains(rows)) tails_.emplace(rows, colour_.tails_of(squares, stop));
    walked_.push_back({nullptr, 0, &tails_.at(rows)});
  }
  descend(families(0, classes_.size(), 0), 0, {}, visit, stop);
}

std::vector<Descent::Family> Descent::families(std::size_t first, std::size_t end,
                                               int depth) const {
  const int shared_rows = std::min(depth + 1, plan_.depth);
  std::vector<Family> found;
  for (std::size_t next = first; first < end; first = next) {
    const Class rows = classes_[first].first_rows(shared_rows);
    Half tested_rows = 0;
    while (next < end && classes_[next].first_rows(shared_rows).half() == rows.half())
      tested_rows |= classes_[next++].after(plan_.depth).half();
    found.push_back({first, next, rows, colour_.walked_class(tested_rows), {}});
    if (shared_rows < plan_.depth) found.back().subfamilies = families(first, next, depth + 1);
  }
  return found;
}

// So many queens are placed. All but the last of a prefix narrow the list here, one by one.
void Descent::descend(std::span<const Family> families, int depth, const Placement& placed,
                      const Visit& visit, const Stop& stop) {
  stop.poll();
  if (depth > plan_.root) {
    workspace_.joiner->narrow(list_at(depth - 1), placed.diagonals, plan_.method, list_at(depth));
  } else if (depth == plan_.root && depth > 0) {
    Class open = colour_.sliced_class(meeting_.odd_rows);
    for (ClassRow& row : open.rows) row.allowed = row.open(placed.diagonals);
    list_at(depth).fill(open, colour_.design_.sliced, meeting_.sliced_groups, meeting_.part,
                        plan_.method, stop);
  }
  for (const Family& family : families) {
    if (family.subfamilies.empty()) {
      join(family, depth, placed, visit, stop);
      continue;
    }
    for_each_placement(family.rows, depth, placed, stop, [&](const Placement& longer) {
      descend(family.subfamilies, depth + 1, longer, visit, stop);
    });
  }
}

void Descent::join(const Family& family, int depth, const Placement& placed, const Visit& visit,
                   const Stop& stop) {
  prefixes_.clear();
  for_each_placement(family.rows, depth, placed, stop,
                     [&](const Placement& prefix) { prefixes_.push_back(prefix); });
  const auto walked = std::span(walked_).subspan(family.first, family.end - family.first);
  visit({plan_.method, plan_.tail == kLongTail, list_at(depth), prefixes_, walked,
         colour_.tail_sets_, meeting_.walked_groups, family.tested_rows},
        family.first);
  for (Walked& each : walked) each.first_prefix += prefixes_.size();
}

SlicedList& Descent::list_at(int depth) {
  return depth ? workspace_.narrowed[depth] : workspace_.met[int(colour_.design_.role)];
}

}  // namespace queenly::counting
