#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/vector/raster_limits.hpp"

namespace gnomon {

namespace lottie {
struct Composition;
}

/// A file past one of these is refused.
struct LottieLimits {
  std::uint64_t file_bytes = 64U << 20U;      ///< Bytes of the file and of the images beside it.
  std::uint64_t unpacked_bytes = 64U << 20U;  ///< Bytes out of its zip, gzip and base64.
  std::uint64_t json_values = 4'500'000;      ///< Values and keys in its JSON.
  std::uint64_t nesting = 256;  ///< Levels of precomps and shape groups together, and of parents.
  /// Layers, shapes, letters and gradient stops, with precomps and repeaters expanded.
  std::uint64_t nodes = 200'000;
  std::uint64_t vertices = 5'000'000;       ///< Of paths, stars and zig-zags, expanded likewise.
  std::uint64_t image_pixels = 48U << 20U;  ///< Pixels of all images together.
  RasterLimits raster;                      ///< Checked when a frame is drawn.
  /// Steps of all expressions in one frame; 16 bytes of memory count as one. One expression may
  /// take an eighth. Past it the file is not refused: keyframed values are used, with a warning.
  std::uint64_t expression_steps = 2'000'000;
};

/// How load_lottie and parse_lottie read a file.
struct LottieOptions {
  std::string animation;  ///< The id of one in a dotLottie file. By default its initial one.
  LottieLimits limits;
};

/// A named range of frames.
struct LottieMarker {
  std::string name;
  double start = 0;  ///< Its first frame, counted from the in-point and kept within the animation.
  double end = 0;    ///< Exclusive. Equal to `start` for a marker without a duration.

  /// The animation's frame that is `frame` frames into the marker, clamped to its last.
  double frame_at(double frame) const;
};

/// A loaded Lottie animation. It is immutable: copies are cheap, and any number of threads may
/// share one. `LottieRasterizer` draws it.
class Lottie {
 public:
  /// As in messages: the path or the name that it was given.
  const std::string& name() const;
  /// The file, as an absolute path. Empty if it was parsed from memory.
  const std::filesystem::path& path() const;
  /// The composition's width and height.
  Vec2 size() const;
  /// Frames count from 0 at the in-point up to this, exclusive. It may have a fraction.
  double frame_count() const;
  /// The last frame that shows the animation: `frame_count()` − 1, and at least 0.
  double last_frame() const;
  double frame_rate() const;
  Seconds duration() const { return Seconds(frame_count() / frame_rate()); }

  std::vector<LottieMarker> markers() const;
  /// Throws, naming the markers that there are, if there is none by that name.
  LottieMarker marker(std::string_view name) const;
  /// The dot-separated names of every layer, group, shape and effect.
  std::vector<std::string> keypaths() const;
  /// The id of this animation in its dotLottie file, or else nothing.
  const std::string& animation() const;
  /// The ids of all animations in a dotLottie file.
  std::vector<std::string> animations() const;
  /// The ids of its themes in a dotLottie file, for `LottieOverrides::set_theme`.
  std::vector<std::string> themes() const;
  /// The theme that it has until another is set. Empty for none.
  std::string initial_theme() const;
  /// Each feature in the file that is not drawn. Loading warns once of each.
  std::vector<std::string> unsupported_features() const;

  /// Whether both come from one load.
  friend bool operator==(const Lottie&, const Lottie&) = default;

 private:
  friend lottie::Composition;
  explicit Lottie(std::shared_ptr<const lottie::Composition> composition);

  detail::Shared<const lottie::Composition> composition_;
};

/// Reads Lottie JSON, dotLottie or a Telegram sticker (.tgs), told apart by content. Images and
/// fonts come from the file itself, or from its folder or below; never from elsewhere.
Lottie load_lottie(const std::filesystem::path& path, const LottieOptions& options = {});
/// The same from memory, where only embedded images load. Errors start with `name`.
Lottie parse_lottie(std::string_view bytes, std::string_view name = "Lottie",
                    const LottieOptions& options = {});

namespace detail {
/// Reads its file anew, with the options that it was loaded with.
Lottie load_again(const Lottie& lottie);
/// The bytes that it was loaded from, for a scene file to hold.
std::string_view source_of(const Lottie& lottie);
/// Those that its text names, with commas between.
std::string font_families_of(const Lottie& lottie);
}  // namespace detail

}  // namespace gnomon
