#include "variants/endgame.h"

#include <algorithm>
#include <bit>

#include "variants/bits.h"

namespace queenly::variants {
namespace {

using Position = Endgame::Position;
using Stack = Endgame::Stack;
using Table = Endgame::Table;

void add_bit(Position& position, int bit) {
  position.low |= u64{bit < 64} << bit % 64, position.high |= u64{bit >= 64} << bit % 64;
}

// Takes a batch off the top of a stack. Each position either gets a queen on its first open square,
// and goes `below`, or loses that square, and stays. Either is dropped if too few lines are left.
// The last queen may take any open square, so with `kIsLastPair` those are counted and returned.
// Without `kIsWide`, every low word is known to be empty.
template <bool kIsWide, bool kIsLastPair>
u64 extend(const Table* table, int queens, Stack* stack, Stack* below) {
  const Position squares = table->squares, carries = table->carries;
  const auto open_lines = [&](u64 low, u64 high) {
    return (kIsWide ? std::popcount((low + squares.low) & carries.low) : 0) +
           std::popcount((high + squares.high) & carries.high);
  };
  const std::size_t end = stack->size;
  std::size_t kept = end - std::min(end, Endgame::kBatch), children = below->size;
  u64 found = 0;
  for (std::size_t index = kept; index < end; index++) {
    u64 low = kIsWide ? stack->low[index] : 0, high = stack->high[index];
    const u64 is_high = low == 0;
    const std::size_t bit = std::countr_zero(low | (high & (0 - is_high))) + 64 * is_high;
    low &= low - 1;
    high &= high - is_high;
    if (kIsWide) stack->low[kept] = low;
    stack->high[kept] = high;
    kept += open_lines(low, high) >= queens;

    low &= table->spared_low[bit];
    high &= table->spared_high[bit];
    if constexpr (kIsLastPair) {
      found += std::popcount(low) + std::popcount(high);
    } else {
      if (kIsWide) below->low[children] = low;
      below->high[children] = high;
      children += open_lines(low, high) >= queens - 1;
    }
  }
  stack->size = kept, below->size = children;
  return found;
}

template <bool kIsWide>
u64 extend_any(const Table* table, int queens, Stack* stack, Stack* below) {
  return queens == 2 ? run_bit_loop<extend<kIsWide, true>>(table, queens, stack, below)
                     : run_bit_loop<extend<kIsWide, false>>(table, queens, stack, below);
}

}  // namespace

Endgame::Endgame(const Lines& lines, const Stop& stop)
    : lines_(lines), stop_(stop), next_bit_(lines.count(), -1), on_line_(lines.count()) {}

bool Endgame::start(std::span<const int> squares, int family, std::span<const int> open_lines,
                    std::span<const int> sizes) {
  order_.assign(open_lines.begin(), open_lines.end());
  // The shortest lines come first, so that the search branches least near its root.
  std::ranges::sort(order_, {}, [&](int line) { return std::pair(sizes[line], line); });

  // The last lines fill the high word, so the deepest levels of the search need no other.
  table_.squares = table_.carries = {};
  lines_in_low_ = 0;
  int first = kBits;
  for (auto line = order_.rbegin(); line != order_.rend(); ++line) {
    const int bits = sizes[*line] + 1;
    if (first > 64 && first - bits < 64) first = 64;  // A carry stays within its word.
    if (first < bits) return false;
    add_bit(table_.carries, first - 1);
    next_bit_[*line] = first -= bits;
    lines_in_low_ += first < 64;
  }

  std::array<int, kBits> bits;
  for (const int square : squares) {
    for (const int line : lines_.through(square)) on_line_[line] = {};
  }
  for (std::size_t index = 0; index < squares.size(); index++) {
    const auto through = lines_.through(squares[index]);
    bits[index] = next_bit_[through[family]]++;
    Position only{};
    add_bit(only, bits[index]);
    add_bit(table_.squares, bits[index]);
    for (const int line : through) on_line_[line].low |= only.low, on_line_[line].high |= only.high;
  }
  for (std::size_t index = 0; index < squares.size(); index++) {
    Position spared = table_.squares;
    for (const int line : lines_.through(squares[index])) {
      spared.low &= ~on_line_[line].low, spared.high &= ~on_line_[line].high;
    }
    table_.spared_low[bits[index]] = spared.low, table_.spared_high[bits[index]] = spared.high;
  }
  return true;
}

u64 Endgame::count(int queens, u64 enough) {
  if (std::ssize(stacks_) <= queens) stacks_.resize(queens + 1);
  for (Stack& stack : stacks_) stack.size = 0;
  found_ = 0, enough_ = enough;
  narrow_from_ = queens - lines_in_low_;  // Each queen uses up at least one line.
  Stack& root = stacks_[queens];
  root.low[0] = table_.squares.low, root.high[0] = table_.squares.high, root.size = 1;
  for (; queens >= 2; queens--) shrink(queens, 0);
  return found_;
}

void Endgame::shrink(int queens, std::size_t to_size) {
  Stack &stack = stacks_[queens], &below = stacks_[queens - 1];
  const auto extend_batch = queens > narrow_from_ ? extend_any<true> : extend_any<false>;
  stop_.poll();
  while (stack.size > to_size && found_ < enough_) {
    found_ += extend_batch(&table_, queens, &stack, &below);
    if (below.size >= kBatch) shrink(queens - 1, kBatch - 1);
  }
}

}  // namespace queenly::variants
