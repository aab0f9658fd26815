#include <algorithm>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "command.hpp"
#include "values.hpp"

namespace gnomon::cli {
namespace {

CLI::Option* declare(CLI::App& command, const Option& option) {
  using enum Option::Count;
  const bool named = option.name.starts_with('-');
  if (named && option.value.empty()) return command.add_flag(option.name)->description(option.help);

  CLI::Option* declared = command.add_option(option.name)->description(option.help);
  declared->required(option.count == required || option.count == at_least_one);
  if (named) {
    declared->group(option.group)->take_all();
    declared->option_text(option.count == required ? option.value + " REQUIRED" : option.value);
  } else if (option.count == any || option.count == at_least_one) {
    declared->expected(1, -1)->allow_extra_args()->option_text("...");
  }
  return declared;
}

}  // namespace

void parse_and_run(const std::vector<Command>& commands, int argc, char** argv) {
  CLI::App app("Gnomon draws models, scenes, Lottie and SVG.", "gnomon");
  app.allow_windows_style_options(false);  // Or a path that starts with a slash would be a flag.
  app.set_version_flag("--version", "gnomon " GNOMON_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  app.footer(
      "Run 'gnomon COMMAND --help' for a command's options. The exit status is 0, or 1 for a\n"
      "file or run-time error, or 2 for a wrong call.");

  std::map<const CLI::Option*, const Option*> options;
  for (const Command& command : commands) {
    CLI::App* declared = app.add_subcommand(command.name, command.help);
    const bool has_choices = std::ranges::any_of(
        command.options, [](const Option& option) { return option.value == "on|off"; });
    declared->footer(
        has_choices
            ? "Where none is named, the default is the first word, or what a scene file says."
            : "");
    for (const Option& option : command.options) options[declare(*declared, option)] = &option;
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (app.get_subcommands().empty()) {
    throw UsageError("name a command: view, render, raster, info or bench");
  }

  // In the order of the call, because --overlay-at belongs to the --overlay before it.
  const CLI::App& called = *app.get_subcommands().front();
  std::map<const CLI::Option*, std::size_t> taken;
  Given names;
  for (const CLI::Option* given : called.parse_order()) {
    const Option& option = *options.at(given);
    names.insert(option.name);
    try {
      option.take(given->results().at(taken[given]++));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", option.name, error.what()));
    }
  }
  std::ranges::find(commands, called.get_name(), &Command::name)->run(names);
}

}  // namespace gnomon::cli
