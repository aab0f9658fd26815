// An explorer of records over time: 100,000 made-up towns, or a CSV file of your own.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <gnomon/debug/debug_panel.hpp>

#include "explorer.hpp"

namespace gn = gnomon;

namespace {

constexpr const char* help =
    R"(  FILE.csv          A table with a header
  --decimal-comma   Its numbers are written as 1,5
  --x, --y, --z, --size-by, --color, --group, --time, --id COLUMN
                    The column for that, or none. The others are guessed
  --layout NAME     scatter, histograms or swarms

Left and Right change the time, Space plays, 1 to 3 choose the layout, and F1 shows the panel.)";

struct Options {
  std::string file;
  char decimal_mark = '.';
  dataviz::Wishes wishes;
  std::size_t layout = 0;
};

[[noreturn]] void refuse(const std::string& cause) {
  std::fprintf(stderr, "dataviz: %s\n", cause.c_str());
  std::exit(2);
}

std::optional<dataviz::Role> role_of(const std::string& option) {
  if (option == "--size-by") return dataviz::role::size;  // --size is the picture's.
  for (std::size_t i = 0; i < dataviz::role::names.size(); ++i) {
    if (option == std::string("--") + dataviz::role::names.at(i))
      return static_cast<dataviz::Role>(i);
  }
  return std::nullopt;
}

std::size_t layout_named(std::string_view name) {
  constexpr std::array<std::string_view, 3> names{"scatter", "histograms", "swarms"};
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) refuse("--layout is scatter, histograms or swarms");
  return index;
}

Options parse(std::span<const std::string> words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      if (++i == words.size()) refuse(word + " needs a value");
      return words[i];
    };
    if (const std::optional<dataviz::Role> use = role_of(word)) {
      options.wishes[*use] = value();
    } else if (word == "--layout") {
      options.layout = layout_named(value());
    } else if (word == "--decimal-comma") {
      options.decimal_mark = ',';
    } else if (options.file.empty() && !word.starts_with("--")) {
      options.file = word;
    } else {
      refuse("give one CSV file, and only the options that --help lists");
    }
  }
  if (options.file.empty()) {  // So many towns read best as a cloud in space.
    using namespace dataviz::role;
    options.wishes.insert({{x, "Income"},
                           {y, "Life expectancy"},
                           {z, "Population"},
                           {size, "none"},
                           {color, "Life expectancy"},
                           {id, "Town"}});
  }
  return options;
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
  const Options options = parse(app.arguments());
  dataviz::Explorer explorer(options.file.empty()
                                 ? dataviz::generate_towns(100'000)
                                 : dataviz::read_csv(options.file, options.decimal_mark),
                             options.wishes, options.layout);
  while (auto frame = app.next_frame()) explorer.run_frame(app, *frame);
}
