// The hand-over of pictures between threads. It is built with ThreadSanitizer.

#include <algorithm>
#include <thread>

#include "drawing/raster.hpp"
#include "support/support.hpp"

namespace gnomon::overlay {
namespace {

using State = Mailbox::State;

/// Lets a test hold a worker in the middle of a picture.
struct Gate {
  std::atomic<bool> open = true;
  std::atomic<int> entered = 0;
  std::atomic<int> painters = 0;
};

template <class Condition>
void spin_until(const Condition& condition) {
  while (!condition()) std::this_thread::yield();
}

struct GreyPainter final : Painter {
  explicit GreyPainter(std::shared_ptr<Gate> shared) : gate(std::move(shared)) { ++gate->painters; }
  ~GreyPainter() override { --gate->painters; }

  void paint(PixelView target, const Affine& /*placement*/, bool /*unchanged*/) override {
    ++gate->entered;
    spin_until([&] { return gate->open.load(); });
    std::fill_n(target.data, target.size.area(), Rgba8{grey, grey, grey, 255});
  }

  std::shared_ptr<Gate> gate;
  std::uint8_t grey = 0;
};

struct GreyVisual final : PaintedVisual {
  ItemContent content() const override { return Group{}; }
  std::string name() const override { return "grey"; }
  bool may_be_slow() const override { return slow; }
  std::unique_ptr<Painter> make_painter() const override {
    return std::make_unique<GreyPainter>(gate);
  }
  void configure(Painter& painter) const override {
    static_cast<GreyPainter&>(painter).grey = grey;
  }

  std::shared_ptr<Gate> gate = std::make_shared<Gate>();
  bool slow = false;
  std::uint8_t grey = 0;
};

TEST(Mailbox, ASlotGoesRoundItsFourStatesAndStaysReadyUntilItIsCopied) {
  Mailbox mailbox;
  Mailbox::Slot* slot = mailbox.begin();
  EXPECT_EQ(slot->state, State::rendering);
  EXPECT_EQ(mailbox.acquire(0), nullptr);
  Mailbox::finish(*slot);
  for (const bool copied : {false, true}) {
    EXPECT_EQ(slot->state, State::ready);
    EXPECT_EQ(mailbox.acquire(0), &slot->frame);
    EXPECT_EQ(slot->state, State::uploading);
    mailbox.release(copied);
  }
  EXPECT_EQ(slot->state, State::free);
  EXPECT_EQ(mailbox.acquire(slot->frame.serial), nullptr);
}

TEST(Mailbox, HasTwoSlotsAndTheNewestPictureWins) {
  Mailbox mailbox;
  Mailbox::Slot* older = mailbox.begin();
  Mailbox::Slot* newer = mailbox.begin();
  EXPECT_EQ(mailbox.begin(), nullptr);
  Mailbox::finish(*newer);
  Mailbox::finish(*older);
  EXPECT_EQ(mailbox.acquire(0), &newer->frame);
  EXPECT_EQ(older->state, State::free);
}

class LiveRaster : public testing::Test {
 protected:
  void start(int grey, int side = 16) {
    visual.grey = static_cast<std::uint8_t>(grey);
    raster->start(visual, {{side, side}}, {});
  }

  GreyVisual visual;
  std::shared_ptr<Raster> raster = std::make_shared<Raster>();
};

TEST_F(LiveRaster, ABusyWorkerMakesFramesSkipWithoutWaitingOrAllocating) {
  visual.gate->open = false;
  start(1);
  const std::size_t memory = raster->stats().memory_bytes;
  for (int frame = 0; frame < 50; ++frame) {
    start(2);
    EXPECT_FALSE(raster->acquire(0));
  }
  EXPECT_EQ(raster->stats().skipped_frames, 50);
  EXPECT_EQ(raster->stats().memory_bytes, memory);
  visual.gate->open = true;
  raster->wait();
  EXPECT_EQ(raster->acquire(0).value().pixels.data->r, 1);
}

TEST_F(LiveRaster, TwoReadyPicturesMakeTheThirdSkip) {
  for (const int grey : {1, 2, 3}) {
    start(grey);
    raster->wait();
  }
  EXPECT_EQ(raster->stats().skipped_frames, 1);
  EXPECT_EQ(raster->stats().memory_bytes, sizeof(Rgba8) * 2 * 16 * 16);
  EXPECT_EQ(raster->acquire(0).value().pixels.data->r, 2);
}

TEST_F(LiveRaster, NoPictureIsTornOrOlderThanTheOneBefore) {
  std::uint64_t serial = 0;
  for (int frame = 0, received = 0; received < 150; ++frame) {
    start(frame, 8 + frame % 5 * 12);
    std::this_thread::yield();
    const auto picture = raster->acquire(serial);
    if (!picture) continue;
    const std::span pixels(picture->pixels.data, picture->pixels.size.area());
    ASSERT_EQ(std::ranges::count(pixels, pixels[0]), std::ssize(pixels));
    ASSERT_GT(picture->serial, serial);
    const bool copied = ++received % 3 != 0;
    if (copied) serial = picture->serial;
    raster->release(copied);
  }
}

TEST_F(LiveRaster, ASynchronousPictureReplacesALiveOneInFlight) {
  for (int round = 0; round < 50; ++round) {
    start(1);
    visual.grey = 2;
    raster->prepare(visual, {{16, 16}});
    raster->paint();
    EXPECT_EQ(raster->acquire(0).value().pixels.data->r, 2);
    raster->release(true);
  }
}

TEST_F(LiveRaster, ASlowItemDoesNotHoldUpAQuickOne) {
  std::vector<GreyVisual> slow(detail::WorkerPool::shared().thread_count());
  std::vector<std::shared_ptr<Raster>> rasters;
  for (GreyVisual& each : slow) {
    each.slow = true;
    each.gate->open = false;
    rasters.emplace_back(std::make_shared<Raster>())->start(each, {{16, 16}}, {});
  }
  for (int frame = 0; frame < 100; ++frame) {
    start(frame);
    raster->wait();
    EXPECT_EQ(raster->acquire(0).value().pixels.data->r, frame);
    raster->release(true);
  }
  for (GreyVisual& each : slow) each.gate->open = true;
  for (const auto& each : rasters) each->wait();
}

TEST(LivePlayer, MayBeDestroyedInMidFrame) {
  for (int round = 0; round < 50; ++round) {
    auto visual = std::make_unique<GreyVisual>();
    auto raster = std::make_shared<Raster>();
    const std::shared_ptr<Gate> gate = visual->gate;
    const bool held = round % 2 == 0;
    gate->open = !held;
    raster->start(*visual, {{32, 32}}, {});
    if (held) spin_until([&] { return gate->entered == 1; });
    raster.reset();
    visual.reset();
    EXPECT_TRUE(!held || gate->painters == 1);
    gate->open = true;
    spin_until([&] { return gate->painters == 0; });
  }
}

}  // namespace
}  // namespace gnomon::overlay
