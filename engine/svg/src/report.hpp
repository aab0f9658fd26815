#pragma once

#include <set>
#include <string>
#include <string_view>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"
#include "gnomon/core/internal/utf8.hpp"
#include "gnomon/svg/svg.hpp"

namespace gnomon::svg {

/// A file is past a limit. Unlike other faults in a file that it names, this ends the load.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// Counts one kind of work in a load or a picture.
class Tally {
 public:
  /// The work may be `factor` times the limit that the error states.
  Tally(std::uint64_t limit, const char* unit, const char* field, std::uint64_t factor = 1)
      : limit_(limit),
        left_(limit > UINT64_MAX / factor ? UINT64_MAX : limit * factor),
        unit_(unit),
        field_(field) {}

  /// `line` is the place for the error, unless it is 0.
  void add(std::uint64_t amount, long line = 0) {
    if (amount > left_) refuse(line);
    left_ -= amount;
  }
  [[noreturn]] void refuse(long line) const {
    throw LimitError((line > 0 ? "line " + std::to_string(line) + ": " : "") +
                     detail::over_limit(limit_, unit_, field_));
  }

 private:
  std::uint64_t limit_;
  std::uint64_t left_;
  const char* unit_;
  const char* field_;
};

/// What the steps of one load share: its limits, and what it could not draw.
struct LoadReport {
  const SvgLimits& limits;
  Tally bytes{limits.unpacked_bytes, "unpacked bytes", "unpacked_bytes"};
  Tally style_bytes{limits.unpacked_bytes, "bytes, with references and CSS variables filled in",
                    "unpacked_bytes", 8};
  Tally nodes{limits.nodes, "elements, with references expanded", "nodes"};
  Tally rules{limits.nodes, "style rules, keyframes and animations", "nodes", 10};
  Tally steps{limits.nodes, "elements' worth of selectors and timing", "nodes", 300};
  Tally image_pixels{limits.image_pixels, "pixels in images", "image_pixels"};
  std::set<std::string> unsupported;

  void note(std::string feature) {
    constexpr std::size_t most = 100;
    unsupported.insert(unsupported.size() < most ? std::move(feature) : "and more");
  }
};

/// Text from a file, made fit for one line of a message.
inline std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 0 && size < text.size() && detail::continues_character(text[size])) --size;
  std::string part(text.substr(0, size));
  for (char& letter : part) letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  return '"' + part + (size < text.size() ? "…\"" : "\"");
}

}  // namespace gnomon::svg
