// What one thread counts in. It is kept between calls, since fresh memory costs a fault a page.
#pragma once

#include <deque>
#include <list>
#include <mutex>
#include <utility>

#include "counting/kernel.h"

namespace queenly::counting {

// Tables to borrow and give back.
template <class Table>
class Shelf {
 public:
  Table* borrow() {
    if (idle_.empty()) return &all_.emplace_back();
    Table* const table = idle_.back();
    idle_.pop_back();
    return table;
  }
  void give_back(Table* table) { idle_.push_back(table); }
  void give_back_all() {
    idle_.clear();
    for (auto table = all_.rbegin(); table != all_.rend(); ++table) idle_.push_back(&*table);
  }

 private:
  std::deque<Table> all_;
  std::vector<Table*> idle_;
};

struct Workspace {
  std::vector<Tally*> empty_tallies(std::size_t count, int rows, int columns, const Stop& stop) {
    std::vector<Tally*> borrowed(count);
    for (Tally*& tally : borrowed) {
      stop.poll();
      tally = tallies.borrow();
      tally->shape(rows, columns);
      tally->clear();
    }
    return borrowed;
  }

  void give_back_all() {
    tallies.give_back_all();
    sums.give_back_all();
    weights.give_back_all();
  }

  std::unique_ptr<Joiner> joiner;
  std::array<SlicedList, 2> met;              // For tallies, and for probes.
  std::array<SlicedList, kMaxHalf> narrowed;  // By depth.
  Shelf<Tally> tallies, sums;
  Shelf<Weights> weights;
};

// A workspace for each thread that is at work.
class Workspaces {
 public:
  Workspaces(const Kernel& kernel, int size) : kernel_(kernel), size_(size) {}

  class Loan {
   public:
    explicit Loan(Workspaces& lender) : lender_(lender) {
      const std::lock_guard lock(lender.lending_);
      if (lender.idle_.empty()) lender.idle_.emplace_back();
      Workspace& first = lender.idle_.front();
      if (!first.joiner) first.joiner = lender.kernel_.joiner(lender.size_);
      held_.splice(held_.begin(), lender.idle_, lender.idle_.begin());
    }
    Loan(const Loan&) = delete;
    ~Loan() {
      held_.front().give_back_all();
      const std::lock_guard lock(lender_.lending_);
      lender_.idle_.splice(lender_.idle_.begin(), held_);
    }
    Workspace& operator*() const { return held_.front(); }

   private:
    Workspaces& lender_;
    mutable std::list<Workspace> held_;  // Only one, which moves between lists with no allocation.
  };

  // Frees those that no thread is using, and says how many there were.
  std::size_t free_idle() {
    const std::lock_guard lock(lending_);
    return std::exchange(idle_, {}).size();
  }

 private:
  const Kernel& kernel_;
  int size_;
  std::mutex lending_;
  std::list<Workspace> idle_;
};

}  // namespace queenly::counting
