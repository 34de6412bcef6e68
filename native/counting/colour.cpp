#include "counting/colour.h"

namespace queenly::counting {
namespace {

// The sum, over pairs of these lines, of their distance squared.
long long spread(Half even, Half odd) {
  long long count = 0, sum = 0, squares = 0;
  for (int parity : {0, 1}) {
    for (Half rest = parity ? odd : even; rest; rest &= rest - 1) {
      const int line = 2 * std::countr_zero(rest) + parity;
      count++, sum += line, squares += line * line;
    }
  }
  return count * squares - sum * sum;
}

// The subsets of so many lines that could be the most spread out: some from each end.
std::vector<Half> outermost(Half lines, int count) {
  std::vector<Half> choices;
  for (int low = 0; low <= count; low++) {
    Half rest = lines;
    for (int i = 0; i < low; i++) rest &= rest - 1;
    for (int i = low; i < count; i++) rest ^= std::bit_floor(rest);
    choices.push_back(lines ^ rest);
  }
  return choices;
}

}  // namespace

Colour::Colour(const Puzzle& puzzle, const Kernel& kernel, Design design,
               const Allowance& allowance, ListRoom& list_room)
    : puzzle_(puzzle), kernel_(kernel), design_(std::move(design)), list_room_(list_room) {
  const Class walked = walked_class(design_.even_rows), sliced = sliced_class(design_.odd_rows);
  const Half walked_columns = half_of(puzzle.columns, design_.colour);
  const Half sliced_columns = half_of(puzzle.columns, 1 - design_.colour);
  const Side walked_side{walked, std::popcount(walked_columns), design_.walked.size()};
  const Side sliced_side{sliced, std::popcount(sliced_columns), design_.sliced.size()};
  plan_ = usual_plan(puzzle, kernel.lanes, design_.role, walked_side, sliced_side, allowance);
  tail_sets_ = TailSets(walked_columns, design_.walked, std::min(plan_.tail, kShortTail));
  list_bytes_ = 1 + static_cast<long long>(walked_side.placements(puzzle.size) * (1 + kLongTail) *
                                           sizeof(u16));

  // Spread is convex in each line, so it is greatest when each half keeps to its two ends.
  for (Half one : outermost(walked_columns, walked.queens)) {
    for (Half other : outermost(sliced_columns, sliced.queens)) {
      widest_ =
          std::max(widest_, design_.colour == kWhite ? spread(one, other) : spread(other, one));
    }
  }
}

// For any two queens, Δ(row + column)² + Δ(row − column)² = 2 Δrow² + 2 Δcolumn². Diagonals of
// one colour are two apart, so over all pairs of q queens each term on the left adds up to at
// least q² (q² − 1) / 3.
bool Colour::has_room(Half even_rows, Half odd_rows) const {
  const long long q = std::popcount(even_rows) + std::popcount(odd_rows);
  return 3 * (spread(even_rows, odd_rows) + widest_) >= q * q * (q * q - 1);
}

int Colour::middle_column() const {
  Half columns = half_of(puzzle_.columns, design_.colour);
  for (int left = std::popcount(columns) / 2; left; left--) columns &= columns - 1;
  return std::countr_zero(columns) % kMaxHalf;
}

bool Colour::is_same_family(Half even_rows, Half others) const {
  return walked_class(even_rows).first_rows(plan_.depth).half() ==
         walked_class(others).first_rows(plan_.depth).half();
}

void Colour::meet(const Meeting& meeting, Workspace& workspace, const Stop& stop) const {
  if (plan_.root) return;
  workspace.met[int(design_.role)].fill(sliced_class(meeting.odd_rows), design_.sliced,
                                        meeting.sliced_groups, meeting.part, plan_.method, stop);
}

void Colour::prepare(std::span<const Half> even_rows, Workspace& workspace, const Stop& stop) {
  for (bool waits : {false, true}) {
    for (Half rows : even_rows) {
      Kept& member = kept(rows);
      if (member.is_settled) continue;
      std::unique_lock lock(member.building, std::try_to_lock);
      if (!lock && waits) lock.lock();
      if (!lock || member.is_settled) continue;
      member.list = walked_list(rows, workspace, stop);
      member.is_settled = true;
    }
  }
}

Colour::Kept& Colour::kept(Half even_rows) {
  const std::lock_guard lock(finding_);
  return kept_[even_rows];
}

// Nothing, if there is no room, or if the prefix rows are not always the same. The margin is for a
// wrong guess, and for other threads.
std::unique_ptr<const WalkedList> Colour::walked_list(Half even_rows, Workspace& workspace,
                                                      const Stop& stop) {
  constexpr long long kMargin = 8, kLargest = 50'000'000;
  if (plan_.shares_rows || list_bytes_ > std::min(kLargest, list_room_ / kMargin)) return nullptr;
  const Class walked = walked_class(even_rows);
  const std::vector<Placement> prefixes = placements(walked.first_rows(plan_.depth), stop);
  auto list = std::make_unique<WalkedList>();
  for (int column = 0; column < kMaxHalf; column++) {
    auto is_left = [&](const Placement& prefix) { return prefix.column(0) < column; };
    list->before_step[column] =
        u32(std::ranges::partition_point(prefixes, is_left) - prefixes.begin());
  }
  workspace.joiner->list(tails_of(walked, stop), prefixes, tail_sets_, plan_.method, *list, stop);
  list_room_ -=
      static_cast<long long>(list->stream.size() * sizeof(u16) + list->starts.size() * sizeof(u32));
  return list;
}

Tails Colour::tails_of(const Class& walked, const Stop& stop) const {
  return Tails(walked.after(plan_.depth), tail_sets_, kernel_.square_bytes, stop);
}

}  // namespace queenly::counting
