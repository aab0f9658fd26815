#include <chrono>
#include <cstdio>

#include <fmt/format.h>

#include "gnomon/platform/headless_context.hpp"

#include "commands.hpp"
#include "files.hpp"
#include "stage.hpp"

namespace gnomon::cli {
namespace {

/// A line a second at most, which suits a terminal and a batch job's log alike.
class Progress {
 public:
  explicit Progress(int total) : total_(total) {}

  void advance() {
    ++done_;
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    if (done_ < total_ && elapsed < reported_ + 1s) return;
    reported_ = elapsed;
    fmt::print(stderr, "gnomon: {} of {} frames, {:.0f} s left\n", done_, total_,
               elapsed.count() / done_ * (total_ - done_));
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds reported_{0};
  int total_;
  int done_ = 0;
};

}  // namespace

void render(const RenderOptions& options) {
  Stage stage(options.file, options.picture);
  const HeadlessContext context(options.picture.device);
  Renderer renderer(context.loader(), stage.settings());
  const Target target = renderer.offscreen(stage.size());
  if (!options.frames) {
    stage.draw(renderer, target);
    save_png(renderer.read(target), options.out);
    return;
  }

  const FrameRange frames = *options.frames;
  Progress progress(frames.end - frames.first);
  for (int frame = stage.depends_on_steps() ? 0 : frames.first; frame < frames.end; ++frame) {
    stage.seek(Seconds(options.picture.time + frame / options.fps));
    if (frame < frames.first) continue;
    stage.draw(renderer, target);
    save_png(renderer.read(target), frame_path(options.out, frame));
    progress.advance();
  }
}

}  // namespace gnomon::cli
