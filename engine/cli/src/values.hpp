#pragma once

#include <stdexcept>
#include <string_view>

#include "options.hpp"

// The values of options, from text.
namespace gnomon::cli {

/// A call that is wrong whatever the files hold: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

double parse_number(std::string_view text, double least, double most);
int parse_integer(std::string_view text, int least, int most);
Size parse_size(std::string_view text);
Color parse_color(std::string_view text);
FrameRange parse_frame_range(std::string_view text);
KeypathColor parse_keypath_color(std::string_view text);
/// X,Y[,W,H].
void parse_placement(std::string_view text, OverlayOptions& overlay);
/// ANGLE,DISTANCE,SOFTNESS.
DropShadow parse_shadow(std::string_view text);

}  // namespace gnomon::cli
