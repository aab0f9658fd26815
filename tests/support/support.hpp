#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/log.hpp"

namespace gnomon {
std::ostream& operator<<(std::ostream& stream, Rgba8 pixel);
}

namespace gnomon::test {

#ifdef _WIN32
/// Tests pass paths as strings, to which only a POSIX path converts by itself.
struct TestPath : std::filesystem::path {
  TestPath(std::filesystem::path given) : path(std::move(given)) {}
  operator std::string() const { return string(); }
};
#else
using TestPath = std::filesystem::path;
#endif

/// An empty folder that goes away with the object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const TestPath& path() const { return path_; }
  TestPath operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Makes the file, and the folders above it, and returns its path.
  TestPath write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  TestPath path_;
};

/// Collects what the engine logs while the object lives.
class LogCapture {
 public:
  LogCapture();
  LogCapture(const LogCapture&) = delete;
  LogCapture& operator=(const LogCapture&) = delete;
  ~LogCapture();

  const std::vector<std::string>& messages() const { return messages_; }
  int count_containing(std::string_view text) const;

 private:
  std::vector<std::string> messages_;
  LogHandler outer_;
};

/// Passes if `action` throws a gnomon::Error whose message holds every one of `parts`.
testing::AssertionResult throws_error(const std::function<void()>& action,
                                      std::initializer_list<std::string_view> parts);

/// The largest difference in any channel.
int difference(Rgba8 a, Rgba8 b);
/// How many pixels differ by more than `tolerance`. The sizes must be equal.
int count_different(const Image& a, const Image& b, int tolerance = 0);

}  // namespace gnomon::test
