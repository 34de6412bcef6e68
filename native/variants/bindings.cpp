#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "common/gil.h"
#include "variants/search.h"

namespace nb = nanobind;
using namespace queenly;
using namespace queenly::variants;

namespace {

struct VariantsStop : Stop {};  // A type of its own, as another module binds `Stop` itself.

// A count, divided into cases that threads may take in any order.
struct Cases {
  Lines lines;
  std::vector<Case> cases;
};

Squares squares_of(const nb::bytes& bits, std::size_t words) {
  Squares squares(words);
  const auto* bytes = static_cast<const unsigned char*>(bits.data());
  for (std::size_t index = 0; index < std::min(bits.size(), 8 * words); index++) {
    squares[index / 8] |= u64{bytes[index]} << index % 8 * 8;
  }
  return squares;
}

}  // namespace

NB_MODULE(variants, module) {
  nb::set_leak_warnings(false);  // A parked thread keeps its objects.

  nb::class_<VariantsStop>(module, "Stop").def(nb::init<>()).def("set", [](VariantsStop& self) {
    self.set();
  });

  nb::class_<Cases>(module, "Cases")
      .def("__init__",
           [](Cases* self, std::vector<std::vector<int>> through, int families,
              const std::vector<std::pair<nb::bytes, int>>& given, std::size_t wanted) {
             Lines lines(std::move(through), families);
             std::vector<Case> cases;
             for (const auto& [open, queens] : given) {
               cases.push_back({squares_of(open, lines.words()), queens, cases.size()});
             }
             {
               WithoutGil released;
               cases = Search(lines, Stop{}).divide(std::move(cases), wanted);
             }
             new (self) Cases{std::move(lines), std::move(cases)};
           })
      .def("estimate_steps",
           [](const Cases& self, double most) {
             WithoutGil released;
             return Search(self.lines, Stop{}).estimate_steps(self.cases, most);
           })
      .def("origins",
           [](const Cases& self) {
             std::vector<std::size_t> origins;
             for (const Case& each : self.cases) origins.push_back(each.origin);
             return origins;
           })
      .def("count",
           [](const Cases& self, std::size_t number, u64 enough, const VariantsStop& stop) {
             const Case& each = self.cases.at(number);
             WithoutGil released;
             return Search(self.lines, stop).count(each.open, each.queens, enough);
           });
}
