#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

// The command line as plain data, which keeps CLI11 to one file.
namespace gnomon::cli {

struct Option {
  enum class Count { optional, required, any, at_least_one };

  std::string name;   ///< "--size", or "FILE" for an argument.
  std::string value;  ///< How the help shows the value. Empty for a flag or an argument.
  std::string help;
  /// Gets each value, in the order of the call. Throws a UsageError for a wrong one.
  std::function<void(const std::string& value)> take;
  Count count = Count::optional;
  std::string group = "Options";
};

/// The names of the options in a call.
using Given = std::set<std::string>;

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<void(const Given&)> run;
};

std::vector<Command> commands();

/// Hands each value to its option and runs the command that was called, or answers `--help` or
/// `--version`. Throws a UsageError for a wrong call.
void parse_and_run(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace gnomon::cli
