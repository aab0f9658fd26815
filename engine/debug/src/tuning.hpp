#pragma once

#include <string>
#include <vector>

#include "gnomon/scene/node.hpp"

namespace gnomon::debug {

/// A member's path, and the C++ that follows it to give it its value: " = 0.5F".
struct Assignment {
  std::string path;
  std::string rest;

  friend bool operator==(const Assignment&, const Assignment&) = default;
};
using Assignments = std::vector<Assignment>;

/// For all members of a struct.
Assignments assignments_of(detail::Described subject);

/// Remembers the members that the user changed, and writes them as C++. What the program itself
/// sets stays out of it.
class Tuning {
 public:
  /// `node` is false for the renderer's settings.
  void note(Node node, const std::type_info& type, const Assignments& before,
            const Assignments& after);
  std::string as_cpp() const;

 private:
  struct Entry {
    Node node;
    const std::type_info* type;
    Assignments changes;
  };

  std::vector<Entry> entries_;
};

}  // namespace gnomon::debug
