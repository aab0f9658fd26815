#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/math.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/vector/raster_limits.hpp"

namespace gnomon {

namespace lottie {
struct Composition;
}

/// A file past one of these is refused.
struct LottieLimits {
  std::size_t file_bytes = 64U << 20U;  ///< Of the file, and of all that is unpacked from it.
  int json_values = 4'000'000;
  int nesting = 256;         ///< Of precomps and shape groups together, and of parent chains.
  int elements = 500'000;    ///< Layers, shapes, letters and stops, with all copies expanded.
  int vertices = 5'000'000;  ///< Of paths, stars and zig-zags, expanded likewise.
  std::size_t image_pixels = 48U << 20U;  ///< Of all images together.
  RasterLimits frame;                     ///< Checked when drawing.
};

struct LottieOptions {
  std::string animation;  ///< The id of one in a dotLottie file. By default its initial one.
  LottieLimits limits;
};

/// A named clip.
struct LottieMarker {
  std::string name;
  double start = 0;  ///< Its first frame, counted from the in-point and kept within the animation.
  double end = 0;    ///< Exclusive. Equal to `start` for a marker without a duration.

  /// The animation's frame that is `frame` frames into the clip, clamped to the clip's last.
  double frame_at(double frame) const;
};

/// A loaded Lottie animation. It is immutable: copies are cheap, and any number of threads may
/// share one. `LottieRasterizer` draws it.
class Lottie {
 public:
  /// The file's path, or the name that it was parsed under.
  const std::string& name() const;
  /// The composition's width and height.
  Vec2 size() const;
  /// Frames count from 0 at the in-point up to this, exclusive. It may have a fraction.
  double frame_count() const;
  /// The last frame that shows the animation: `frame_count()` − 1, and at least 0.
  double last_frame() const;
  double frame_rate() const;
  Seconds duration() const { return Seconds(frame_count() / frame_rate()); }

  std::span<const LottieMarker> markers() const;
  /// Throws, naming the markers that there are, if there is none by that name.
  const LottieMarker& marker(std::string_view name) const;
  /// The dot-separated names of every layer, group, shape and effect.
  std::vector<std::string> keypaths() const;
  /// The id of this animation in its dotLottie file, or else nothing.
  const std::string& animation() const;
  /// The ids of all animations in a dotLottie file.
  std::span<const std::string> animations() const;
  /// Each feature in the file that is not drawn. Loading warns once of each.
  std::span<const std::string> unsupported_features() const;

  /// Whether both come from one load.
  friend bool operator==(const Lottie&, const Lottie&) = default;

 private:
  friend lottie::Composition;
  explicit Lottie(std::shared_ptr<const lottie::Composition> composition);

  std::shared_ptr<const lottie::Composition> composition_;
};

/// Reads Lottie JSON, dotLottie or a Telegram sticker (.tgs), told apart by content. Images come
/// from the file itself, or from its folder or below; never from elsewhere.
Lottie load_lottie(const std::filesystem::path& path, const LottieOptions& options = {});
/// The same from memory, where only embedded images load. Errors start with `name`.
Lottie parse_lottie(std::string_view bytes, std::string_view name = "Lottie",
                    const LottieOptions& options = {});

}  // namespace gnomon
