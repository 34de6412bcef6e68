// Hall's theorem: each owner can have a partner of its own, unless some owners have too few between
// them. The owners here are rows or columns, and their partners the lines that cross them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace queenly {

constexpr std::size_t kAnyReach = std::numeric_limits<std::size_t>::max();

// `Edges` is called as edges(owner, visit), and calls visit(partner, is_open) for each partner that
// the owner might take, until that returns true. `is_open()` is asked only where it matters.
template <class Edges>
class Matching {
 public:
  Matching(int owners, std::size_t partners, Edges edges)
      : edges_(std::move(edges)), owners_(owners), partners_(partners) {
    for (int owner = 0; owner < owners; owner++) single_.push_back(owner);
  }

  // Some owners that have one partner too few, of which none can be left out. It is empty if there
  // are none, or if a round of the search would look at more than `reach` matched owners.
  std::vector<int> crowd(std::size_t reach = kAnyReach) {
    while (!single_.empty()) {
      grow_trees(single_, reach);
      if (std::erase_if(single_, [&](int owner) { return is_matched(owner); }) > 0) continue;
      const std::vector<int> tree = grow_trees({single_.front()}, reach);
      if (!is_matched(single_.front())) return tree;
      single_.erase(single_.begin());
    }
    return {};
  }

  // The owner that has taken this partner, once `crowd` has matched them all.
  int owner_of(int partner) const { return partners_[partner].owner; }

 private:
  static constexpr int kNobody = -1;

  struct Owner {
    int partner = kNobody, root = kNobody, parent = kNobody;
  };
  struct Partner {
    int owner = kNobody;
    std::uint32_t seen_in_round = 0;
  };

  bool is_matched(int owner) const { return owners_[owner].partner != kNobody; }

  // Grows a tree of alternating paths from each root, breadth first, until it meets a free
  // partner. Returns the owners in the trees, or nothing if they are out of reach.
  std::vector<int> grow_trees(std::vector<int> queue, std::size_t reach) {
    round_++;
    const std::size_t roots = queue.size();
    for (const int root : queue) owners_[root].root = root;
    for (std::size_t next = 0, looks = 0; next < queue.size(); next++) {
      const int owner = queue[next], root = owners_[owner].root;
      if (is_matched(root)) continue;
      if (next >= roots && ++looks > reach) return {};
      edges_(owner, [&](int line, auto is_open) {
        Partner& partner = partners_[line];
        if (partner.seen_in_round == round_ || !is_open()) return false;
        partner.seen_in_round = round_;
        if (partner.owner == kNobody) {
          augment(owner, line);
          return true;
        }
        owners_[partner.owner].root = root;
        owners_[partner.owner].parent = owner;
        queue.push_back(partner.owner);
        return false;
      });
    }
    return queue;
  }

  // The owner takes a free partner, and each on the path to the root takes the one left behind.
  void augment(int owner, int line) {
    for (; line != kNobody; owner = owners_[owner].parent) {
      partners_[line].owner = owner;
      line = std::exchange(owners_[owner].partner, line);
    }
  }

  Edges edges_;
  std::vector<Owner> owners_;
  std::vector<Partner> partners_;
  std::vector<int> single_;  // The owners with no partner yet.
  std::uint32_t round_ = 0;
};

}  // namespace queenly
