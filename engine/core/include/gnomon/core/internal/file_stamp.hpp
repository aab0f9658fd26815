#pragma once

#include <cstdint>
#include <filesystem>

#include "gnomon/core/internal/system.hpp"

namespace gnomon::detail {

/// What a file was like at one moment, which may be that it did not exist. Take the stamp before
/// reading, so that a change during the reading shows.
struct FileStamp {
  std::filesystem::path path;
  std::int64_t written = 0;
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& path) {
    std::error_code ignored;  // Both calls have a value of their own for a missing file.
    return {path, write_time(path), std::filesystem::file_size(path, ignored)};
  }
  bool is_current() const { return *this == of(path); }
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

}  // namespace gnomon::detail
