#pragma once

#include <stdexcept>

namespace gnomon {

/// What the engine throws for a file that it cannot load and for a misuse. `what()` is one line,
/// "file: place: cause", with the parts that apply.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gnomon
