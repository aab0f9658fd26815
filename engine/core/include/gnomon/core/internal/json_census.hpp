#pragma once

#include <cstdint>

#include "gnomon/core/internal/lazy_bytes.hpp"

// A parsed value takes many times its length in memory, so JSON is measured before it is parsed.
namespace gnomon::detail {

struct JsonLimits {
  std::uint64_t values = 0;  ///< Keys count too.
  std::uint64_t nesting = 0;
  std::uint64_t nodes = UINT64_MAX;  ///< Items of "nodes" at the top level.
};

/// Reads all of `utf8_text(bytes)`, but stops and throws once that is past a limit.
std::string_view read_json(const LazyBytes& bytes, const JsonLimits& limits);

}  // namespace gnomon::detail
