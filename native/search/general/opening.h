// The open squares at one node of the general search, and how many each exact line has.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "search/general/lines.h"

namespace queenly::general {

template <class Visit>
void for_each_bit(Word word, int first, Visit visit) {
  for (; word; word &= word - 1) visit(first + std::countr_zero(word));
}

struct Opening {
  // Every square of the board.
  explicit Opening(const Lines& lines)
      : squares(lines.words), counts(lines.exact_partitions * lines.stride) {
    for (int square = 0; square < lines.size * lines.size; square++) {
      squares[square / 64] |= Word{1} << square % 64;
      for (int k = 0; k < lines.exact_partitions; k++) counts[lines.through(square)[k]]++;
    }
  }

  bool has(int square) const { return squares[square / 64] >> square % 64 & 1; }

  void close(const Lines& lines, int square) {
    const Word bit = Word{1} << square % 64;
    if (!(squares[square / 64] & bit)) return;
    squares[square / 64] ^= bit;
    uncount(lines, square);
  }

  // Closes a queen's square, and all that she attacks.
  void place(const Lines& lines, int queen) {
    for (int k = 0; k < lines.partitions; k++) {
      const Word* line = lines.squares_of(lines.through(queen)[k]);
      for (int word = 0; word < lines.words; word++) {
        const Word closed = squares[word] & line[word];
        squares[word] ^= closed;
        for_each_bit(closed, 64 * word, [&](int square) { uncount(lines, square); });
      }
    }
    for (const int square : lines.leaps_from(queen)) close(lines, square);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int word = 0; word < std::ssize(squares); word++) {
      for_each_bit(squares[word], 64 * word, visit);
    }
  }

  std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const Word word : squares) sum += std::popcount(word);
    return sum;
  }

  std::vector<Word> squares;
  std::vector<std::int16_t> counts;

 private:
  void uncount(const Lines& lines, int square) {
    const std::uint16_t* through = lines.through(square);
    for (int k = 0; k < lines.exact_partitions; k++) counts[through[k]]--;
  }
};

}  // namespace queenly::general
