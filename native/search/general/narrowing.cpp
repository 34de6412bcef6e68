#include "search/general/narrowing.h"

#include <algorithm>
#include <vector>

#include "search/matching.h"

namespace queenly::general {
namespace {

// A queen seldom attacks every open square of a line that has more than this many.
constexpr int kMostCrowdedSquares = 8;

using Bits = std::vector<Word>;

void add(Bits& set, int member) { set[member / 64] |= Word{1} << member % 64; }
bool has(const Bits& set, int member) { return set[member / 64] >> member % 64 & 1; }

int open_lines(const Lines& lines, const Opening& open, int partition) {
  const auto counts = std::span(open.counts).subspan(partition * lines.stride, lines.stride);
  return lines.stride - static_cast<int>(std::ranges::count(counts, 0));
}

// The open squares of each line of a partition, for the lines that have any.
std::vector<Numbers> squares_by_line(const Lines& lines, const Opening& open, int partition) {
  std::vector<Numbers> squares_on(lines.stride);
  open.for_each([&](int square) {
    squares_on[lines.through(square)[partition] - partition * lines.stride].push_back(square);
  });
  std::erase(squares_on, Numbers());
  return squares_on;
}

// One of these squares is to have a queen, so close the others that all of them attack.
void close_attackers(const Lines& lines, Opening& open, const Numbers& squares) {
  Bits attackers = open.squares, attacked(lines.words);
  for (const int square : squares) {
    std::ranges::fill(attacked, 0);
    for (int k = 0; k < lines.partitions; k++) {
      const Word* line = lines.squares_of(lines.through(square)[k]);
      for (int word = 0; word < lines.words; word++) attacked[word] |= line[word];
    }
    for (const int other : lines.leaps_from(square)) add(attacked, other);
    attacked[square / 64] ^= Word{1} << square % 64;
    for (int word = 0; word < lines.words; word++) attackers[word] &= attacked[word];
  }
  for (int word = 0; word < lines.words; word++) {
    for_each_bit(attackers[word], 64 * word, [&](int square) { open.close(lines, square); });
  }
}

// Each line of `squares_on` needs a line of the `other` partition to itself: false if it can't have
// one. Where none of those is to spare, closes the squares that no such matching uses.
bool match(const Lines& lines, Opening& open, const std::vector<Numbers>& squares_on, int other,
           bool has_spare_lines) {
  const int count = static_cast<int>(squares_on.size());
  Matching matching(count, open.counts.size(), [&](int line, auto visit) {
    for (const int square : squares_on[line]) {
      if (visit(lines.through(square)[other], [] { return true; })) return;
    }
  });
  if (!matching.crowd().empty()) return false;
  if (has_spare_lines) return true;

  // A line can take a square only if the line that it displaces can, in the end, displace it.
  const auto displaced_by = [&](int square) {
    return matching.owner_of(lines.through(square)[other]);
  };
  std::vector<Bits> displaces(count, Bits((count + 63) / 64));
  for (int line = 0; line < count; line++) {
    for (const int square : squares_on[line]) add(displaces[line], displaced_by(square));
  }
  for (int via = 0; via < count; via++) {
    for (Bits& reached : displaces) {
      if (!has(reached, via)) continue;
      for (int word = 0; word < std::ssize(reached); word++) reached[word] |= displaces[via][word];
    }
  }
  for (int line = 0; line < count; line++) {
    for (const int square : squares_on[line]) {
      if (!has(displaces[displaced_by(square)], line)) open.close(lines, square);
    }
  }
  return true;
}

}  // namespace

bool narrow(const Lines& lines, Opening& open, int queens, Pulse& pulse) {
  for (std::uint64_t before = 0; before != open.total();) {
    before = open.total();
    pulse.spend(lines.exact_partitions * lines.size * lines.size);
    for (int k = 0; k < lines.exact_partitions; k++) {
      if (open_lines(lines, open, k) > queens) continue;  // Any one of them may stay empty.
      for (int other = 0; other < lines.exact_partitions; other++) {
        const bool has_spare_lines = open_lines(lines, open, other) > queens;
        if (other <= k && !has_spare_lines) continue;  // That pair is matched the other way round.
        const auto squares_on = squares_by_line(lines, open, k);
        if (std::ssize(squares_on) < queens) return false;
        if (!match(lines, open, squares_on, other, has_spare_lines)) return false;
      }
      const auto squares_on = squares_by_line(lines, open, k);
      if (std::ssize(squares_on) < queens) return false;
      for (const Numbers& squares : squares_on) {
        if (std::ssize(squares) <= kMostCrowdedSquares) close_attackers(lines, open, squares);
      }
    }
  }
  return open.total() > 0;
}

}  // namespace queenly::general
