#include "gnomon/core/file.hpp"

#include <cctype>
#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path, std::error_code cause) {
  throw Error(fmt::format("{}: cannot {}: {}", path.string(), verb, cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file ? std::error_code() : last_error();
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_to("read", path, error);
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail_to("read", path, last_error());
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (fs::is_other(fs::status(path, ignored))) {  // A device or a pipe must not be replaced.
    if (const std::error_code error = write_in_place(path, bytes)) fail_to("write", path, error);
    return;
  }
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // Writes through a symbolic link.
  const fs::path draft = target.parent_path() / fmt::format(".gnomon-{:x}", std::random_device()());
  if (!error) error = write_in_place(draft, bytes);
  if (!error) fs::rename(draft, target, error);
  if (error) {
    fs::remove(draft, ignored);
    fail_to("write", path, error);
  }
}

std::string lower_case_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return extension;
}

}  // namespace gnomon::detail
