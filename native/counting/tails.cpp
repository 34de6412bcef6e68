#include "counting/tails.h"

#include <algorithm>
#include <numeric>

namespace queenly::counting {
namespace {

// For each order, the row that each column has.
constexpr auto kRowsInOrder = [] {
  std::array<std::array<int, kShortTail>, kOrderCount> orders{};
  std::array<int, kShortTail> rows{0, 1, 2, 3};
  for (auto& order : orders) {
    order = rows;
    std::next_permutation(rows.begin(), rows.end());
  }
  return orders;
}();

// The number of an order, from its rows at two bits each.
constexpr auto kOrderOfRows = [] {
  std::array<u8, 1 << 2 * kShortTail> numbers{};
  for (int order = 0; order < kOrderCount; order++) {
    int code = 0;
    for (int place = 0; place < kShortTail; place++)
      code |= kRowsInOrder[order][place] << 2 * place;
    numbers[code] = u8(order);
  }
  return numbers;
}();

Quad columns_of(Half set) {
  Quad columns{};
  for (int place = 0, column = 0; place < kShortTail; place++, set &= set - 1) {
    if (set) column = std::countr_zero(set);
    columns[place] = u16(column);
  }
  return columns;
}

}  // namespace

constexpr std::array<std::array<Orders, kShortTail>, 1 << kShortTail> kOrdersWithin = [] {
  std::array<std::array<Orders, kShortTail>, 1 << kShortTail> within{};
  for (int rows = 0; rows < 1 << kShortTail; rows++) {
    for (int order = 0; order < kOrderCount; order++) {
      for (int place = 0; place < kShortTail; place++)
        within[rows][place] |= Orders(rows >> kRowsInOrder[order][place] & 1) << order;
    }
  }
  return within;
}();

TailSets::TailSets(Half all_columns, const Groups& groups, int tail_queens)
    : groups_(groups.size()),
      numbers_(all_columns, subsets(all_columns, tail_queens)),
      starts_(all_columns + 2) {
  auto for_each_set = [&](auto visit) {
    for (int group = groups.size(); group--;) {
      const Half whole = groups.set(group);
      Half set = 0;
      do {
        if (numbers_.number(set) != kNoGroup) visit(group, whole ^ set, set);
      } while ((set = (set - whole) & whole));
    }
  };
  for_each_set([&](int, Half prefix, Half) { starts_[prefix]++; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sets_.resize(starts_.back());
  for_each_set([&](int group, Half prefix, Half set) {
    sets_[--starts_[prefix]] = {columns_of(set), u16(group), numbers_.number(set)};
  });
}

std::span<const TailSets::Set> TailSets::after(Half prefix_columns, int groups_needed) const {
  const Set *const first = sets_.data() + starts_[prefix_columns], *const end =
                                                                       sets_.data() +
                                                                       starts_[prefix_columns + 1];
  // A search by halves, with no branch to mispredict.
  const Set* last = first;
  for (std::size_t left = end - first; left; left /= 2)
    last += (last[left / 2].group < groups_needed) * (left - left / 2);
  return {first, last};
}

Tails::Tails(const Class& given_rows, const TailSets& sets, int square_bytes, const Stop& stop)
    : rows(given_rows.after(given_rows.queens == kLongTail)), peaceful(sets.numbers().size()) {
  if (given_rows.queens == kLongTail) fifth_row = given_rows.rows[0];
  const int queens = rows.queens;
  int unused_rows = 0;  // They keep their own places.
  for (int row = queens; row < kShortTail; row++) unused_rows |= row << 2 * row;
  for_each_placement(rows, 0, {}, stop, [&](const Placement& tail) {
    int code = unused_rows;
    for (int row = 0; row < queens; row++)
      code |= row << 2 * std::popcount(tail.columns & ((1u << tail.column(row)) - 1));
    peaceful[sets.numbers().number(tail.columns)] |= Orders{1} << kOrderOfRows[code];
  });
  for (int order = 0; queens && order < kOrderCount; order++) {
    for (int place = 0; place < kShortTail; place++) {
      const ClassRow& row = rows.rows[kRowsInOrder[order][std::min(place, queens - 1)]];
      row_offsets[order][place] = u16(kMaxHalf * row.index * square_bytes / kOffsetUnit);
    }
  }
}

}  // namespace queenly::counting
