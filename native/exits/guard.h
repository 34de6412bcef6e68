// Keeps a library that calls exit() from choosing the command's exit status.
//
// OpenBLAS, which NumPy loads, calls exit(1) when it is refused memory, and 1 means "no solution".
// Python never regains control then, so only a handler of C's own can step in.
#pragma once

#include <string>

namespace queenly::exits {

// Until `release`, any call of exit() prints the line on standard error and ends with this status.
void guard(int status, std::string line);
void release();

}  // namespace queenly::exits
