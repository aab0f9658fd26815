#pragma once

#include <map>

#include "gnomon/core/internal/byte_source.hpp"

namespace gnomon::detail {

struct ByteSource::Archive {
  std::function<std::string(std::uint64_t index, const ByteCounter& count)> read;
  std::map<std::string, std::uint64_t> indices;  // By name.
  std::map<std::string, std::string> names;      // By themselves in lower case.

  static std::string name_of(const std::filesystem::path& path) {
    const std::u8string name = path.lexically_normal().generic_u8string();
    return {name.begin(), name.end()};
  }
};

}  // namespace gnomon::detail
