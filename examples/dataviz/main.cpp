// An explorer of records over time: 100,000 made-up towns, or a CSV file of your own.

#include <cstdio>
#include <cstdlib>

#include <gnomon/debug/debug_panel.hpp>

#include "explorer.hpp"

namespace gn = gnomon;

namespace {

constexpr const char* help =
    R"(  FILE.csv          A table with the columns id, year, optionally group, and three of numbers
  --decimal-comma   Its numbers are written as 1,5

Left and Right change the year, Space plays, 1 to 3 choose the layout, and F1 shows the panel.)";

dataviz::Dataset dataset_for(std::span<const std::string> arguments) {
  std::vector<std::string> files(arguments.begin(), arguments.end());
  const char decimal_mark = std::erase(files, "--decimal-comma") > 0 ? ',' : '.';
  if (files.size() > 1 || (!files.empty() && files[0].starts_with("--"))) {
    std::fputs("dataviz: give one CSV file, and only the options that --help lists\n", stderr);
    std::exit(2);
  }
  return files.empty() ? dataviz::generate_towns(100'000)
                       : dataviz::read_csv(files[0], decimal_mark);
}

}  // namespace

int main(int argc, char** argv) {
  // No tone mapping, so that the points have the legend's very colours.
  gn::App app({.title = "Data explorer",
               .args = {argc, argv},
               .settings = {.background = gn::rgb(0x0E131D),
                            .ambient_occlusion = false,
                            .tone_mapper = gn::ToneMapper::none},
               .help = help});
  app.attach<gn::DebugPanel>({.visible = false});
  dataviz::Explorer explorer(dataset_for(app.arguments()));
  while (auto frame = app.next_frame()) explorer.run_frame(app, *frame);
}
