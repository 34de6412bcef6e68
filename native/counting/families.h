// Choosing the rows of prefixes, so that walked classes can share them.
#pragma once

#include <span>

#include "counting/puzzle.h"

namespace queenly::counting {

// Central rows make the prefix that filters best, but classes with the same prefix rows share the
// filter and the slicing. This weighs one against the other, and moves the chosen rows to the front
// of each class. A class's first row stays first, for the steps of a probe are its columns.
void choose_prefix_rows(std::span<Class> classes, int depth, int size, int sliced_queens);

}  // namespace queenly::counting
