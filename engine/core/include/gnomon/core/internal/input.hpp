#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/core/size.hpp"

// What the loaders of all formats share.
namespace gnomon::detail {

/// "over the limit of 9 layers (limits.nodes)", for the unit "layers" and the field "nodes".
std::string over_limit(std::uint64_t limit, std::string_view unit, std::string_view field);

/// Adds `amount` to `total`, or throws an Error of `over_limit`.
void charge(std::uint64_t& total, std::uint64_t amount, std::uint64_t limit, std::string_view unit,
            std::string_view field);

/// The text without its byte-order mark. If that says UTF-16, the result lies in `converted`.
std::string_view as_utf8(std::string_view text, std::string& converted);

/// A parsed value takes many times its length in memory, so JSON is measured before it is parsed.
struct JsonLimits {
  std::uint64_t values = 0;  ///< Keys count too.
  std::uint64_t nesting = 0;
  std::uint64_t nodes = UINT64_MAX;  ///< Items of "nodes" at the top level.
};

/// The text, as `as_utf8` gives it. Stops reading, and throws, once it is past a limit.
std::string_view read_json(const LazyBytes& bytes, const JsonLimits& limits,
                           std::string& converted);

/// The size that parsing would give the image, mostly from its header alone. Throws as that does,
/// with errors that start with `name`.
Size image_size(const LazyBytes& bytes, std::string_view name);

}  // namespace gnomon::detail
