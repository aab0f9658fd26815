#pragma once

#include "parse/json.hpp"

namespace gnomon::lottie {

/// Rewrites the rules of a dotLottie theme that apply to `animation` as the text of a JSON object:
/// `slots` lists Lottie properties, each with its `sid`, and `unknown` the types that are not
/// known.
std::string theme_as_slots(Json theme, std::string_view animation);

}  // namespace gnomon::lottie
