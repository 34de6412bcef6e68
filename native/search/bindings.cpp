#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "common/gil.h"
#include "common/packed.h"
#include "search/completion.h"
#include "search/construction.h"
#include "search/general/local.h"
#include "search/general/problem.h"
#include "search/listing.h"
#include "search/scarce.h"
#include "search/shortage.h"

namespace nb = nanobind;
using namespace queenly;

namespace {

// Runs work(pulse) without the GIL. Each beat takes it back to run signal handlers and `beat`,
// either of which may raise.
template <class Work>
auto interruptibly(const std::function<void()>& beat, Work work) {
  std::unique_ptr<PyThreadState, decltype(&take_gil)> released(nullptr, take_gil);
  Pulse pulse([&] {
    released.reset();
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (beat) beat();
    released.reset(PyEval_SaveThread());
  });
  released.reset(PyEval_SaveThread());
  return work(pulse);
}

template <class Number>
nb::bytes pack(const std::vector<Number>& numbers) {
  return nb::bytes(numbers.data(), numbers.size() * sizeof(Number));
}

Squares squares_of(nb::handle squares) {
  // The board keeps these bytes alive.
  const nb::object both = squares.attr("native");
  return {unpack(nb::cast<nb::bytes>(both[0])), unpack(nb::cast<nb::bytes>(both[1]))};
}

std::vector<general::Partition> unpack_each(const std::vector<nb::bytes>& partitions) {
  std::vector<general::Partition> spans;
  for (const nb::bytes& each : partitions) spans.push_back(unpack(each));
  return spans;
}

void bind_general_search(nb::module_& module) {
  using namespace general;
  using Partitions = const std::vector<nb::bytes>&;
  using Leaps = const std::vector<Step>&;

  module.def("place_by_local_search",
             [](nb::handle board, const std::vector<Straight>& straights, Leaps leaps,
                int more_queens, std::uint64_t seed, Finds& finds, nb::callable beat) {
               const auto size = nb::cast<std::int32_t>(board.attr("size"));
               const Squares queens = squares_of(board.attr("queens"));
               const Squares blocked = squares_of(board.attr("blocked"));
               return pack(interruptibly(beat, [&](Pulse& pulse) {
                 return place_by_local_search(size, straights, leaps, queens, blocked, more_queens,
                                              seed, finds.nodes, pulse);
               }));
             });

  nb::class_<Tree>(module, "Tree").def_prop_ro("progress", &Tree::progress);

  nb::class_<Problem>(module, "Problem")
      .def("__init__",
           [](Problem* self, int size, Partitions exact, Partitions others, Leaps leaps,
              nb::bytes given, nb::bytes blocked, int more_queens) {
             new (self) Problem(Lines(size, unpack_each(exact), unpack_each(others), leaps),
                                unpack(given), unpack(blocked), more_queens);
           })
      .def(
          "tree",
          [](const Problem& self, bool in_order, int part, int parts) {
            return self.tree({.in_order = in_order, .part = part, .parts = parts});
          },
          nb::keep_alive<0, 1>())
      .def("count",
           [](const Problem& self, Tree& tree, Finds& finds, nb::callable beat) {
             interruptibly(
                 beat, [&](Pulse& pulse) { self.count(tree, finds.wanted, finds.count, pulse); });
           })
      .def(
          "tally",
          [](const Problem& self, Tree& tree, nb::callable beat) {
            return pack(interruptibly(beat, [&](Pulse& pulse) { return self.tally(tree, pulse); }));
          })
      .def("next_batch",
           [](const Problem& self, Tree& tree, std::size_t most, bool unique, bool transposed,
              nb::callable beat) {
             return pack(interruptibly(beat, [&](Pulse& pulse) {
               return self.next_batch(tree, most, unique, transposed, pulse);
             }));
           })
      .def("any", [](const Problem& self, std::uint64_t seed, Finds& finds, nb::callable beat) {
        return pack(
            interruptibly(beat, [&](Pulse& pulse) { return self.any(seed, finds.nodes, pulse); }));
      });
}

}  // namespace

NB_MODULE(search, module) {
  nb::set_leak_warnings(false);  // A parked thread keeps its objects.

  module.def("closed_form", [](std::int32_t size, nb::callable beat) {
    return pack(interruptibly(beat, [&](Pulse& pulse) { return closed_form(size, pulse); }));
  });

  module.def("linear_form", [](int size, int slope, int start, nb::callable beat) {
    return pack(
        interruptibly(beat, [&](Pulse& pulse) { return linear_form(size, slope, start, pulse); }));
  });

  bind_general_search(module);

  nb::class_<Finds>(module, "Finds")
      .def(
          "__init__",
          [](Finds* self, std::uint64_t wanted, bool keeps) {
            new (self) Finds{.wanted = wanted, .keeps = keeps};
          },
          nb::arg("wanted"), nb::arg("keeps"))
      .def_ro("count", &Finds::count)
      .def_ro("nodes", &Finds::nodes);

  nb::class_<ScarceSearch>(module, "ScarceSearch")
      .def_ro("is_refuted", &ScarceSearch::is_refuted)
      .def_ro("is_filled", &ScarceSearch::is_filled)
      .def_ro("nodes", &ScarceSearch::nodes);

  nb::class_<Position>(module, "Position")
      .def("__init__",
           [](Position* self, nb::handle board, nb::callable beat) {
             const auto size = nb::cast<std::int32_t>(board.attr("size"));
             const Squares queens = squares_of(board.attr("queens"));
             const Squares blocked = squares_of(board.attr("blocked"));
             interruptibly(
                 beat, [&](Pulse& pulse) { new (self) Position(size, queens, blocked, pulse); });
           })
      .def_ro("is_legal", &Position::is_legal)
      .def("columns", [](const Position& self) { return pack(self.columns); })
      .def_ro("placements", &Position::placements)
      .def("shortage",
           [](const Position& self, nb::callable beat) -> nb::object {
             const auto found =
                 interruptibly(beat, [&](Pulse& pulse) { return find_shortage(self, pulse); });
             if (!found) return nb::none();
             return nb::make_tuple(int{found->kind}, int{found->lacking}, pack(found->lines));
           })
      .def("fill_by_local_search",
           [](Position& self, std::uint64_t seed, nb::callable beat) {
             return interruptibly(beat, [&](Pulse& pulse) {
               Random random(seed);
               return fill_by_local_search(self, random, pulse);
             });
           })
      .def("search_scarce_lines",
           [](Position& self, nb::callable beat) {
             return interruptibly(beat,
                                  [&](Pulse& pulse) { return search_scarce_lines(self, pulse); });
           })
      .def("complete",
           [](Position& self, Finds& finds, std::uint64_t seed, nb::callable beat) {
             interruptibly(beat, [&](Pulse& pulse) {
               Random random(seed);
               complete(Remainder(self, pulse), finds, random, pulse);
             });
           })
      .def("vary",
           [](const Position& self, int rows, Finds& finds, nb::callable beat) {
             interruptibly(beat, [&](Pulse& pulse) {
               Random random(0);
               complete(Remainder::reopened(self, rows, pulse), finds, random, pulse);
             });
           })
      .def("solution", [](const Position& self, const Finds& finds, std::size_t index) {
        const std::size_t rows = finds.columns.size() / finds.count;
        Numbers columns = self.columns;
        for (std::size_t i = 0; i < rows; i++) {
          columns[self.free_rows[i]] = finds.columns[index * rows + i];
        }
        return pack(columns);
      });

  nb::class_<Listing>(module, "Listing")
      .def("__init__",
           [](Listing* self, const Position& position, bool unique, bool by_column) {
             interruptibly(
                 {}, [&](Pulse& pulse) { new (self) Listing(position, unique, by_column, pulse); });
           })
      .def("next_batch",
           [](Listing& self, nb::callable beat) {
             return pack(interruptibly(beat, [&](Pulse& pulse) { return self.next_batch(pulse); }));
           })
      .def("tally",
           [](Listing& self, nb::callable progress) {
             return pack(interruptibly([&] { progress(self.progress()); },
                                       [&](Pulse& pulse) { return self.tally(pulse); }));
           })
      .def("count", [](Listing& self, nb::callable progress) {
        return interruptibly([&] { progress(self.progress()); },
                             [&](Pulse& pulse) { return self.count(pulse); });
      });
}
