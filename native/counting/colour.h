// One colour of some row sets: its plan, its walked lists, and the joins that they take part in.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "counting/plan.h"
#include "counting/round.h"
#include "counting/workspace.h"

namespace queenly::counting {

// White queens on even rows stand on even columns, and black ones on odd columns.
constexpr int kWhite = 0, kBlack = 1;

// The room that is left for walked lists, among all colours and threads.
using ListRoom = std::atomic<long long>;

// A colour's queens on even rows are walked, and those on odd rows are sliced.
class Colour {
 public:
  struct Design {
    int colour;
    Role role;
    Groups walked, sliced;
    Half even_rows, odd_rows;  // A typical row set, for the plan.
  };

  // The rows of a sliced class, and how many groups of each class weigh anything with it.
  struct Meeting {
    Half odd_rows;
    int walked_groups, sliced_groups;
    Part part{};  // Of the sliced placements.
  };

  Colour(const Puzzle& puzzle, const Kernel& kernel, Design design, const Allowance& allowance,
         ListRoom& list_room);

  const Plan& plan() const { return plan_; }

  // A free column near the middle of the walked classes' half.
  int middle_column() const;

  // False if this colour's queens can't all have diagonals of their own, whatever their columns.
  bool has_room(Half even_rows, Half odd_rows) const;

  // Whether two walked classes have the same prefix rows, where those are the most central.
  bool is_same_family(Half even_rows, Half others) const;

  // Lists a meeting's sliced class in the workspace, for any number of tallies or probes.
  void meet(const Meeting& meeting, Workspace& workspace, const Stop& stop) const;

  // Builds the walked lists that are missing and have room. Threads that ask at once share the
  // work.
  void prepare(std::span<const Half> even_rows, Workspace& workspace, const Stop& stop);

 private:
  friend class Descent;
  struct Kept {
    std::mutex building;
    std::unique_ptr<const WalkedList> list;
    std::atomic<bool> is_settled{false};
  };

  Class walked_class(Half even_rows) const { return Class(puzzle_, 0, design_.colour, even_rows); }
  Class sliced_class(Half odd_rows) const {
    return Class(puzzle_, 1, 1 - design_.colour, odd_rows);
  }
  Kept& kept(Half even_rows);
  std::unique_ptr<const WalkedList> walked_list(Half even_rows, Workspace& workspace,
                                                const Stop& stop);
  Tails tails_of(const Class& walked, const Stop& stop) const;

  const Puzzle& puzzle_;
  const Kernel& kernel_;
  Design design_;
  Plan plan_;
  TailSets tail_sets_;
  long long widest_ = 0;  // The greatest `spread` of this colour's columns.

  ListRoom& list_room_;
  long long list_bytes_;  // Expected, of one.
  std::mutex finding_;
  std::map<Half, Kept> kept_;
};

}  // namespace queenly::counting
