#pragma once

#include <cstddef>

namespace gnomon {

/// How one picture is rasterized.
struct RasterOptions {
  /// At most this many threads, the caller's among them; 0 for as many as help. The picture does
  /// not depend on it.
  int threads = 1;
  /// A promise that nothing else has written to the target's memory since it was last drawn into
  /// from here. Only the parts that differ are then written. Up to three targets may take turns.
  bool target_is_unchanged = false;
};

namespace experimental {

/// The work done for the last picture.
struct RasterStats {
  int shapes_rasterized = 0;
  int shapes_reused = 0;         ///< Whose coverage was kept from the picture before.
  int tiles_painted = 0;         ///< Of 16×8 pixels.
  int surfaces_drawn = 0;        ///< Only blurs and shadows need one.
  int surfaces_reused = 0;       ///< Kept from the picture before.
  int surfaces_allocated = 0;    ///< That needed new memory.
  std::size_t memory_bytes = 0;  ///< Held for caches and surfaces.
  int layers_recorded = 0;  ///< Of Lottie: those whose content was evaluated, and not replayed.
};

}  // namespace experimental
}  // namespace gnomon
