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
    // The rest is for the plan: a typical row set, the share of the groups that it needs, and
    // `Shape`'s members and spacing.
    Half even_rows, odd_rows;
    double walked_share, sliced_share, members, spacing;
  };

  // The rows of a sliced class, and how many groups of each class weigh anything with it.
  struct Meeting {
    Half odd_rows;
    int walked_groups, sliced_groups;
    Part part{};  // Of the sliced placements.
  };

  Colour(const Puzzle& puzzle, const Kernel& kernel, Design design, const Allowance& allowance,
         ListRoom& list_room);

  Method method() const { return plan_.method; }

  // False if this colour's queens can't all have diagonals of their own, whatever their columns.
  bool has_room(Half even_rows, Half odd_rows) const;

  // Whether these rows come before the others, in an order that keeps families together.
  bool comes_before(Half even_rows, Half others) const;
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
  void add_prefixes(const Class& walked, const Placement& head, std::vector<Placement>& prefixes,
                    const Stop& stop) const;
  Tails tails_of(const Class& walked, const Stop& stop) const;

  const Puzzle& puzzle_;
  const Kernel& kernel_;
  Design design_;
  Plan plan_;
  Groups tail_sets_;
  Class all_rows_;
  long long widest_ = 0;  // The greatest `spread` of this colour's columns.

  ListRoom& list_room_;
  long long list_bytes_;  // Expected, of one.
  std::mutex finding_;
  std::map<Half, Kept> kept_;
};

}  // namespace queenly::counting
