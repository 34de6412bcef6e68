#include "counting/block.h"

#include "counting/descent.h"

namespace queenly::counting {
namespace {

// A family gains little beyond so many members, and their tables push each other out of the cache.
constexpr std::size_t kMostInBatch = 48;

// The parity law. Black queens on even rows take the odd columns that white leaves, so the number
// of white queens on even rows fixes the number on odd rows.
std::array<int, 2> white_queens(const Puzzle& puzzle, std::span<const Half> even_halves) {
  require(1 <= puzzle.size && puzzle.size <= kMaxSize, "the size is out of range");
  require(u64{puzzle.rows | puzzle.columns} >> puzzle.size == 0, "a line is off the board");
  require(std::popcount(puzzle.rows) == std::popcount(puzzle.columns), "rows and columns differ");
  require(!even_halves.empty(), "a block needs an even half");
  const Half even_rows = half_of(puzzle.rows, 0);
  const int even = std::popcount(even_halves[0]);
  for (Half half : even_halves) {
    require(!(half & ~even_rows) && std::popcount(half) == even, "an even half is out of place");
  }
  const int odd = std::popcount(half_of(puzzle.columns, 1)) - (std::popcount(even_rows) - even);
  require(0 <= odd && odd <= std::popcount(half_of(puzzle.rows, 1)), "no odd half fits");
  return {even, odd};
}

// So many of these lines, spread evenly among them.
Half typical(Half lines, int count) {
  const int all = std::popcount(lines);
  Half chosen = 0;
  for (int i = 0; i < all; i++, lines &= lines - 1) {
    if ((i + 1) * count / all > i * count / all) chosen |= lines & (0 - lines);
  }
  return chosen;
}

}  // namespace

Block::Block(const Puzzle& puzzle, bool weighted, std::vector<Half> even_halves,
             const Kernel& kernel, const Allowance& allowance)
    : puzzle_(puzzle),
      even_halves_(std::move(even_halves)),
      kernel_(kernel),
      white_queens_(white_queens(puzzle, even_halves_)),
      symmetry_(puzzle, weighted, white_queens_),
      light_colour_(lighter_colour()),
      batch_size_(batch_size(allowance)),
      list_room_(static_cast<long long>(allowance.list_bytes)),
      lighter_(puzzle_, kernel, design(light_colour_, Role::kTally), allowance, list_room_),
      heavier_(puzzle_, kernel, design(1 - light_colour_, Role::kProbe), allowance, list_room_),
      workspaces_(kernel, puzzle.size) {}

int Block::lighter_colour() const {
  return 2 * (white_queens_[0] + white_queens_[1]) <= std::popcount(puzzle_.rows) ? kWhite : kBlack;
}

std::size_t Block::batch_size(const Allowance& allowance) const {
  const std::size_t table = Tally::bytes(round_up(symmetry_.halves(0).sets.size(), kMaxLanes),
                                         symmetry_.halves(1).sets.size());
  const double most = std::clamp<double>(allowance.table_bytes / (2 * table), 1, kMostInBatch);
  return std::min(even_halves_.size(), std::size_t(most));
}

Colour::Design Block::design(int colour, Role role) const {
  return {.colour = colour,
          .role = role,
          .walked = symmetry_.halves(colour).groups[colour],
          .sliced = symmetry_.halves(1 - colour).groups[colour],
          .even_rows = own_rows(colour, 0, even_halves_[even_halves_.size() / 2]),
          .odd_rows = own_rows(colour, 1, typical(half_of(puzzle_.rows, 1), white_queens_[1]))};
}

Half Block::own_rows(int colour, int parity, Half white_rows) const {
  return colour == kWhite ? white_rows : white_rows ^ half_of(puzzle_.rows, parity);
}

std::vector<Half> Block::even_rows(int colour, std::span<const std::size_t> members) const {
  std::vector<Half> rows;
  for (std::size_t member : members) rows.push_back(own_rows(colour, 0, even_halves_[member]));
  return rows;
}

Colour::Meeting Block::meeting(int colour, Half odd_half) const {
  return {own_rows(colour, 1, odd_half), symmetry_.needed(colour, odd_half),
          symmetry_.needed(1 - colour, odd_half)};
}

// It ends where one of the heavier colour's families does, if it can: its slices cost the most.
std::size_t Block::first_batch(std::span<const std::size_t> members) const {
  if (members.size() <= batch_size_) return members.size();
  const std::vector<Half> rows = even_rows(1 - light_colour_, members.first(batch_size_ + 1));
  for (std::size_t end = batch_size_; 2 * end > batch_size_; end--) {
    if (!heavier_.is_same_family(rows[end - 1], rows[end])) return end;
  }
  return batch_size_;
}

// The rows of `transposed` are the columns that the heavier colour walks.
void Block::weigh(const Tally& transposed, Half even_half, Half odd_half,
                  const std::array<std::vector<int>, 2>& irregular, Weights& weights) const {
  const u32 row_rank = symmetry_.rank(even_half, odd_half);
  const std::vector<int>&rows = irregular[1 - light_colour_], &columns = irregular[light_colour_];
  weights.shape(transposed.rows, transposed.columns, heavier_.plan().method);
  std::vector<u16> usual(weights.stride), whole(weights.stride);
  std::fill_n(usual.begin(), transposed.columns, u16(symmetry_.usual_weight()));
  const std::array tallies{&transposed};
  auto next_irregular = rows.begin();
  for (int row = 0; row < int(transposed.rows); row++) {
    auto weight = [&](int column) {
      return u16(light_colour_ == kWhite ? symmetry_.weight(row_rank, column, row)
                                         : symmetry_.weight(row_rank, row, column));
    };
    const bool is_irregular = next_irregular != rows.end() && *next_irregular == row;
    if (is_irregular) {
      ++next_irregular;
      for (int column = 0; column < int(transposed.columns); column++)
        whole[column] = weight(column);
    } else {
      for (int column : columns) usual[column] = weight(column);
    }
    kernel_.weigh_row(tallies, (is_irregular ? whole : usual).data(), row, weights);
  }
}

Rehearsal Block::rehearse(Half odd_half, std::span<const std::size_t> members, const Stop& stop) {
  require_round(odd_half, members);
  const int colour = 1 - light_colour_;
  const Workspaces::Loan workspace(workspaces_);
  return counting::rehearse(heavier_, meeting(colour, odd_half), even_rows(colour, members),
                            kernel_, *workspace, stop);
}

// A round that takes several calls keeps all its members' weights between them, so its caller must
// give it no more members than fit in memory. One that takes a single call goes batch by batch.
class Block::RowSets final : public Round {
 public:
  RowSets(Block& block, Half odd_half, std::span<const std::size_t> members)
      : Round(kStepsOfAJoin),
        block_(block),
        odd_half_(odd_half),
        members_(members.begin(), members.end()),
        heavy_colour_(1 - block.light_colour_),
        light_(block.meeting(block.light_colour_, odd_half)),
        heavy_(block.meeting(heavy_colour_, odd_half)),
        loan_(block.workspaces_),
        workspace_(*loan_) {
    for (std::size_t member : members) {
      const Half even_half = block.even_halves_[member];
      require(block.symmetry_.is_oriented(even_half, odd_half), "the row set needs a mirror");
      if (light_.walked_groups && light_.sliced_groups &&
          block.heavier_.has_room(block.own_rows(heavy_colour_, 0, even_half), heavy_.odd_rows))
        wanted_.push_back(member);
    }
  }

 private:
  std::vector<u64> count_steps(Steps steps, const Stop& stop) override {
    std::vector<u64> results(members_.size());
    const bool is_only_call = !probes_ && steps.end == kStepsOfAJoin;
    for (std::span<const std::size_t> rest = wanted_; !rest.empty();) {
      const auto batch = is_only_call ? rest.first(block_.first_batch(rest)) : rest;
      rest = rest.subspan(batch.size());
      if (!probes_ || is_only_call) weigh(batch, stop);
      std::vector<u64> counts(batch.size());
      probes_->probe(steps, weights_, counts, stop);
      for (std::size_t i = 0; i < batch.size(); i++)
        results[std::ranges::lower_bound(members_, batch[i]) - members_.begin()] = counts[i];
    }
    return results;
  }

  void weigh(std::span<const std::size_t> batch, const Stop& stop) {
    if (!probes_) {
      block_.lighter_.meet(light_, workspace_, stop);
      block_.heavier_.meet(heavy_, workspace_, stop);
      for (int half : {0, 1}) irregular_[half] = block_.symmetry_.irregular(half, odd_half_);
    }
    workspace_.give_back_all();
    const std::vector<Tally*> tallies =
        workspace_.empty_tallies(batch.size(), light_.walked_groups, light_.sliced_groups, stop);
    Descent(block_.lighter_, light_, block_.even_rows(1 - heavy_colour_, batch), workspace_, stop)
        .tally(tallies, stop);
    Tally& transposed = *workspace_.sums.borrow();
    weights_.clear();
    for (std::size_t i = 0; i < batch.size(); i++) {
      block_.kernel_.transpose(*tallies[i], transposed, stop);
      Weights* const table = workspace_.weights.borrow();
      block_.weigh(transposed, block_.even_halves_[batch[i]], odd_half_, irregular_, *table);
      weights_.push_back(table);
    }
    probes_.emplace(block_.heavier_, heavy_, block_.even_rows(heavy_colour_, batch), workspace_,
                    stop);
  }

  Block& block_;
  const Half odd_half_;
  const std::vector<std::size_t> members_;
  std::vector<std::size_t> wanted_;  // Those that may have a solution.
  const int heavy_colour_;
  const Colour::Meeting light_, heavy_;
  const Workspaces::Loan loan_;
  Workspace& workspace_;
  std::array<std::vector<int>, 2> irregular_;
  std::vector<const Weights*> weights_;
  std::optional<Descent> probes_;
};

std::unique_ptr<Round> Block::round(Half odd_half, std::span<const std::size_t> members) {
  require_round(odd_half, members);
  return std::make_unique<RowSets>(*this, odd_half, members);
}

void Block::require_round(Half odd_half, std::span<const std::size_t> members) const {
  require(!(odd_half & ~half_of(puzzle_.rows, 1)) && std::popcount(odd_half) == white_queens_[1],
          "the odd half is out of place");
  require(std::ranges::adjacent_find(members, std::greater_equal()) == members.end() &&
              (members.empty() || members.back() < even_halves_.size()),
          "members must rise within the block");
}

}  // namespace queenly::counting
