// Usage: gnomon_soak [FRAMES]. Draws that many small frames of a scene that never stops changing,
// and ends with status 1 if the last quarter holds more of anything than the second did.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <span>

#include <fmt/format.h>
#include <unistd.h>

#include "gnomon/platform/headless_context.hpp"

#include "churn.hpp"
#include "support/resources.hpp"

namespace gnomon::test {
namespace {

/// In a shorter run the driver is still filling its caches, so its memory says nothing.
constexpr int frames_to_judge_memory = 20'000;

struct Gauge {
  const char* name;
  std::size_t slack;  ///< For what depends on the timing of threads.
  bool is_memory;
};
constexpr std::array<Gauge, 5> gauges{{{"GL objects, by the driver", 0, false},
                                       {"GL objects, by the engine", 0, false},
                                       {"GPU bytes", 8 << 10, false},
                                       {"live heap bytes", 128 << 10, true},
                                       {"resident bytes", 2 << 20, true}}};
using Reading = std::array<std::size_t, gauges.size()>;

Reading read_gauges(const RenderStats& stats) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;  // The second number is what is resident.
  return {static_cast<std::size_t>(objects_known_to_gl()),
          static_cast<std::size_t>(stats.gpu_objects), stats.gpu_bytes, heap_bytes(),
          pages * getpagesize()};
}

bool is_flat(std::span<const Reading> rounds, bool judges_memory) {
  bool flat = true;
  fmt::print("{:<26}{:>44}\n", "At the ends of rounds,", "the most in each quarter of the run");
  for (std::size_t i = 0; i < gauges.size(); ++i) {
    std::array<std::size_t, 4> most{};
    for (std::size_t round = 0; round < rounds.size(); ++round) {
      std::size_t& in_quarter = most.at(4 * round / rounds.size());
      in_quarter = std::max(in_quarter, rounds[round].at(i));
    }
    const Gauge& gauge = gauges.at(i);
    const bool judged = judges_memory || !gauge.is_memory;
    const bool grew = judged && most[3] > most[1] + gauge.slack;
    const char* verdict = grew ? "GROWS" : "flat";
    fmt::print("{:<26}{:>11}{:>11}{:>11}{:>11}  {}\n", gauge.name, most[0], most[1], most[2],
               most[3], judged ? verdict : "not judged");
    flat = flat && !grew;
  }
  return flat;
}

bool did_its_work(const Churn::Work& work) {
  fmt::print(
      "{} nodes ({} lights), {} overlay items, {} transitions, {} resizes, {} switches of "
      "pipeline, "
      "{} shadow maps\n",
      work.nodes, work.lights, work.items, work.transitions, work.resizes, work.pipeline_switches,
      work.shadow_maps);
  return std::min({work.lights, work.items, work.transitions, work.pipeline_switches,
                   work.shadow_maps}) > 0;
}

bool soak(int frames) {
  const HeadlessContext context;
  Churn churn(context.loader());
  std::vector<Reading> rounds(frames / Churn::frames_in_round);
  for (Reading& reading : rounds) {
    churn.run_round();
    reading = read_gauges(churn.stats());
  }
  fmt::print("{} frames: ", rounds.size() * Churn::frames_in_round);
  const bool worked = did_its_work(churn.work());
  return is_flat(rounds, frames >= frames_to_judge_memory) && worked;
}

}  // namespace
}  // namespace gnomon::test

int main(int argc, char** argv) try {
  constexpr int fewest_frames = 4 * gnomon::test::Churn::frames_in_round;
  const int frames = argc > 1 ? std::atoi(argv[1]) : 100'000;
  if (frames < fewest_frames) {
    std::fprintf(stderr, "Usage: gnomon_soak [FRAMES], with at least %d frames\n", fewest_frames);
    return 2;
  }
  setenv("GNOMON_GL_DEBUG", "1", 1);
  // On such small pictures, the software renderer's threads cost more than they save.
  setenv("LP_NUM_THREADS", "0", 0);
  return gnomon::test::soak(frames) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "gnomon_soak: %s\n", error.what());
  return 1;
}
