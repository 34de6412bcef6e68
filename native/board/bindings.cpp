#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "board/lines.h"
#include "board/solution_set.h"
#include "common/gil.h"
#include "common/packed.h"

namespace nb = nanobind;
using queenly::Attacks;
using queenly::SolutionSet;
using queenly::Step;
using queenly::Straight;
using queenly::unpack;

namespace {

void check_signals() {
  nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals()) throw nb::python_error();
}

// What `answer` says of each full board in a batch.
template <class Answer>
nb::list for_each_board(std::size_t size, const nb::bytes& batch, Answer answer) {
  const auto columns = unpack(batch);
  nb::list answers;
  for (std::size_t index = 0; index < columns.size() / size; index++) {
    answers.append(answer(columns.subspan(index * size, size), index));
  }
  return answers;
}

}  // namespace

NB_MODULE(board, module) {
  nb::set_leak_warnings(false);  // A cache keeps its objects.

  module.def("conflict_count", [](std::int32_t size, nb::bytes rows, nb::bytes columns) {
    const auto row_numbers = unpack(rows), column_numbers = unpack(columns);
    // A small board is done sooner than the lock could change hands.
    if (size < 1000)
      return queenly::conflict_count(size, row_numbers, column_numbers, check_signals);
    const queenly::WithoutGil released;
    return queenly::conflict_count(size, row_numbers, column_numbers, check_signals);
  });
  module.def("conflict_counts", [](std::int32_t size, nb::bytes batch) {
    return for_each_board(size, batch, [&](auto columns, std::size_t) {
      return queenly::conflict_count(size, {}, columns, check_signals);
    });
  });
  nb::class_<Attacks>(module, "Attacks")
      .def("__init__",
           [](Attacks* self, std::vector<Straight> straights, std::vector<Step> leaps,
              std::vector<Step> doubled) { new (self) Attacks{straights, leaps, doubled}; })
      .def("count",
           [](const Attacks& self, std::int32_t size, nb::bytes rows, nb::bytes columns) {
             const auto row_numbers = unpack(rows), column_numbers = unpack(columns);
             const queenly::WithoutGil released;
             return queenly::conflict_count(size, self, row_numbers, column_numbers, check_signals);
           })
      .def("counts",
           [](const Attacks& self, std::int32_t size, nb::bytes batch) {
             return for_each_board(size, batch, [&](auto columns, std::size_t) {
               return queenly::conflict_count(size, self, {}, columns, check_signals);
             });
           })
      .def("first", [](const Attacks& self, std::int32_t size, nb::bytes rows, nb::bytes columns,
                       std::size_t most) {
        const auto row_numbers = unpack(rows), column_numbers = unpack(columns);
        const queenly::WithoutGil released;
        return queenly::first_conflicts(size, self, row_numbers, column_numbers, most,
                                        check_signals);
      });
  module.def("all_below", [](std::int32_t size, nb::bytes numbers) {
    return queenly::all_below(size, unpack(numbers));
  });
  nb::class_<SolutionSet>(module, "SolutionSet")
      .def(nb::init<std::size_t, bool>())
      .def("add",
           [](SolutionSet& set, nb::bytes batch, const std::vector<std::int64_t>& lines) {
             return for_each_board(set.size(), batch, [&](auto columns, std::size_t index) {
               return set.add(columns, lines.at(index));
             });
           })
      .def("__contains__",
           [](const SolutionSet& set, nb::bytes columns) { return set.contains(unpack(columns)); });
}
