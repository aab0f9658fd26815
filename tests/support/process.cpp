// What Linux and Windows share. process_linux.cpp and process_windows.cpp have the rest.
#include "support/process.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace gnomon::test {

int Outcome::error_lines() const { return static_cast<int>(std::ranges::count(err, '\n')); }

void VirtualDisplay::move_pointer(Vec2 to) const {
  const glm::ivec2 pixel = to;
  xdotool({"mousemove", std::to_string(pixel.x), std::to_string(pixel.y)});
}

bool step_until(const std::function<void()>& step, const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (std::chrono::steady_clock::now() < deadline) {
    step();
    if (done()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

}  // namespace gnomon::test
