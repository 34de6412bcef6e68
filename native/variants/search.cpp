#include "variants/search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "variants/bits.h"

namespace queenly::variants {
namespace {

// An endgame takes its lines in a fixed order, which prunes too little on a long, narrow search.
constexpr int kMostEndgameQueens = 16;

constexpr std::size_t kMostProbes = 256, kProbesACase = 8;

inline u64 count_singles(const Squares* open) {
  u64 found = 0;
  for (const u64 word : *open) found += std::popcount(word);
  return found;
}

inline u64 count_pairs(const Lines* lines, const Squares* open) {
  u64 found = 0;
  for (std::size_t first = 0; first < open->size(); first++) {
    for (u64 bits = (*open)[first]; bits; bits &= bits - 1) {
      const u64* spared = lines->spared_by(static_cast<int>(first * 64) + std::countr_zero(bits));
      found += std::popcount(bits & spared[first]);
      for (std::size_t word = first + 1; word < open->size(); word++) {
        found += std::popcount((*open)[word] & spared[word]);
      }
    }
  }
  return found;
}

void remove(Squares& open, int square) { open[square / 64] &= ~(u64{1} << square % 64); }

// The logarithm of the ways to place a case's queens if none attacked: a rough guide to its work.
double rough_size(const Case& each) {
  const double squares = static_cast<double>(count_singles(&each.open));
  return each.queens * std::log(1 + squares / std::max(each.queens, 1));
}

}  // namespace

Search::Search(const Lines& lines, const Stop& stop)
    : lines_(lines),
      stop_(stop),
      endgame_(lines, stop),
      sizes_(lines.count()),
      open_lines_(lines.families()) {}

u64 Search::count(Squares open, int queens, u64 enough) {
  stop_.poll();
  if (queens == 0) return 1;
  if (queens == 1) return run_bit_loop<count_singles>(&open);
  if (queens == 2) return run_bit_loop<count_pairs>(&lines_, &open);
  u64 found = 0;
  while (true) {
    const Choice choice = choose(open, queens);
    if (choice.squares.empty()) return found;
    if (choice.suits_endgame &&
        endgame_.start(squares_, choice.family, open_lines_[choice.family], sizes_)) {
      return found + endgame_.count(queens, enough - found);
    }
    for (const int square : choice.squares) {
      found += count(after(open, square), queens - 1, enough - found);
      if (found >= enough) return found;
      remove(open, square);
    }
    if (choice.needs_queen) return found;
  }
}

std::vector<Case> Search::divide(std::vector<Case> cases, std::size_t wanted) {
  std::vector<std::pair<double, Case>> heap;
  const auto is_smaller = [](const auto& one, const auto& other) {
    return one.first < other.first;
  };
  const auto push = [&](Case each) {
    const double size = rough_size(each);
    heap.emplace_back(size, std::move(each));
    std::push_heap(heap.begin(), heap.end(), is_smaller);
  };
  const auto pop = [&] {
    std::pop_heap(heap.begin(), heap.end(), is_smaller);
    Case each = std::move(heap.back().second);
    heap.pop_back();
    return each;
  };
  for (Case& each : std::exchange(cases, {})) push(std::move(each));
  // A tight board's cases die as fast as they are made, so the steps are limited too.
  for (std::size_t step = 0; step < wanted && !heap.empty(); step++) {
    if (heap.size() + cases.size() >= wanted) break;
    Case each = pop();
    const Choice choice = choose(each.open, each.queens);
    if (each.queens <= 2 || choice.suits_endgame) {
      cases.push_back(std::move(each));
      continue;
    }
    for (const int square : choice.squares) {
      push({after(each.open, square), each.queens - 1, each.origin});
      remove(each.open, square);
    }
    if (!choice.needs_queen) push(std::move(each));
  }
  while (!heap.empty()) cases.push_back(pop());
  return cases;
}

double Search::estimate_steps(std::span<const Case> cases, double most) {
  const std::size_t probes = std::min(kMostProbes, kProbesACase * cases.size());
  std::mt19937_64 random;  // Its numbers are the same on every machine, and so is the estimate.
  double steps = 0;
  for (std::size_t index = 0; index < probes && steps <= most; index++) {
    const Case& each = cases[index * cases.size() / probes];
    steps += probe(each.open, each.queens, random) * double(cases.size()) / double(probes);
  }
  return steps;
}

// Knuth's estimate of a search's size: one random path, on which each step stands for as many as
// one over the chance of taking it. The last queen is counted without being placed.
double Search::probe(Squares open, int queens, std::mt19937_64& random) {
  double steps = 0, alike = 1;
  while (queens > 1) {
    const Choice choice = choose(open, queens);
    if (choice.squares.empty()) break;
    const int lines = choice.open_lines;
    if (static_cast<int>(random() % lines) < queens) {
      alike *= double(choice.squares.size()) * lines / queens;
      steps += alike * (choice.suits_endgame || queens <= 2 ? 1 : choice.open_squares);
      queens--;
      open = after(open, choice.squares[random() % choice.squares.size()]);
    } else {
      alike *= double(lines) / (lines - queens);
      for (const int square : choice.squares) remove(open, square);
    }
  }
  return steps;
}

// A family with fewer open lines than there are queens is a dead end, which has no squares to try.
// Otherwise the choice is the shortest line of the families with the fewest lines to spare.
Search::Choice Search::choose(const Squares& open, int queens) {
  squares_.clear();
  for_each_square(open, [&](int square) { squares_.push_back(square); });
  const int squares = static_cast<int>(squares_.size());
  if (!squares) return {};

  Choice choice;
  int shortest = -1;
  for (int family = 0; family < lines_.families(); family++) {
    const std::span<const int> found = find_open_lines(family);
    const int count = static_cast<int>(found.size());
    if (count < queens) return {};
    const int line = std::ranges::min(found, {}, [&](int each) { return sizes_[each]; });
    if (shortest < 0 ||
        std::pair(count, sizes_[line]) < std::pair(choice.open_lines, sizes_[shortest])) {
      shortest = line, choice.family = family, choice.open_lines = count;
    }
  }
  choice.open_squares = squares;
  choice.needs_queen = choice.open_lines == queens;
  choice.suits_endgame =
      queens <= kMostEndgameQueens && squares + choice.open_lines <= Endgame::kBits;
  const std::span<const int> line_of = lines_.of_family(choice.family);
  choice.squares.reserve(sizes_[shortest]);
  for (const int square : squares_) {
    if (line_of[square] == shortest) choice.squares.push_back(square);
  }
  return choice;
}

// The lines of a family that meet `squares_`. It also brings their `sizes_` up to date.
std::span<const int> Search::find_open_lines(int family) {
  std::vector<int>& found = open_lines_[family];
  for (const int line : found) sizes_[line] = 0;
  found.resize(squares_.size());
  const std::span<const int> line_of = lines_.of_family(family);
  std::size_t count = 0;
  for (const int square : squares_) {
    found[count] = line_of[square];
    count += !sizes_[line_of[square]]++;
  }
  found.resize(count);
  return found;
}

Squares Search::after(const Squares& open, int square) const {
  Squares rest = open;
  const u64* spared = lines_.spared_by(square);
  for (std::size_t word = 0; word < rest.size(); word++) rest[word] &= spared[word];
  return rest;
}

}  // namespace queenly::variants
