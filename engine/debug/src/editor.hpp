#pragma once

#include <string>

#include "gnomon/core/error.hpp"
#include "gnomon/render/renderer.hpp"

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
  void set(Node node, const Model& model);
  void set(Node node, const MaterialData& material);
  template <class Component>
  void set(Node node, const Component& component) {
    const Component before = node.get<Component>();
    if (before == component) return;
    if (attempt([&] { node.set(component); })) tuning_.note(node, before, component);
  }

 private:
  Renderer& renderer_;
  Tuning tuning_;
  Node selected_;
  Notice notice_;
};

}  // namespace gnomon::debug
