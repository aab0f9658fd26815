#include "gnomon/vector/internal/canvas.hpp"

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "recording/recorder.hpp"
#include "tiles/tile_renderer.hpp"

namespace gnomon::detail {

struct Canvas::State {
  Recorder recorder;
  TileRenderer renderer;
};

Canvas::Recording::Recording() : data_(std::make_unique<Data>()) {}
Canvas::Recording::~Recording() = default;
std::size_t Canvas::Recording::memory() const { return sizeof(Data) + data_->bytes; }

Canvas::Canvas() : state_(std::make_unique<State>()) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::begin(Size size) { state_->recorder.begin(size); }

void Canvas::fill(const Path& path, const Paint& paint, const Affine& transform, FillRule rule) {
  state_->recorder.add_shape(path, nullptr, rule, paint, transform);
}

void Canvas::stroke(const Path& path, const Stroke& stroke, const Paint& paint,
                    const Affine& transform) {
  state_->recorder.add_shape(path, &stroke, FillRule::non_zero, paint, transform);
}

void Canvas::draw(const Bitmap& bitmap, const Affine& transform, float opacity) {
  state_->recorder.add_bitmap(bitmap, transform, opacity);
}

void Canvas::push_layer(const LayerStyle& style) { state_->recorder.push_layer(style); }
void Canvas::begin_mask(MaskMode mode) { state_->recorder.begin_mask(mode); }
void Canvas::pop_layer() { state_->recorder.pop_layer(); }

void Canvas::pop_layer_clipped(const Rect& clip, const Affine& transform, MaskMode mode) {
  state_->recorder.clip_layer(clip, transform, mode);
  state_->recorder.pop_layer();
}

void Canvas::begin_recording(Recording& recording) {
  recording.data_->start = state_->recorder.position();
}
void Canvas::end_recording(Recording& recording) {
  state_->recorder.copy_since_start(*recording.data_);
}
bool Canvas::replay(const Recording& recording) {
  return state_->recorder.append(*recording.data_);
}

void Canvas::finish(PixelView target, const RasterOptions& options) {
  const DisplayList& list = state_->recorder.finish();
  if (target.size != list.size) {
    throw Error("Canvas::finish: the target does not have the size given to begin");
  }
  require_pixels(target);
  state_->renderer.render(list, target, options);
}

void Canvas::set_limits(const RasterLimits& limits) { state_->renderer.set_limits(limits); }
std::uint64_t Canvas::key() const { return state_->recorder.finish().key(); }
RasterLimits Canvas::spent() const { return state_->renderer.spent(); }
RasterStats Canvas::stats() const { return state_->renderer.stats(); }

}  // namespace gnomon::detail
