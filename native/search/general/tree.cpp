#include "search/general/tree.h"

#include <algorithm>
#include <utility>

#include "search/general/narrowing.h"

namespace queenly::general {
namespace {

// Parts take the nodes at this depth in turn, of which there are hundreds where it matters.
constexpr int kSplitDepth = 3;

// Row by row, a dead end with more queens left than this takes longer to walk than to foresee.
constexpr int kLookAheadQueens = 14;

// Narrowing costs a few nodes for each row, and should be a small share of the work.
constexpr int kNodesBetweenNarrowingsForEachRow = 40;

}  // namespace

Tree::Tree(const Lines& lines, const Opening& start, int queens, Way way)
    : lines_(lines), queens_(queens), way_(way), levels_(queens, Level{start}), path_(queens - 1) {}

const Opening* Tree::next(Pulse& pulse) {
  if (queens_ == 1)
    return std::exchange(depth_, -1) == 0 && !way_.part ? &levels_[0].open : nullptr;
  const int split_depth = std::min(kSplitDepth, queens_ - 1);
  const int node_work = 32 + lines_.partitions * (lines_.words + lines_.size);
  while (depth_ >= 0 && nodes_ < way_.max_nodes) {
    Level& level = levels_[depth_];
    const int queens_left = queens_ - depth_;
    // Above the split, every part must walk the same nodes.
    const bool may_prune = way_.parts == 1 || depth_ >= split_depth;
    if ((level.tried == level.choices.size() &&
         !(level.may_stay_empty && choose_line(level, queens_left))) ||
        (may_prune && is_refuted(level, queens_left, pulse))) {
      depth_--;
      continue;
    }
    pulse.spend(node_work);
    const int square = path_[depth_] = level.choices[level.tried++];
    progress_ = level.start;
    level.start += level.choice_share;
    if (!level.open.has(square)) continue;  // Narrowing has closed it.
    if (depth_ + 1 == split_depth && static_cast<int>(ticket_++ % way_.parts) != way_.part)
      continue;
    nodes_++;
    Level& child = levels_[depth_ + 1];
    child.open = level.open;
    child.open.place(lines_, square);
    if (queens_left == 2) return &child.open;
    if (!is_worth_entering(queens_left - 1, pulse)) continue;
    child.choices.clear();
    child.tried = 0;
    child.may_stay_empty = true;
    child.narrowed_at = nodes_;
    child.start = progress_;
    child.end = level.start;
    depth_++;
  }
  return nullptr;
}

// Leaves the line that was tried last empty, and picks another. False at a dead end.
bool Tree::choose_line(Level& level, int queens_left) {
  for (const int square : level.choices) level.open.close(lines_, square);
  const std::int16_t* counts = level.open.counts.data();
  struct Best {
    bool has_spare_lines = true;
    std::int16_t fewest = 0x7fff;
    int partition = 0, open_lines = 0;
  } best;
  for (int k = 0; k < lines_.exact_partitions; k++) {
    // Written so that compilers vectorise it: one less than a count of 0 is the greatest number.
    std::int16_t open_lines = 0, fewest = 0x7fff;
    for (int line = k * lines_.stride; line < (k + 1) * lines_.stride; line++) {
      open_lines += counts[line] != 0;
      fewest = std::min(fewest, static_cast<std::int16_t>((counts[line] - 1) & 0x7fff));
    }
    if (open_lines < queens_left) return false;
    const bool has_spare_lines = open_lines > queens_left;
    if (k == 0 || (!way_.in_order && std::pair(has_spare_lines, fewest) <
                                         std::pair(best.has_spare_lines, best.fewest))) {
      best = {has_spare_lines, fewest, k, open_lines};
    }
  }
  int line = best.partition * lines_.stride;
  while (way_.in_order ? counts[line] == 0 : counts[line] != best.fewest + 1) line++;

  level.choices.clear();
  for (int word = 0; word < lines_.words; word++) {
    for_each_bit(level.open.squares[word] & lines_.squares_of(line)[word], 64 * word,
                 [&](int square) { level.choices.push_back(square); });
  }
  for (std::size_t i = level.choices.size(); way_.shuffle && i > 1; i--) {
    std::swap(level.choices[i - 1], level.choices[way_.shuffle->below(i)]);
  }
  level.tried = 0;
  level.may_stay_empty = best.has_spare_lines;
  level.choice_share = (level.end - level.start) * queens_left / (best.open_lines * counts[line]);
  return true;
}

// Narrows what the choices not yet tried may use, and tells whether that rules them all out. It
// looks only after much work below.
bool Tree::is_refuted(Level& level, int queens_left, Pulse& pulse) {
  const std::uint64_t due = kNodesBetweenNarrowingsForEachRow * lines_.size;
  if (nodes_ - level.narrowed_at < due) return false;
  level.narrowed_at = nodes_;
  for (std::size_t i = 0; i < level.tried; i++) level.open.close(lines_, level.choices[i]);
  return !narrow(lines_, level.open, queens_left, pulse);
}

bool Tree::is_worth_entering(int queens_left, Pulse& pulse) {
  if (!way_.in_order || queens_left <= kLookAheadQueens) return true;
  const auto prefix = std::span(path_).first(depth_ + 1);
  if (!witness_.empty() && std::ranges::equal(prefix, std::span(witness_).first(prefix.size()))) {
    return true;
  }
  Random random(0);
  std::uint64_t nodes = 0;
  auto found = find_one(lines_, levels_[depth_ + 1].open, queens_left, random, nodes, pulse);
  if (!found) return false;
  witness_ = std::move(*found);
  witness_.insert(witness_.end(), prefix.begin(), prefix.end());
  std::ranges::sort(witness_);
  return true;
}

std::optional<Numbers> find_one(const Lines& lines, const Opening& start, int queens,
                                Random& random, std::uint64_t& nodes, Pulse& pulse) {
  for (std::uint64_t allowed = 100 + 4 * queens;; allowed += allowed / 2) {
    pulse.spend(queens * lines.words);
    Tree tree(lines, start, queens, {.shuffle = &random, .max_nodes = allowed});
    const Opening* last = tree.next(pulse);
    while (last && last->total() == 0) last = tree.next(pulse);
    nodes += tree.nodes();
    if (last) {
      Numbers found = tree.path(), squares;
      last->for_each([&](int square) { squares.push_back(square); });
      found.push_back(squares[random.below(squares.size())]);
      return found;
    }
    if (tree.is_done()) return std::nullopt;
  }
}

}  // namespace queenly::general
