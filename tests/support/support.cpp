#include "support/support.hpp"

#include <algorithm>
#include <ostream>
#include <random>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"

namespace gnomon {

std::ostream& operator<<(std::ostream& stream, Rgba8 pixel) {
  return stream << '(' << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ", " << +pixel.a
                << ')';
}

namespace test {

namespace fs = std::filesystem;

TempFolder::TempFolder()
    : path_(fs::temp_directory_path() / ("gnomon-test-" + std::to_string(std::random_device()()))) {
  fs::create_directory(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

TestPath TempFolder::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  detail::write_file(file, bytes);
  return file;
}

LogCapture::LogCapture()
    : outer_(set_log_handler(
          [this](LogLevel /*level*/, std::string_view text) { messages_.emplace_back(text); })) {}

LogCapture::~LogCapture() { set_log_handler(std::move(outer_)); }

int LogCapture::count_containing(std::string_view text) const {
  return static_cast<int>(std::ranges::count_if(messages_, [&](const std::string& message) {
    return message.find(text) != std::string::npos;
  }));
}

testing::AssertionResult throws_error(const std::function<void()>& action,
                                      std::initializer_list<std::string_view> parts) {
  try {
    action();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    for (const std::string_view part : parts) {
      if (message.find(part) == std::string_view::npos) {
        return testing::AssertionFailure() << '"' << message << "\" lacks \"" << part << '"';
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

int difference(Rgba8 a, Rgba8 b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int count_different(const Image& a, const Image& b, int tolerance) {
  if (a.size != b.size) throw std::invalid_argument("the images differ in size");
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += difference(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
  }
  return count;
}

}  // namespace test
}  // namespace gnomon
