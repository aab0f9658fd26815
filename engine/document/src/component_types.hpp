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

/// A component of a type that is not registered, as its file had it.
struct ForeignValue {
  detail::JsonValue json;
  /// What each "@id" in it referred to. The next file will have other ids.
  std::map<std::string, detail::FieldHandle> references;
};

/// The component that keeps those for a node. Nodes that share one hold the same pointer.
struct ForeignComponents {
  std::map<std::string, std::shared_ptr<const ForeignValue>, std::less<>> by_name;
};

/// On a loaded scene's root: its models, also those that only lend a mesh or a clip.
struct ReferencedModels {
  std::vector<ModelFile> files;
};

inline bool is_reference(std::string_view text) {
  return text.starts_with('@') && !text.starts_with("@@");
}

}  // namespace gnomon::document
