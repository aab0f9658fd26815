#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "gnomon/core/math.hpp"

namespace gnomon::test {

struct Outcome {
  int status = -1;  ///< Or 128 plus the signal that ended it.
  std::string out;
  std::string err;

  int error_lines() const;
};

/// In the environment of this process, and of those that it starts.
void set_variable(const char* name, const char* value);

/// Runs a program to its end, in `folder`. `command` may start with NAME=VALUE words, as for
/// env(1). If it aborts, as it does for an OpenGL error or a sanitizer's report, the test fails.
Outcome run(const std::vector<std::string>& command, const std::filesystem::path& folder = ".");

/// While it lives, this process can write no file beyond so many bytes.
class FullDisk {
 public:
  explicit FullDisk(std::size_t bytes);
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk();

 private:
  std::size_t limit_before_;
};

/// An X server of the test's own, which DISPLAY names while the object lives. It has no window
/// manager, so a window opens at the top left, and keys go to the one under the pointer.
class VirtualDisplay {
 public:
  VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// Such as {"key", "F1"}. The server has the events when it returns.
  void xdotool(std::vector<std::string> arguments) const;
  void move_pointer(Vec2 to) const;

 private:
  int server_ = 0;
};

/// Calls `step` until `done`, for at most two minutes. Waiting on a state, never on a time, keeps
/// window tests steady on a loaded machine.
bool step_until(const std::function<void()>& step, const std::function<bool()>& done);

}  // namespace gnomon::test
