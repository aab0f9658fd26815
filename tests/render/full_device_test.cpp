// The graphics device refuses an allocation.

#include <utility>

#include "busy_stage.hpp"

namespace gnomon {
namespace {

/// While it lives, one allocation of a texture or a buffer does nothing but raise an error.
class RefusedAllocation {
 public:
  explicit RefusedAllocation(int after, GLenum error = GL_OUT_OF_MEMORY) {
    countdown = after;
    error_to_raise = error;
    swap_calls();
  }
  RefusedAllocation(const RefusedAllocation&) = delete;
  RefusedAllocation& operator=(const RefusedAllocation&) = delete;
  ~RefusedAllocation() { swap_calls(); }

  static bool happened() { return countdown < 0; }
  static inline GLenum raised = GL_NO_ERROR;

 private:
  static bool granted() {
    if (countdown-- != 0) return true;
    raised = error_to_raise;
    return false;
  }
  static void swap_calls() {
    std::swap(glTextureStorage2D, flat);
    std::swap(glTextureStorage3D, layered);
    std::swap(glNamedBufferStorage, buffer);
    std::swap(glGetError, get_error);
  }

  static void try_flat(auto... values) {
    if (granted()) flat(values...);
  }
  static void try_layered(auto... values) {
    if (granted()) layered(values...);
  }
  static void try_buffer(auto... values) {
    if (granted()) buffer(values...);
  }
  static GLenum raised_error() {
    return raised != GL_NO_ERROR ? std::exchange(raised, GL_NO_ERROR) : get_error();
  }

  static inline int countdown = 0;
  static inline GLenum error_to_raise = GL_NO_ERROR;
  // While they are swapped, each holds the driver's function.
  static inline PFNGLTEXTURESTORAGE2DPROC flat = try_flat;
  static inline PFNGLTEXTURESTORAGE3DPROC layered = try_layered;
  static inline PFNGLNAMEDBUFFERSTORAGEPROC buffer = try_buffer;
  static inline PFNGLGETERRORPROC get_error = raised_error;
};

class FullDevice : public test::BusyStage {
 protected:
  /// Refuses each allocation of `act` in turn, after `prepare`. Returns how many there are.
  int refuse_each(const std::function<void()>& prepare, const std::function<Image()>& act) {
    prepare();
    const Image expected = act();
    prepare();
    act();
    const int objects = renderer.stats().gpu_objects;
    for (int allocation = 0;; ++allocation) {
      prepare();
      {
        const RefusedAllocation refusal(allocation);
        const auto threw = test::throws_error(act, {"graphics device has no room", "MiB"});
        if (!RefusedAllocation::happened()) return allocation;
        // A mesh or a texture that was edited gets a second try.
        EXPECT_TRUE(threw || threw.message() == std::string("nothing was thrown"))
            << threw.message();
        errors += threw ? 1 : 0;
      }
      EXPECT_EQ(test::count_different(act(), expected), 0) << "allocation " << allocation;
      EXPECT_LE(renderer.stats().gpu_objects, objects) << "allocation " << allocation;
    }
  }

  int errors = 0;
};

TEST_F(FullDevice, AFirstFrameMayFailAgainAndAgain) {
  furnish(0);
  std::optional<Image> first;
  for (int allocation = 0; !first; ++allocation) {
    const RefusedAllocation refusal(allocation);
    errors += test::throws_error([&] { first = show(); }, {"no room"}) ? 1 : 0;
  }
  EXPECT_GE(errors, 8);
  renderer = Renderer(context.loader(), renderer.settings());
  EXPECT_EQ(first, show());
}

TEST_F(FullDevice, AnyAllocationForANewSceneMayFailAndTheNextFrameIsRight) {
  const auto switch_to = [&](int version) {
    furnish(version);
    size.width = 48 + version;
    renderer.edit([&](RenderSettings& settings) { settings.shadows.resolution = 64 + version; });
  };
  const auto prepare = [&] {
    for (const int version : {2, 1}) {  // Targets are kept for a camera that has only two sizes.
      switch_to(version);
      show();
    }
    switch_to(0);
  };
  const int allocations = refuse_each(prepare, [&] { return show(); });
  EXPECT_GT(allocations, 30);
  EXPECT_EQ(errors, allocations);
}

TEST_F(FullDevice, AChangeIsNotLostWithTheFrameThatFailed) {
  Mesh lump = cube();
  Texture skin = texture(Image({1, 1}));
  Node mover;
  const auto prepare = [&] {
    furnish(0);
    lump = cube();
    skin.set({Image({1, 1}, {0, 0, 255, 255})});
    mover = props.add("mover", Transform{{3, 1, -2}}, Model{cube(2)});
    props.add("lump", Transform{{0, 1, 3}}, Model{lump, material({.color_map = {skin}})});
    show();
    mover.translate({0, 0, 4});
    lump.set(*sphere(1));
    skin.set({Image({4, 4}, {0, 255, 0, 255})});
    props.at("points").edit<Points>([](Points& dots) { dots.set({.positions = {{0, 3, 0}}}); });
    overlay.root().children().front().scale().set(1.5F);
  };
  EXPECT_GE(refuse_each(prepare, [&] { return show(); }), 5);
  EXPECT_GE(errors, 2);  // The points and the overlay, which get no second try.
}

TEST_F(FullDevice, APickMayFailAndTheNextIsRight) {
  add_ground();
  const auto pick = [&](float radius) {
    return renderer.pick(scene, camera, renderer.offscreen(size), {24, 18}, radius);
  };
  for (const int allocation : {0, 1}) {
    pick(0);
    {
      const RefusedAllocation refusal(allocation);
      EXPECT_TRUE(test::throws_error([&] { pick(9); }, {"no room"}));
    }
    const Pick found = pick(9).value_or(Pick{.position = DVec3(99)});
    EXPECT_LT(glm::length(found.position), 0.5) << allocation;
  }
}

TEST_F(FullDevice, EveryWayOfRefusingIsAnError) {
  furnish(0);
  const Image expected = show();
  const int most = renderer.device().max_texture_size;
  EXPECT_TRUE(test::throws_error([&] { renderer.offscreen({most + 1, 1}); }, {"each side"}));
  {
    const RefusedAllocation refusal(0, GL_INVALID_VALUE);
    EXPECT_TRUE(test::throws_error([&] { renderer.offscreen({9, 9}); }, {"no room"}));
    const Target target = renderer.offscreen(size);
    RefusedAllocation::raised = GL_OUT_OF_MEMORY;  // As a driver does that allocates late.
    EXPECT_TRUE(test::throws_error([&] { renderer.read(target); }, {"ran out of memory"}));
  }
  EXPECT_EQ(show(), expected);
}

TEST_F(FullDevice, ShadowMapsBeyondTheDriversLimitAreAnError) {
  if (!renderer.device().software) GTEST_SKIP() << "a graphics card may have room for them";
  furnish(0);
  const Image expected = show();
  const RenderSettings modest = renderer.settings();
  renderer.edit([](RenderSettings& settings) {
    settings.shadows = {.resolution = 16384, .cascades = 8, .budget_mib = 65536};
  });
  EXPECT_TRUE(test::throws_error([&] { show(); }, {"no room"}));
  renderer.set_settings(modest);
  EXPECT_EQ(show(), expected);
}

}  // namespace
}  // namespace gnomon
