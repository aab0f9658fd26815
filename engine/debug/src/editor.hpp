#pragma once

#include <string>

#include "gnomon/core/error.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"

#include "tuning.hpp"

namespace gnomon::debug {

/// A line at the foot of the panel.
struct Notice {
  std::string text;
  bool error = false;
  double until = 0;  ///< On Dear ImGui's clock.
};

/// What all parts of the panel share. Changes go through it, so that they are remembered for "Copy
/// as C++", and a refused one becomes a notice instead of unwinding through Dear ImGui.
class Editor {
 public:
  explicit Editor(Renderer& renderer) : renderer_(renderer) {}

  Renderer& renderer() const { return renderer_; }
  const Tuning& tuning() const { return tuning_; }

  Node selected() const { return selected_ ? selected_ : Node(); }
  void select(Node node) { selected_ = node; }

  const Notice& notice() const { return notice_; }
  void notify(std::string text, bool error = false);

  /// Returns whether `action` went through.
  template <class Action>
  bool attempt(Action&& action) {
    try {
      std::forward<Action>(action)();
      return true;
    } catch (const Error& error) {
      notify(error.what(), true);
      return false;
    }
  }

  /// These do nothing if nothing differs.
  void set(const RenderSettings& settings);
  void set(Node node, const MaterialData& material);
  /// Lets `change` work on the node's component of this type, if it has one.
  void edit(Node node, const std::type_info& type, detail::ComponentEditor editor,
            const detail::DescribedChange& change);
  template <class Component>
  void edit(Node node, const std::function<bool(Component&)>& change) {
    edit(node, typeid(Component), &detail::edit_described<Component>,
         [&](detail::Described held) { return change(*static_cast<Component*>(held.object)); });
  }

 private:
  Renderer& renderer_;
  Tuning tuning_;
  Node selected_;
  Notice notice_;
};

}  // namespace gnomon::debug
