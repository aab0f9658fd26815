#pragma once

#include <atomic>
#include <exception>
#include <memory>

#include "gnomon/core/internal/worker_pool.hpp"
#include "gnomon/overlay/overlay.hpp"

#include "drawing/mailbox.hpp"
#include "visuals/visual.hpp"

namespace gnomon::overlay {

/// Where a picture's pixels lie on its content.
struct RasterPlan {
  Size size;
  Affine pixel_from_content;
  bool cut = false;  ///< It holds only the part of the content that is in view.

  friend bool operator==(const RasterPlan&, const RasterPlan&) = default;
};

/// The pictures of one visual, drawn one at a time by a worker or by the caller. A job keeps its
/// raster alive, so the owner may let go of it at any moment.
class Raster final : public PixelSource,
                     private detail::WorkerPool::Job,
                     public std::enable_shared_from_this<Raster> {
 public:
  /// Whether the newest picture, done or not, is of this state of the visual.
  bool shows(const PaintedVisual& visual) const { return revision_ == visual.revision(); }
  /// Whether that picture came from `prepare`, and not from `start`.
  bool prepared() const { return slot_ != nullptr && !slot_->frame.may_wait; }
  const RasterPlan& plan() const { return plan_; }

  /// Has a worker draw a picture. If the last is not done or both slots are busy, it counts a
  /// skipped frame instead. The picture's content space is `frame_from_content` away.
  void start(const PaintedVisual& visual, const RasterPlan& plan, const Affine& frame_from_content);
  /// Readies a picture for `paint`, which any one thread must then call.
  void prepare(const PaintedVisual& visual, const RasterPlan& plan);
  void paint() noexcept;
  void wait() const { busy_.wait(true); }
  /// Throws what the last picture threw, which left it blank and out of date.
  void rethrow_failure();

  std::optional<PixelFrame> acquire(std::uint64_t known_serial) override;
  void release(bool copied) override { mailbox_.release(copied); }

  ItemStats stats() const;
  /// A raster with no picture yet, which goes on counting where this one is.
  std::shared_ptr<Raster> without_pixels() const;

 private:
  bool begin(const PaintedVisual& visual, const RasterPlan& plan, const Affine& frame_from_content,
             bool may_wait);
  void run() noexcept override;

  Mailbox mailbox_;
  std::uint64_t visual_id_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t skipped_frames_ = 0;
  bool warned_ = false;

  // The painting thread has these while `busy_`, and the main thread otherwise.
  std::atomic<bool> busy_ = false;
  RasterPlan plan_;
  std::shared_ptr<Raster> self_;
  std::unique_ptr<Painter> painter_;
  Mailbox::Slot* slot_ = nullptr;
  bool slot_unchanged_ = false;
  std::exception_ptr failure_;

  std::atomic<double> raster_seconds_ = 0;
  std::atomic<std::uint64_t> drawn_frames_ = 0;
  std::atomic<std::size_t> painter_bytes_ = 0;
};

}  // namespace gnomon::overlay
