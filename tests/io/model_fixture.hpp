#pragma once

#include <fmt/format.h>

#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/gltf_builder.hpp"
#include "support/support.hpp"

namespace gnomon::test {

inline testing::AssertionResult is_near(DVec3 actual, DVec3 expected, double tolerance = 1e-4) {
  if (glm::length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

/// A folder to write models to, and a scene to put them in.
class ModelFixture : public testing::Test {
 protected:
  /// Each call writes a file of another name, so that none is mistaken for an earlier one.
  Node load(std::string_view bytes, std::string_view extension, const ModelOptions& options = {}) {
    const auto path = folder.write(fmt::format("model{}{}", ++files_, extension), bytes);
    return load_model(path, options).instantiate(scene.root(), "copy");
  }
  Node load(const ModelOptions& options = {}) { return load(file.glb(), ".glb", options); }

  /// The Model of the last node that has one.
  Model last_model() const { return scene.nodes_with<Model>().back().get<Model>(); }

  void pose(Node copy, std::string_view clip, Seconds time) {
    copy.edit<Animator>(
        [&](Animator& animator) { animator.play(clip, {.speed = 0, .time = time}); });
    scene.update(0s);
  }

  testing::AssertionResult is_refused(std::initializer_list<std::string_view> parts,
                                      const ModelOptions& options = {}) {
    return throws_error([&] { load(options); }, parts);
  }

  TempFolder folder;
  LogCapture log;
  GltfBuilder file;
  Scene scene;

 private:
  int files_ = 0;
};

}  // namespace gnomon::test
