// That no member of the engine's structs is left out of scene files.

#include "gnomon/document/scene_file.hpp"
#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/decal.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "descriptions.hpp"
#include "field_writer.hpp"
#include "saved_item.hpp"
#include "support/support.hpp"

namespace gnomon {

// Outside the anonymous namespace, where Clang wants a definition.
struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

namespace {

template <class Aggregate, class... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Aggregate{Members()..., AnyMember()}; }) {
    return member_count<Aggregate, Members..., AnyMember>();
  }
  return sizeof...(Members);
}

template <class... Aggregates>
constexpr std::array member_counts{static_cast<int>(member_count<Aggregates>())...};

/// `elsewhere` counts the members that are saved in another place, or only when they are set.
template <class T>
void expect_all_members_saved(std::size_t elsewhere = 0, const T& value = {}) {
  const detail::JsonValue json =
      document::FieldWriter([](const auto& /*handle*/) { return ""; }).write(value);
  EXPECT_EQ(json.as<detail::JsonValue::Object>()->size() + elsewhere, member_count<T>())
      << typeid(T).name() << " has a member that its description lacks";
}

TEST(SceneFileFormat, HoldsEveryMemberOfTheEnginesStructs) {
  expect_all_members_saved<Model>();
  expect_all_members_saved<Light>();
  expect_all_members_saved<Camera>();
  expect_all_members_saved<Outline>();
  expect_all_members_saved<LineStyle>();
  expect_all_members_saved<ParticleOptions>();
  expect_all_members_saved<Sprite>();
  expect_all_members_saved<Decal>();
  expect_all_members_saved<Clipping>();
  expect_all_members_saved<ScalarColors>();
  expect_all_members_saved<Skin>();
  expect_all_members_saved<MaterialData>();
  expect_all_members_saved<TextureMap>();
  expect_all_members_saved<MeshData>(13);
  expect_all_members_saved<RenderSettings>();
  expect_all_members_saved<ShadowSettings>();
  expect_all_members_saved<Environment>(1);
  expect_all_members_saved<Fog>();
  expect_all_members_saved<Sky>();
  expect_all_members_saved<Exposure>();
}

/// These are saved as parts of others, so their members are counted here.
TEST(SceneFileFormat, KnowsEveryMemberOfItemsAndSets) {
  EXPECT_EQ((member_counts<ItemOptions, DropShadow, Group, Box, Shape, Stroke, MarkData, ItemLayout,
                           TextField>),
            (std::array{19, 6, 1, 4, 5, 7, 6, 4, 7}))
      << "see saved_item.cpp";
  EXPECT_EQ((member_counts<Text, Font, TextLayout>), (std::array{4, 4, 4})) << "see saved_item.cpp";
  EXPECT_EQ((member_counts<PlayOptions, BakeOptions, LottieSettings, SvgOverride>),
            (std::array{4, 3, 4, 3}))
      << "see saved_item.cpp";
  EXPECT_EQ((member_counts<PointData, LineData, InstanceData>), (std::array{6, 8, 6}))
      << "see item_sets.cpp";
}

}  // namespace
}  // namespace gnomon
