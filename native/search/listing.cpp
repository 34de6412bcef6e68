#include "search/listing.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "search/completion.h"
#include "search/symmetry.h"

namespace queenly {
namespace {

// A batch ends at this many numbers, or after this many steps: a few milliseconds either way.
constexpr std::size_t kBatchNumbers = 1 << 14;
constexpr int kBatchSteps = 1 << 12;
constexpr int kStepWork = 512;

}  // namespace

Listing::Listing(const Position& position, bool unique, bool by_column, Pulse& pulse)
    : unique_(unique),
      by_column_(by_column),
      whole_(by_column ? Remainder(position, pulse).transposed() : Remainder(position, pulse)),
      rest_(whole_),
      board_(position.columns) {
  if (!unique) return;
  // The first of a class starts in the left half, or its mirror image would come before it.
  for (int column = (position.size + 1) / 2; column < position.size; column++) {
    whole_.close(0, column);
  }
}

Numbers Listing::next_batch(Pulse& pulse) {
  Numbers batch;
  for (int steps = 0; batch.empty() || (batch.size() < kBatchNumbers && steps < kBatchSteps);) {
    if (!found_.empty()) {
      append(found_.front(), batch);
      found_ = found_.subspan(1);
    } else if (!endgame_.is_done()) {
      pulse.spend(kStepWork);
      found_ = endgame_.step();
      steps += !batch.empty();
    } else if (!batch.empty() || !start_next_endgame(pulse)) {
      break;  // The next prefix may take long to find, so what we have goes out first.
    }
  }
  return batch;
}

std::uint64_t Listing::count(Pulse& pulse) {
  std::uint64_t total = 0;  // Each solution is visited, so centuries would not overflow this.
  while (start_next_endgame(pulse)) {
    for (; !endgame_.is_done(); pulse.spend(kStepWork)) total += endgame_.step().size();
  }
  return total;
}

std::vector<std::uint64_t> Listing::tally(Pulse& pulse) {
  const std::size_t size = board_.size();
  std::vector<std::uint64_t> uses(size * size);
  while (start_next_endgame(pulse)) {
    std::uint64_t total = 0, of_rest[Endgame::kRows][Endgame::kRows] = {};
    for (; !endgame_.is_done(); pulse.spend(kStepWork)) {
      for (const Endgame::Node& solution : endgame_.step()) {
        total++;
        for (int row = 0; row < rest_.size(); row++)
          of_rest[row][std::countr_zero(solution[row])]++;
      }
    }
    for (int row = 0; row < rest_.size(); row++) {
      for (int column = 0; column < rest_.size(); column++) {
        uses[rest_.rows[row] * size + rest_.columns[column]] += of_rest[row][column];
      }
    }
    for (std::size_t row = 0; row < size; row++) {
      if (board_[row] != Position::kNoQueen) uses[row * size + board_[row]] += total;
    }
  }
  return uses;
}

double Listing::progress() const {
  double done = endgame_.is_done() ? 0 : endgame_.progress();
  for (auto choice = choices_.rbegin(); choice != choices_.rend(); ++choice) {
    done = (choice->index + done) / choice->columns.size();
  }
  return done;
}

bool Listing::start_next_endgame(Pulse& pulse) {
  if (std::exchange(started_, true) && !move_to_next_prefix()) return false;
  while (true) {
    Numbers prefix;
    for (const Choice& choice : choices_) {
      put(board_, whole_.rows[prefix.size()], choice.columns[choice.index]);
      prefix.push_back(choice.columns[choice.index]);
    }
    pulse.spend(4 * whole_.size() * whole_.size());
    rest_ = whole_.after(prefix);
    if (!can_finish(std::move(prefix), pulse)) {
      if (!move_to_next_prefix()) return false;
    } else if (rest_.size() <= Endgame::kRows) {
      endgame_.start(rest_);
      return true;
    } else {
      Numbers& columns = choices_.emplace_back().columns;
      for (int column = 0; column < rest_.size(); column++) {
        if (rest_.is_open(0, column)) columns.push_back(rest_.columns[column]);
      }
    }
  }
}

bool Listing::move_to_next_prefix() {
  while (!choices_.empty() && ++choices_.back().index == choices_.back().columns.size()) {
    choices_.pop_back();
  }
  return !choices_.empty();
}

bool Listing::can_finish(Numbers prefix, Pulse& pulse) {
  if (!witness_.empty() && std::equal(prefix.begin(), prefix.end(), witness_.begin())) return true;
  Finds one;
  complete(rest_, one, random_, pulse);
  if (!one.is_satisfied()) return false;
  witness_ = std::move(prefix);
  witness_.insert(witness_.end(), one.columns.begin(), one.columns.end());
  return true;
}

void Listing::put(std::span<std::int32_t> board, std::int32_t row, std::int32_t column) const {
  if (by_column_) std::swap(row, column);
  board[row] = column;
}

void Listing::append(const Endgame::Node& solution, Numbers& batch) const {
  batch.insert(batch.end(), board_.begin(), board_.end());
  const auto columns = std::span(batch).last(board_.size());
  for (int row = 0; row < rest_.size(); row++) {
    put(columns, rest_.rows[row], rest_.columns[std::countr_zero(solution[row])]);
  }
  if (!unique_) return;
  Numbers rows(columns.size());
  for (std::size_t row = 0; row < columns.size(); row++) rows[columns[row]] = static_cast<int>(row);
  if (!(by_column_ ? is_first_of_class(rows, columns) : is_first_of_class(columns, rows))) {
    batch.resize(batch.size() - board_.size());
  }
}

}  // namespace queenly
