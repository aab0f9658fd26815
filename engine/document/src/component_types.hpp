#pragma once

#include <map>
#include <memory>
#include <set>

#include "gnomon/document/fields.hpp"
#include "gnomon/io/internal/json.hpp"

namespace gnomon::document {

using ComponentTypes = std::map<std::string, detail::ComponentType, std::less<>>;

/// The engine's and those that were registered so far.
ComponentTypes component_types();
/// The numbers of the types that were given to ignore_component.
std::set<std::size_t> ignored_component_types();

/// A component of a type that is not registered, or of a model that is missing, as its file had it.
struct ForeignValue {
  detail::JsonValue json;
  /// What each "@id" in it referred to. The next file will have other ids.
  std::map<std::string, detail::FieldHandle> references;
};

/// The component that keeps those for a node. Nodes that share one hold the same pointer.
struct ForeignComponents {
  std::map<std::string, std::shared_ptr<const ForeignValue>, std::less<>> by_name;
  /// On a node of a missing model: which of position, rotation and scale the file gave.
  std::vector<std::string> placed;
};

/// Calls `action` with the handle as what it is.
template <std::size_t kind = 0, class Action>
void with_handle(const detail::HandleField& field, const Action& action) {
  if constexpr (kind < std::variant_size_v<detail::FieldHandle>) {
    auto* handle = field.as<std::variant_alternative_t<kind, detail::FieldHandle>>();
    handle != nullptr ? action(*handle) : with_handle<kind + 1>(field, action);
  }
}

inline bool is_reference(std::string_view text) {
  return text.starts_with('@') && !text.starts_with("@@");
}

}  // namespace gnomon::document
