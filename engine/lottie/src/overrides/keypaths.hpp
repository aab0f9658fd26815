#pragma once

#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// A property, or with none, the text.
using Overridable = std::optional<LottieProperty>;

/// The values that a keypath reaches.
struct Matches {
  std::string keypath;
  Overridable property;
  std::vector<std::uint64_t> keys;  ///< From `target_key`.
};

/// Throws, with suggestions, if there are none.
Matches match_keypath(const Composition& composition, std::string_view keypath,
                      Overridable property);

std::vector<std::string> list_keypaths(const Composition& composition);

}  // namespace gnomon::lottie
