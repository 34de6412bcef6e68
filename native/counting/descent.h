// The joins of some walked classes with one sliced class.
#pragma once

#include "counting/colour.h"

namespace queenly::counting {

// Takes the walked classes down the tree of their first queens, and narrows the sliced list on the
// way. Classes that start with the same rows share each narrowing. The colour must have met the
// sliced class in this workspace.
class Descent {
 public:
  Descent(Colour& colour, const Colour::Meeting& meeting, std::span<const Half> even_rows,
          Workspace& workspace, const Stop& stop);

  // Each adds to one tally, or to one count, for each walked class.
  void tally(std::span<Tally* const> tallies, const Stop& stop);
  void probe(Steps steps, std::span<const Weights* const> weights, std::span<u64> counts,
             const Stop& stop);

 private:
  // Gets a join, and the place among the sorted classes of its first one.
  using Visit = std::function<void(const Join&, std::size_t first)>;

  // Neighbours among the sorted classes that start with the same rows.
  struct Family {
    std::size_t first, end;
    Class rows;                       // Those that they share.
    Class tested_rows;                // Every row that is in one of their tails.
    std::vector<Family> subfamilies;  // By the next row, until the prefix is whole.
  };

  // Some item for each class, in the order of the joins.
  template <class Item>
  std::vector<Item> sorted(std::span<const Item> given) const {
    std::vector<Item> items;
    for (std::size_t place : order_) items.push_back(given[place]);
    return items;
  }

  void for_each_join(Steps steps, const Visit& visit, const Stop& stop);
  std::vector<Family> families(std::size_t first, std::size_t end, int depth) const;
  void descend(std::span<const Family> families, int depth, const Placement& placed,
               const Visit& visit, const Stop& stop);
  void join(const Family& family, int depth, const Placement& placed, const Visit& visit,
            const Stop& stop);
  SlicedList& list_at(int depth);

  const Colour& colour_;
  const Plan plan_;
  const Colour::Meeting meeting_;
  Workspace& workspace_;
  std::vector<std::size_t> order_;
  std::vector<Class> whole_classes_;
  std::vector<const WalkedList*> lists_;
  std::vector<Class> classes_;  // With only the squares of the steps in hand.
  std::vector<Walked> walked_;
  std::map<Half, Tails> tails_;
  std::vector<Placement> prefixes_;
};

}  // namespace queenly::counting
