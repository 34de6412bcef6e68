#include "counting/necklaces.h"

#include <cmath>

#include "counting/descent.h"

namespace queenly::counting {
namespace {

using Bead = Beads::Bead;

int checked_width(int size, int light_queens) {
  require(2 <= size && size <= kMaxSize && size % 2 == 0, "necklaces need an even size in range");
  require(0 <= light_queens && 4 * light_queens <= size, "the light colour has too many queens");
  return size / 2;
}

Puzzle empty_board(int size) {
  const u32 lines = ~u32{0} >> (kMaxSize - size);
  Puzzle puzzle{size, lines, lines, {}};
  puzzle.allowed.fill(lines);
  return puzzle;
}

// Only cells whose colour has column 0 are computed, and a half of handedness 0 weighs nothing.
std::array<Cells, 2> cells_of(int width, int light_queens, bool weighted, Role role) {
  const Beads ys(width, light_queens);
  const Beads xs = ys.those([&](const Bead& bead) { return bead.handedness || !weighted; });
  auto has_first = [&](const Bead& bead) { return (bead.set & 1) == (role == Role::kTally); };
  const Cells x_is_even{xs.those(has_first), ys}, y_is_even{xs, ys.those(has_first)};
  return role == Role::kTally ? std::array{x_is_even, y_is_even} : std::array{y_is_even, x_is_even};
}

}  // namespace

// One odd half and some even halves, taken once round the circle. A turn's tallies are made when
// a probe first wants one of them, and each is given back after its last probe.
class Necklaces::Circle final : public Round {
 public:
  Circle(Necklaces& section, Half odd_half, std::span<const Half> even_halves, Part part)
      : Round(4 * section.width_ * kStepsOfAJoin),
        section_(section),
        width_(section.width_),
        size_(2 * width_),
        odd_half_(odd_half),
        even_halves_(even_halves.begin(), even_halves.end()),
        rank_(section.weighted_ ? necklace_rank(width_, odd_half) : 0),
        part_(part),
        loan_(section.workspaces_),
        workspace_(*loan_),
        gathered_(even_halves.size() * size_),
        is_tallied_(size_) {}

  // Takes the turn at which the middle number of members have a probe.
  Rehearsal rehearse(const Stop& stop) {
    find_probes(0);
    std::vector<int> turns;
    for (int by = 0; by < size_; by++) {
      if (!probed_[by].empty()) turns.push_back(by);
    }
    if (turns.empty()) return {};
    std::ranges::stable_sort(turns, {}, [&](int by) { return probed_[by].size(); });
    const int by = turns[turns.size() / 2];
    return counting::rehearse(section_.heavy_[kWhite], heavy_meeting(by, kWhite), heavy_rows(by),
                              section_.kernel_, workspace_, stop);
  }

 private:
  std::vector<u64> count_steps(Steps steps, const Stop& stop) override {
    if (probed_.empty()) find_probes(steps.first / (2 * kStepsOfAJoin));
    std::vector<u64> counts(even_halves_.size());
    for (int join = steps.first / kStepsOfAJoin; join * kStepsOfAJoin < steps.end; join++) {
      const int before = join * kStepsOfAJoin;
      const Steps own{std::max(steps.first - before, 0),
                      std::min(steps.end - before, kStepsOfAJoin)};
      if (!probed_[join / 2].empty()) probe(join / 2, join % 2, own, counts, stop);
    }
    return counts;
  }

  // A light turn's cells as the heavy colour meets them, as white and as black.
  struct Gathered {
    std::array<Tally*, 2> tables{};
    int uses = 0;
  };

  Half all() const { return (1u << width_) - 1; }
  Gathered& gathered(std::size_t member, int by) { return gathered_[member * size_ + by]; }
  bool is_light(std::size_t member, int by) const {
    return (by % 2 ? odd_half_ : even_halves_[member]) >> by / 2 & 1;
  }

  // An odd turn is seen upside down, which puts each half back on rows of its own parity.
  Half seen(Half half, int by) const { return by % 2 ? reversed(width_, half) : half; }
  Half odd_rows(int by) const { return seen(turned(width_, odd_half_, by / 2), by); }
  Half even_rows(std::size_t member, int by) const {
    return seen(turned(width_, even_halves_[member], (by + 1) / 2), by);
  }

  // The turns that a heavy one meets: the next light row, and the light rows just before it.
  std::vector<int> sources(std::size_t member, int by) const {
    int next = by;
    while (!is_light(member, next)) next = (next + 1) % size_;
    std::vector<int> found{next};
    for (int last = by; is_light(member, last = (last + size_ - 1) % size_);) found.push_back(last);
    return found;
  }

  // Finds who has a probe at each turn from this one on, and how often each tally will be used.
  void find_probes(int first_turn) {
    probed_.resize(size_);
    for (std::size_t member = 0; member < even_halves_.size(); member++) {
      for (int by = first_turn; by < size_; by++) {
        if (is_light(member, by) ||
            !section_.heavy_[kWhite].has_room(even_rows(member, by) ^ all(), odd_rows(by) ^ all()))
          continue;
        probed_[by].push_back(member);
        for (int source : sources(member, by)) gathered(member, source).uses++;
      }
    }
  }

  void tally(int by, const Stop& stop) {
    is_tallied_[by] = true;
    std::vector<std::size_t> members;
    std::vector<Half> rows;
    for (std::size_t member = 0; member < even_halves_.size(); member++) {
      if (!gathered(member, by).uses) continue;
      members.push_back(member);
      rows.push_back(even_rows(member, by));
    }
    std::array<std::vector<Tally*>, 2> tallies;
    for (int colour : {kWhite, kBlack}) {
      const Cells& cells = section_.light_cells_[colour];
      const Colour::Meeting meeting{odd_rows(by), cells.x.needed(rank_), cells.y.needed(rank_),
                                    part_};
      tallies[colour] =
          workspace_.empty_tallies(rows.size(), meeting.walked_groups, meeting.sliced_groups, stop);
      section_.light_[colour].meet(meeting, workspace_, stop);
      Descent(section_.light_[colour], meeting, rows, workspace_, stop)
          .tally(tallies[colour], stop);
    }
    std::array<std::array<Tally*, Gatherer::kWays>, 2> sums;
    for (auto& some : sums) {
      for (Tally*& table : some) table = workspace_.tallies.borrow();
    }
    for (std::size_t first = 0; first < members.size(); first += Gatherer::kWays) {
      const std::size_t count = std::min(Gatherer::kWays, members.size() - first);
      section_.gatherer_.gather(rank_,
                                {std::span(tallies[0]).subspan(first, count),
                                 std::span(tallies[1]).subspan(first, count)},
                                {std::span(sums[0]).first(count), std::span(sums[1]).first(count)},
                                stop);
      for (std::size_t i = 0; i < count; i++) {
        for (int colour : {kWhite, kBlack}) {
          Tally* const table = gathered(members[first + i], by).tables[colour] =
              workspace_.sums.borrow();
          section_.kernel_.transpose(*sums[colour][i], *table, stop);
        }
      }
    }
    workspace_.tallies.give_back_all();
  }

  void probe(int by, int colour, Steps steps, std::span<u64> counts, const Stop& stop) {
    const std::vector<std::size_t>& members = probed_[by];
    if (!probes_) start_probes(by, colour, stop);
    std::vector<u64> sums(members.size());
    probes_->probe(steps, weights_, sums, stop);
    for (std::size_t i = 0; i < members.size(); i++) add_checked(counts[members[i]], sums[i]);
    if (steps.end < kStepsOfAJoin) return;
    probes_.reset();
    workspace_.weights.give_back_all();
    if (colour == kBlack) give_back_tallies(by);
  }

  Colour::Meeting heavy_meeting(int by, int colour) const {
    const Cells& cells = section_.heavy_cells_[colour];
    return {odd_rows(by) ^ all(), cells.y.needed(rank_), cells.x.needed(rank_)};
  }

  std::vector<Half> heavy_rows(int by) const {
    std::vector<Half> rows;
    for (std::size_t member : probed_[by]) rows.push_back(even_rows(member, by) ^ all());
    return rows;
  }

  void start_probes(int by, int colour, const Stop& stop) {
    for (std::size_t member : probed_[by]) {
      for (int source : sources(member, by)) {
        if (!is_tallied_[source]) tally(source, stop);
      }
    }
    weights_.clear();
    for (std::size_t member : probed_[by]) {
      stop.poll();
      weights_.push_back(&weigh(member, by, colour));
    }
    const Colour::Meeting meeting = heavy_meeting(by, colour);
    section_.heavy_[colour].meet(meeting, workspace_, stop);
    probes_.emplace(section_.heavy_[colour], meeting, heavy_rows(by), workspace_, stop);
  }

  // Those that no probe after this turn's will use.
  void give_back_tallies(int by) {
    for (std::size_t member : probed_[by]) {
      for (int source : sources(member, by)) {
        Gathered& each = gathered(member, source);
        if (--each.uses) continue;
        for (Tally* table : each.tables) workspace_.sums.give_back(table);
      }
    }
  }

  // Transposition swaps rows and columns, so a cell weighs 2, 1 or 0 as its columns rank above,
  // with or below the rows. That is multiplied by the handedness of x.
  const Weights& weigh(std::size_t member, int by, int colour) {
    std::vector<const Tally*> tables;
    for (int source : sources(member, by))
      tables.push_back(gathered(member, source).tables[colour]);
    Weights& weights = *workspace_.weights.borrow();
    weights.shape(tables[0]->rows, tables[0]->columns, section_.heavy_[colour].plan().method);
    const Cells& cells = section_.heavy_cells_[colour];
    const u32 even_rank = necklace_rank(width_, even_halves_[member]),
              row_rank = rank_ << 16 | even_rank;
    std::vector<u16> factors(weights.stride);
    std::array<bool, 3> last_standing{};
    for (std::size_t row = 0; row < weights.rows; row++) {
      const u32 y = cells.y.all[row].rank;
      const std::array standing{y > rank_, y > even_rank, y >= even_rank};
      for (std::size_t column = 0;
           (!row || standing != last_standing) && column < tables[0]->columns; column++) {
        const Bead& x = cells.x.all[column];
        const u32 rank = std::min(x.rank, y) << 16 | std::max(x.rank, y);
        factors[column] =
            section_.weighted_ ? u16(((rank > row_rank) + (rank >= row_rank)) * x.handedness) : 1;
      }
      last_standing = standing;
      section_.kernel_.weigh_row(tables, factors.data(), row, weights);
    }
    return weights;
  }

  Necklaces& section_;
  const int width_, size_;
  const Half odd_half_;
  const std::vector<Half> even_halves_;
  const u32 rank_;  // Column halves that rank lower weigh nothing.
  const Part part_;
  const Workspaces::Loan loan_;
  Workspace& workspace_;
  std::vector<Gathered> gathered_;
  std::vector<bool> is_tallied_;
  std::vector<std::vector<std::size_t>> probed_;  // The members that have a probe, by turn.
  std::optional<Descent> probes_;  // Of the turn and the colour in hand, with their weights.
  std::vector<const Weights*> weights_;
};

Necklaces::Necklaces(int size, int light_queens, bool weighted, const Kernel& kernel,
                     const Allowance& allowance)
    : width_(checked_width(size, light_queens)),
      light_queens_(light_queens),
      weighted_(weighted),
      puzzle_(empty_board(size)),
      kernel_(kernel),
      light_cells_(cells_of(width_, light_queens, weighted, Role::kTally)),
      heavy_cells_(cells_of(width_, light_queens, weighted, Role::kProbe)),
      gatherer_(width_, light_cells_, heavy_cells_),
      list_room_(static_cast<long long>(allowance.list_bytes)),
      light_{Colour(puzzle_, kernel, design(kWhite, Role::kTally), allowance, list_room_),
             Colour(puzzle_, kernel, design(kBlack, Role::kTally), allowance, list_room_)},
      heavy_{Colour(puzzle_, kernel, design(kWhite, Role::kProbe), allowance, list_room_),
             Colour(puzzle_, kernel, design(kBlack, Role::kProbe), allowance, list_room_)},
      workspaces_(kernel, size) {}

Colour::Design Necklaces::design(int colour, Role role) const {
  const bool is_light = role == Role::kTally;
  const Cells& cells = (is_light ? light_cells_ : heavy_cells_)[colour];
  const Half all = (1u << width_) - 1;
  const Groups x = cells.x.groups(width_), y = cells.y.groups(width_);
  const int queens = is_light ? light_queens_ : width_ - light_queens_;
  const Half rows = (1u << queens) - 1;
  return {.colour = colour,
          .role = role,
          .walked = is_light ? x : y.complements(all),
          .sliced = is_light ? y : x.complements(all),
          .even_rows = rows,
          .odd_rows = rows};
}

std::unique_ptr<Round> Necklaces::round(Half odd_half, std::span<const Half> even_halves,
                                        Part part) {
  require_round(odd_half, even_halves);
  require(part.number < part.of, "there is no such part");
  return std::make_unique<Circle>(*this, odd_half, even_halves, part);
}

Rehearsal Necklaces::rehearse(Half odd_half, std::span<const Half> even_halves, const Stop& stop) {
  require_round(odd_half, even_halves);
  return Circle(*this, odd_half, even_halves, {}).rehearse(stop);
}

void Necklaces::require_round(Half odd_half, std::span<const Half> even_halves) const {
  auto is_in_place = [&](Half half) {
    return !(half >> width_) && std::popcount(half) == light_queens_;
  };
  require(is_in_place(odd_half) && std::ranges::all_of(even_halves, is_in_place),
          "a half is out of place");
  for (Half even : even_halves) {
    require(!weighted_ || necklace_rank(width_, even) >= necklace_rank(width_, odd_half),
            "the necklace needs a mirror");
  }
}

}  // namespace queenly::counting
