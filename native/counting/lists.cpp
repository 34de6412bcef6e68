#include "counting/lists.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace queenly::counting {

// Lists are planned to be a tenth of this at most.
void check_length(std::size_t length) {
  if (length >> 28) throw std::overflow_error("a list passed 2^28 placements");
}

void SlicedList::fill(const Class& squares, const Groups& all, int groups_needed, Part part,
                      Method method, const Stop& stop) {
  found_.clear();
  numbers_.clear();
  std::vector<u32> places(groups_needed);
  u32 turn = 0;
  for_each_placement(squares, 0, {}, stop, [&](const Placement& placement) {
    const u16 number = all.number(placement.columns);
    if (number >= groups_needed) return;
    if (++turn == part.of) turn = 0;
    if (turn != part.number) return;
    found_.push_back(~placement.diagonals);
    numbers_.push_back(number);
    places[number]++;
  });
  check_length(found_.size());

  // A counting sort: the groups' sizes become their starts.
  const bool is_dense = method == Method::kDense;
  u32 length = 0;
  for (u32& place : places)
    length += round_up(std::exchange(place, length), is_dense ? kLaneBits : 1);
  lanes = round_up(length, kLaneBits) / kLaneBits;
  reserve(lanes, method);
  std::fill_n(low.data(), lanes * kLaneBits, u32{0});
  for (std::size_t i = 0; i < found_.size(); i++) {
    const u32 place = places[numbers_[i]]++;
    low[place] = u32(found_[i]), high[place] = u32(found_[i] >> 32);
    is_dense ? lane_groups[place / kLaneBits] = numbers_[i] : groups[place] = numbers_[i];
  }
  lane_groups[lanes] = kNoGroup;
  if (is_dense) find_paddings();
}

void SlicedList::find_paddings() {
  const u16* const __restrict numbers = lane_groups.data();
  u8* const __restrict out = paddings.data();
  for (std::size_t i = 0, end = lanes; i < end; i++)
    out[i] = numbers[i] == numbers[i + 1] ? 0 : kLaneBits - 1;
}

}  // namespace queenly::counting
