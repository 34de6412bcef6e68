#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "common/gil.h"
#include "counting/block.h"
#include "counting/necklaces.h"
#include "counting/plain.h"
#include "counting/turns.h"

namespace nb = nanobind;
using namespace queenly::counting;
using queenly::Stop;

namespace {

const Kernel& kernel_named(std::string_view name) {
  static const std::vector<const Kernel*> kernels = available_kernels();
  for (const Kernel* kernel : kernels) {
    if (kernel->name == name) return *kernel;
  }
  throw std::invalid_argument("this CPU has no such kernel");
}

int checked_size(std::size_t size, std::size_t least) {
  if (size < least || size > kMaxSize) throw std::invalid_argument("the size is out of range");
  return int(size);
}

}  // namespace

NB_MODULE(counting, module) {
  using Released = nb::call_guard<queenly::WithoutGil>;
  nb::set_leak_warnings(false);  // A daemon thread keeps its objects as the program ends.

  static const nb::handle stopped =
      nb::steal(PyErr_NewException("queenly._native.counting.Stopped", nullptr, nullptr)).release();
  module.attr("Stopped") = stopped;
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const queenly::Stopped&) {
      PyErr_SetNone(stopped.ptr());
    }
  });
  nb::class_<Stop>(module, "Stop")
      .def(nb::init<>())
      .def("set", &Stop::set)
      .def("is_set", &Stop::is_set);

  module.def("kernels", [] {
    std::vector<std::string_view> names;
    for (const Kernel* kernel : available_kernels()) names.push_back(kernel->name);
    return names;
  });

  nb::class_<Puzzle>(module, "Puzzle")
      .def("__init__", [](Puzzle* self, u32 rows, u32 columns, const std::vector<u32>& allowed) {
        new (self) Puzzle{checked_size(allowed.size(), 1), rows, columns, {}};
        std::ranges::copy(allowed, self->allowed.begin());
      });

  const Allowance usual;
  nb::class_<Allowance>(module, "Allowance")
      .def(
          "__init__",
          [](Allowance* self, double list_bytes, double table_bytes, double longest_list,
             std::optional<bool> sparse, std::optional<int> tail, std::optional<bool> shares_rows) {
            new (self) Allowance{list_bytes, table_bytes, longest_list, {}, tail, shares_rows};
            if (sparse) self->method = *sparse ? Method::kSparse : Method::kDense;
          },
          nb::kw_only(), nb::arg("list_bytes") = usual.list_bytes,
          nb::arg("table_bytes") = usual.table_bytes, nb::arg("longest_list") = usual.longest_list,
          nb::arg("sparse") = nb::none(), nb::arg("tail") = nb::none(),
          nb::arg("shares_rows") = nb::none());

  nb::class_<Plan>(module, "Plan")
      .def_prop_ro("sparse", [](const Plan& self) { return self.method == Method::kSparse; })
      .def_ro("tail", &Plan::tail)
      .def_ro("shares_rows", &Plan::shares_rows);
  nb::class_<Rehearsal>(module, "Rehearsal")
      .def_ro("seconds", &Rehearsal::seconds)
      .def_ro("checksum", &Rehearsal::checksum);

  nb::class_<Round>(module, "Round")
      .def(
          "count",
          [](Round& self, int first, int end, const Stop& stop) {
            return self.count({first, end}, stop);
          },
          Released());

  nb::class_<Block>(module, "Block")
      .def(
          "__init__",
          [](Block* self, const Puzzle& puzzle, bool weighted, std::vector<Half> even_halves,
             std::string_view kernel, std::optional<Allowance> allowance) {
            new (self) Block(puzzle, weighted, std::move(even_halves), kernel_named(kernel),
                             allowance.value_or(Allowance{}));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg("allowance") = nb::none())
      .def("plan", &Block::plan, nb::rv_policy::copy)
      .def(
          "rehearse",
          [](Block& self, Half odd_half, const std::vector<std::size_t>& members,
             const Stop& stop) { return self.rehearse(odd_half, members, stop); },
          Released())
      .def(
          "round",
          [](Block& self, Half odd_half, const std::vector<std::size_t>& members) {
            return self.round(odd_half, members);
          },
          nb::keep_alive<0, 1>())
      .def("free_idle_workspaces", &Block::free_idle_workspaces);

  nb::class_<Necklaces>(module, "Necklaces")
      .def(
          "__init__",
          [](Necklaces* self, int size, int light_queens, bool weighted, std::string_view kernel,
             std::optional<Allowance> allowance) {
            new (self) Necklaces(size, light_queens, weighted, kernel_named(kernel),
                                 allowance.value_or(Allowance{}));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg("allowance") = nb::none())
      .def(
          "round",
          [](Necklaces& self, Half odd_half, const std::vector<Half>& even_halves, u32 part,
             u32 parts) { return self.round(odd_half, even_halves, {part, parts}); },
          nb::arg(), nb::arg(), nb::arg("part") = 0, nb::arg("parts") = 1, nb::keep_alive<0, 1>())
      .def("plan", &Necklaces::plan, nb::rv_policy::copy)
      .def(
          "rehearse",
          [](Necklaces& self, Half odd_half, const std::vector<Half>& even_halves,
             const Stop& stop) { return self.rehearse(odd_half, even_halves, stop); },
          Released())
      .def("free_idle_workspaces", &Necklaces::free_idle_workspaces);

  module.def("count_plainly", count_plainly, Released());
  module.def(
      "count_half_turn",
      [](std::size_t size, const Stop& stop) {
        return count_half_turn(checked_size(size, 2), stop);
      },
      Released());
  module.def(
      "count_quarter_turn",
      [](std::size_t size, const Stop& stop) {
        return count_quarter_turn(checked_size(size, 2), stop);
      },
      Released());
}
