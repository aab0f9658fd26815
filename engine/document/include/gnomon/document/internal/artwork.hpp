#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gnomon/overlay/player.hpp"

// What scene files and hot reload share: where an item's artwork comes from, and what the item has
// made of it.
namespace gnomon::detail {

struct ArtworkFile {
  enum class Kind { lottie, svg, picture };

  Kind kind = Kind::lottie;
  std::filesystem::path path;
  std::string part;  ///< The animation of a dotLottie file, or the element of an SVG.

  bool exists() const {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
  friend auto operator<=>(const ArtworkFile&, const ArtworkFile&) = default;
};

/// The Lottie or Svg that was baked, or else the content itself.
ItemContent unbaked(const ItemContent& content);
std::optional<BakeOptions> baking_of(const ItemContent& content);
/// Of a Lottie or an Svg.
ItemContent bake(const ItemContent& artwork, const BakeOptions& options);

/// Nothing unless the content is artwork or a loaded picture. The path is empty for artwork that
/// was parsed from memory.
std::optional<ArtworkFile> file_of(const ItemContent& shown);
ItemContent load_artwork(const ArtworkFile& file, const LottieLimits& lottie_limits,
                         const SvgLimits& svg_limits);
/// For content that has a file. It does not bake.
ItemContent load_artwork_again(const ItemContent& shown);

/// What the program has told an item about its Lottie or SVG.
struct ArtworkState {
  std::string marker;
  PlayOptions play;
  double frame = 0;
  bool playing = false;
  bool returning = false;
  double dwell = 0;
  LottieSettings settings;
  std::vector<KeypathOverride> values;
  std::vector<TextOverride> texts;
  std::optional<std::string> theme;  ///< Unless it is the initial one.
  std::vector<SvgOverride> paints;
  bool has_svg_playback = false;  ///< Not for a still SVG, or one that release 0.1 saved.

  static ArtworkState of(const Item& item);
  /// A marker, keypath or selector that the artwork lacks is a warning.
  void restore(const Item& item) const;
};

/// Shows new artwork and keeps the state. What was baked is baked anew.
void replace_artwork(const Item& item, const ItemContent& fresh);

}  // namespace gnomon::detail
