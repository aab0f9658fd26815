#include "drawing/raster.hpp"

#include <algorithm>
#include <utility>

#include "gnomon/core/log.hpp"

namespace gnomon::overlay {
namespace {

/// A picture that takes longer than this would cost the others their frame.
constexpr double slow_seconds = 0.008;

}  // namespace

void Raster::start(const PaintedVisual& visual, const RasterPlan& plan,
                   const Affine& frame_from_content) {
  const bool is_new = visual_id_ != visual.id();
  if (busy_ || !begin(visual, plan, frame_from_content, true)) {
    ++skipped_frames_;
    return;
  }
  self_ = shared_from_this();
  const bool slow = is_new ? visual.may_be_slow() : raster_seconds_ > slow_seconds;
  (slow ? detail::WorkerPool::for_slow_jobs() : detail::WorkerPool::shared()).submit(*this);
}

void Raster::prepare(const PaintedVisual& visual, const RasterPlan& plan) {
  wait();
  mailbox_.discard_ready();
  begin(visual, plan, {}, false);
}

bool Raster::begin(const PaintedVisual& visual, const RasterPlan& plan,
                   const Affine& frame_from_content, bool may_wait) {
  if (visual_id_ != visual.id() || failure_) {
    painter_ = visual.make_painter();
    visual_id_ = visual.id();
    failure_ = nullptr;
  }
  visual.configure(*painter_);
  Mailbox::Slot* slot = mailbox_.begin();
  if (slot == nullptr) return false;

  slot_unchanged_ = plan.size == slot->frame.pixels.size;
  slot_ = slot;
  plan_ = plan;
  revision_ = visual.revision();
  // Spare capacity, so that an item that pulses in size soon stops allocating.
  const std::size_t area = plan.size.area();
  if (area > slot->memory.size() || area < slot->memory.size() / 8) {
    slot->memory = std::vector<Rgba8>(slot->memory.empty() ? area : area + area / 2);
  }
  slot->frame.pixels = {slot->memory.data(), plan.size, plan.size.width};
  slot->frame.content_from_pixel =
      frame_from_content * plan.pixel_from_content.inverse().value_or(Affine{});
  slot->frame.may_wait = may_wait;
  busy_ = true;
  return true;
}

void Raster::paint() noexcept {
  const auto start = std::chrono::steady_clock::now();
  try {
    painter_->paint(slot_->frame.pixels, plan_.pixel_from_content, slot_unchanged_);
    painter_bytes_ = painter_->memory();
  } catch (const std::exception& error) {
    failure_ = std::current_exception();
    if (slot_->frame.may_wait && !std::exchange(warned_, true)) {
      detail::warn_without_throwing(error.what());
    }
  } catch (...) {
    failure_ = std::current_exception();  // From the program's log handler.
  }
  if (failure_) std::ranges::fill(slot_->memory, Rgba8{});
  raster_seconds_ = Seconds(std::chrono::steady_clock::now() - start).count();
  ++drawn_frames_;
  Mailbox::finish(*slot_);
  busy_ = false;
  busy_.notify_all();
}

void Raster::run() noexcept {
  const std::shared_ptr<Raster> self = std::move(self_);
  paint();
}

void Raster::rethrow_failure() {
  if (!failure_) return;
  visual_id_ = revision_ = 0;
  std::rethrow_exception(std::exchange(failure_, nullptr));
}

std::optional<PixelFrame> Raster::acquire(std::uint64_t known_serial) {
  const PixelFrame* frame = mailbox_.acquire(known_serial);
  return frame != nullptr ? std::optional(*frame) : std::nullopt;
}

std::shared_ptr<Raster> Raster::without_pixels() const {
  auto empty = std::make_shared<Raster>();
  empty->skipped_frames_ = skipped_frames_;
  empty->drawn_frames_ = drawn_frames_.load();
  empty->raster_seconds_ = raster_seconds_.load();
  return empty;
}

ItemStats Raster::stats() const {
  return {.raster_time = Seconds(raster_seconds_),
          .drawn_frames = drawn_frames_,
          .skipped_frames = skipped_frames_,
          .memory_bytes = mailbox_.bytes() + painter_bytes_};
}

}  // namespace gnomon::overlay
