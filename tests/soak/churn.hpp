#pragma once

#include <deque>
#include <vector>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "support/dice.hpp"

namespace gnomon::test {

/// One scene, overlay and renderer, in which something comes, changes or goes in every frame.
///
/// Each round takes the same steps, so it needs the same shaders and the same room. But its names,
/// colours, meshes, textures and artwork are new, so whatever is kept of them piles up.
class Churn {
 public:
  static constexpr int frames_in_round = 250;

  explicit Churn(GlLoader loader);

  /// Ends with all that it added removed again.
  void run_round();

  const RenderStats& stats() const { return renderer_.stats(); }
  /// Totals that show that the work was done.
  struct Work {
    std::size_t nodes = 0;
    std::size_t lights = 0;
    std::size_t items = 0;
    std::size_t transitions = 0;  ///< That ended or were interrupted.
    std::size_t resizes = 0;
    std::size_t pipeline_switches = 0;
    std::size_t shadow_maps = 0;  ///< Drawn.
  };
  const Work& work() const { return work_; }

 private:
  void add_model();
  void add_light();
  void add_set();
  void add_item();
  void change_node();
  void change_item();
  void change_view();
  void draw();

  template <class... Components>
  void add_node(Components... components);
  Material new_material();
  PointData new_points();
  Transition transition();
  std::string new_name();

  Dice steps_{0};  // Starts over in each round.
  Dice looks_{1};  // Never does.
  Renderer renderer_;
  Scene scene_;
  Overlay overlay_;
  Node camera_;
  Shader ripple_;
  std::deque<Node> nodes_;
  std::deque<Item> items_;
  Size size_;
  RasterMode mode_ = RasterMode::synchronous;
  Work work_;
};

}  // namespace gnomon::test
