#include "launch.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <new>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/numbers.hpp"
#include "gnomon/core/internal/png_name.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon::detail {
namespace {

/// 0 unless all of `text` is a number from 1 to `most`.
int read_count(std::string_view text, int most) {
  const int count = parse_exactly<int>(text).value_or(0);
  return count >= 1 && count <= most ? count : 0;
}

void take_option(Launch& launch, std::string_view name, std::string_view value) {
  if (name == "--frames") {
    launch.frames = read_count(value, std::numeric_limits<int>::max());
    if (launch.frames == 0) {
      throw Error(fmt::format("--frames: '{}' is not a whole number of at least 1", value));
    }
  } else if (name == "--size") {
    const std::size_t x = value.find('x');
    const Size size{read_count(value.substr(0, x), max_image_side),
                    read_count(value.substr(x + 1), max_image_side)};
    if (x == std::string_view::npos || size.empty()) {
      throw Error(fmt::format("--size: '{}' is not WxH with sides from 1 to {}, such as 1280x720",
                              value, max_image_side));
    }
    launch.size = size;
  } else {
    if (value.empty()) throw Error("--screenshot needs the name of a PNG file");
    check_png_name(value);
    launch.screenshot = value;
  }
}

struct Uncaught {
  std::string program;
  std::terminate_handler outer = nullptr;
};

Uncaught& uncaught() {
  static Uncaught state;
  return state;
}

[[noreturn]] void end_with(const char* message) {
  std::fprintf(stderr, "%s: %s\n", uncaught().program.c_str(), message);
  std::fflush(nullptr);
  std::_Exit(1);  // The stack was not unwound, so static destructors could meet running threads.
}

[[noreturn]] void report_uncaught() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    end_with(error.what());
  } catch (const std::bad_alloc&) {
    end_with("out of memory");
  } catch (...) {  // Other exceptions go to the handler that was there before.
  }
  if (uncaught().outer != nullptr) uncaught().outer();
  std::abort();
}

void print_help(const std::string& program, const AppOptions& options) {
  fmt::print(
      "{}\nUsage: {} [OPTIONS]\n\n"
      "  --size WxH        The picture's size; {}x{} by default\n"
      "  --frames N        Run N frames of 1/60 s without a window\n"
      "  --screenshot PNG  Run without a window, and save the last frame\n",
      options.title, program, options.size.width, options.size.height);
  if (!options.help.empty()) fmt::print("\n{}\n", options.help);
}

}  // namespace

Launch parse_launch(const AppOptions& options) {
  Launch launch{options.size, options.frames, options.screenshot};
  const Arguments arguments = options.args;
  for (int i = 1; i < arguments.count; ++i) {
    const std::string_view word = arguments.values[i];
    const std::string_view name = word.substr(0, word.find('='));
    if (word == "--help" || word == "-h") {
      launch.help = true;
    } else if (name != "--frames" && name != "--size" && name != "--screenshot") {
      launch.others.emplace_back(word);
    } else if (name != word) {
      take_option(launch, name, word.substr(name.size() + 1));
    } else {
      take_option(launch, name, ++i < arguments.count ? arguments.values[i] : "");
    }
  }
  if (!launch.screenshot.empty()) launch.frames = launch.frames.value_or(1);
  return launch;
}

Launch launch(const AppOptions& options) {
  const std::string program = options.args.count > 0
                                  ? std::filesystem::path(options.args.values[0]).stem().string()
                                  : options.title;
  uncaught().program = program;
  if (std::get_terminate() != report_uncaught) {
    uncaught().outer = std::set_terminate(report_uncaught);
  }
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error like a full disk.
#endif

  require_at_least("AppOptions::frames", options.frames.value_or(1), 1);
  try {
    Launch asked = parse_launch(options);
    if (!asked.help) return asked;
  } catch (const Error& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
    std::exit(2);
  }
  print_help(program, options);
  std::exit(0);
}

}  // namespace gnomon::detail
