#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "exits/guard.h"

NB_MODULE(exits, module) {
  module.def("guard", queenly::exits::guard);
  module.def("release", queenly::exits::release);
}
