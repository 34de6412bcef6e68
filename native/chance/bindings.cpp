#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "chance/chains.h"
#include "common/gil.h"
#include "common/packed.h"

namespace nb = nanobind;
using namespace queenly;
using namespace queenly::chance;

namespace {

using NativeSquares = std::pair<nb::bytes, nb::bytes>;

struct ChanceStop : Stop {};  // A type of its own, as another module binds `Stop` itself.

SquareList squares_of(const NativeSquares& squares) {
  return {unpack(squares.first), unpack(squares.second)};
}

// Joins the solutions that make(random) gives for the streams from `first` up to `end`.
template <class Make>
nb::bytes solutions(std::uint64_t seed, std::uint64_t first, std::uint64_t end, Make make) {
  Numbers all;
  {
    WithoutGil released;
    for (std::uint64_t index = first; index < end; index++) {
      Random random = stream(seed, index);
      const Numbers solution = make(random);
      all.insert(all.end(), solution.begin(), solution.end());
    }
  }
  return nb::bytes(all.data(), all.size() * sizeof(std::int32_t));
}

}  // namespace

NB_MODULE(chance, module) {
  nb::set_leak_warnings(false);  // A parked thread keeps its objects.

  nb::class_<ChanceStop>(module, "Stop").def(nb::init<>()).def("set", [](ChanceStop& self) {
    self.set();
  });

  nb::class_<OpenBoard>(module, "OpenBoard")
      .def("__init__",
           [](OpenBoard* self, std::int32_t size, const NativeSquares& queens,
              const NativeSquares& blocked) {
             new (self) OpenBoard(size, squares_of(queens), squares_of(blocked));
           })
      .def_prop_ro("is_roomy", &OpenBoard::is_roomy)
      .def("balance",
           [](OpenBoard& self, const ChanceStop& stop) {
             WithoutGil released;
             self.balance(stop);
           })
      .def("climbs",
           [](const OpenBoard& self, std::uint32_t effort, bool keeps, std::uint64_t seed,
              std::uint64_t first, std::uint64_t end, const ChanceStop& stop) {
             std::vector<std::pair<double, std::int64_t>> values;
             nb::bytes reached = solutions(seed, first, end, [&](Random& random) {
               Climb result = climb(self, effort, random, stop);
               values.emplace_back(result.value.mantissa, result.value.exponent);
               return keeps ? std::move(result.solution) : Numbers{};
             });
             return std::pair(values, reached);
           })
      .def("descents",
           [](const OpenBoard& self, const nb::bytes& solution, std::uint32_t effort,
              std::uint64_t seed, std::uint64_t first, std::uint64_t end, const ChanceStop& stop) {
             const auto columns = unpack(solution);
             std::vector<std::pair<double, std::int64_t>> values;
             WithoutGil released;
             for (std::uint64_t index = first; index < end; index++) {
               Random random = stream(seed, index);
               const Value value = descend(self, columns, effort, random, stop);
               values.emplace_back(value.mantissa, value.exponent);
             }
             return values;
           })
      .def("walks", [](const OpenBoard& self, std::uint64_t trips, std::uint64_t seed,
                       std::uint64_t first, std::uint64_t end, const ChanceStop& stop) {
        return solutions(seed, first, end,
                         [&](Random& random) { return walk(self, trips, random, stop); });
      });
}
