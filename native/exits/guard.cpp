#include "exits/guard.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace queenly::exits {
namespace {

bool is_guarding = false;
int guarded_status = 0;
std::string guarded_line;

void at_exit() {
  if (!is_guarding) return;
  std::fputs(guarded_line.c_str(), stderr);
  std::_Exit(guarded_status);
}

}  // namespace

void guard(int status, std::string line) {
  [[maybe_unused]] static const int registered = std::atexit(at_exit);
  guarded_status = status, guarded_line = std::move(line), is_guarding = true;
}

void release() { is_guarding = false; }

}  // namespace queenly::exits
