#include <cctype>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gnomon/platform/headless_context.hpp"

#include "commands.hpp"
#include "files.hpp"
#include "stage.hpp"
#include "timing.hpp"

namespace gnomon::cli {
namespace {

using PassTimes = std::map<std::string_view, std::vector<double>>;

/// "g_buffer" for "G-buffer".
std::string key_for(std::string_view name) {
  std::string key;
  for (const unsigned char c : name) key += std::isalnum(c) != 0 ? std::tolower(c) : '_';
  return key;
}

/// The JSON member "passes_ms", with each pass's median.
std::string passes_json(const PassTimes& passes) {
  std::string members;
  for (const auto& [name, times] : passes) {
    members += fmt::format("{}\"{}\": {:.3f}", members.empty() ? "" : ", ", key_for(name),
                           quantile(times, 0.5));
  }
  return fmt::format(", \"passes_ms\": {{{}}}", members);
}

}  // namespace

void bench_scene(const BenchOptions& options) {
  constexpr int warm_up_frames = 5;
  constexpr Seconds step{1.0 / 60};
  PictureOptions picture = options.picture;
  if (kind_of(options.file) != FileKind::scene && !picture.indirect_light)
    picture.indirect_light = false;
  Stage stage(options.file, picture);
  const HeadlessContext context(options.picture.device);
  Renderer renderer(context.loader(), stage.settings());
  const Target target = renderer.offscreen(stage.size());

  renderer.set_pass_timing(options.passes);
  PassTimes passes;
  std::vector<double> whole_ms;
  std::vector<double> issue_ms;
  std::vector<double> gl_calls;
  std::vector<double> uploaded_bytes;
  int programs_linked = 0;
  for (int frame = -warm_up_frames; frame < options.frames; ++frame) {
    const Clock::time_point start = Clock::now();
    stage.update(frame == -warm_up_frames ? Seconds(0) : step);
    stage.draw(renderer, target);
    const Clock::time_point issued = Clock::now();
    renderer.finish();
    if (frame < 0) continue;
    whole_ms.push_back(Milliseconds(Clock::now() - start).count());
    issue_ms.push_back(Milliseconds(issued - start).count());
    gl_calls.push_back(renderer.stats().gl_calls);
    uploaded_bytes.push_back(renderer.stats().uploaded_bytes);
    programs_linked += renderer.stats().programs_linked;
    for (const PassTime& pass : renderer.stats().passes) {
      passes[pass.name].push_back(Milliseconds(pass.time).count());
    }
  }

  const RenderStats last = renderer.stats();
  if (!options.out.empty()) save_png(renderer.read(target), options.out);
  fmt::print(
      "{{{}, \"cpu_ms\": {:.5f}, \"draw_calls\": {}, \"triangles\": {}, \"gl_calls\": {:.0f}, "
      "\"uploaded_bytes\": "
      "{:.0f}, "
      "\"programs_linked\": {}, \"device\": {}{}}}\n",
      timing_members(whole_ms, target.size), quantile(issue_ms, 0.5), last.draw_calls,
      last.triangles, quantile(gl_calls, 0.5), quantile(uploaded_bytes, 0.5), programs_linked,
      nlohmann::json(renderer.device().name).dump(), options.passes ? passes_json(passes) : "");
}

}  // namespace gnomon::cli
