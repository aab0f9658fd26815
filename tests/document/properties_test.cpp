// Seeded random scenes of every component and item are saved and loaded. The two are compared by
// their own members, not through the descriptions that saved them, and then run on side by side.

#include <map>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/scene/primitives.hpp"

#include "descriptions.hpp"
#include "support/artwork_samples.hpp"
#include "support/dice.hpp"
#include "support/gltf_builder.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

struct Signpost {
  std::string text;
  Node points_to;
  std::optional<double> miles;
};

void describe(Fields& field, Signpost& post) {
  field("text", post.text);
  field("points_to", post.points_to);
  field("miles", post.miles);
}

class RandomDocument : Dice {
 public:
  RandomDocument(unsigned seed, const TempFolder& folder) : Dice(seed) {
    leg_ = load_model(folder.write("leg.glb", leg_model().glb()));
    lottie_ = load_lottie(folder.write("square.json", lottie_square()));
    svg_ = load_svg(folder.write("badge.svg", svg_square("#f00")));
    textures_ = {load_texture(folder.write("a.png", detail::encode_png(image()))),
                 texture(image())};
    for (int i = below(8); i >= 0; --i) add_item();
    for (int i = below(24); i >= 0; --i) add_node();
    made.scene.update(Seconds(between(0, 3)));
    made.overlay.update(Seconds(between(0, 1)));
    for (int i = below(8); i > 0; --i) disturb();
    made.settings = {.background = color(),
                     .fog = {share(), color()},
                     .shadows = {.cascades = 1 + below(8),
                                 .filter = any<ShadowFilter>(3),
                                 .distance = maybe(9.5F)},
                     .exposure = {any<Metering>(3), between(-9, 9)},
                     .tone_mapper = any<ToneMapper>(4),
                     .dither = coin()};
    for (const char* file : {"leg.glb", "square.json", "badge.svg", "a.png"}) {
      if (below(4) == 0) std::filesystem::remove(folder / file);
    }
  }

  Document made;

 private:
  bool coin() { return below(2) == 0; }
  float share() { return between(0, 1); }
  Vec2 spot() { return point(99); }
  Image image() { return Image({1 + below(5), 1 + below(5)}, to_rgba8(color())); }
  Transform transform() { return {DVec3(point(9)) / 3.0, rotation(), point(2)}; }
  template <class Enum>
  Enum any(int count) {
    return static_cast<Enum>(below(count));
  }
  template <class T>
  std::optional<T> maybe(T value) {
    return coin() ? std::optional(value) : std::nullopt;
  }
  template <class T>
  T one_of(const std::vector<T>& all) {
    return all.at(below(static_cast<int>(all.size())));
  }
  Node node() { return one_of(made.scene.nodes_with<Transform>()); }
  std::string text() {
    using namespace std::string_literals;
    return one_of<std::string>(
        {"", "a", "a/b", "@node1", "@@", "th\u00E9", "caf\xE9", "\"\n\0"s, "infinity"});
  }

  Model model() {
    if (!models_.empty() && coin()) return one_of(models_);
    const TextureMap map{one_of(textures_), spot(),      degrees(between(-9, 9)), spot(),
                         below(2),          any<Wrap>(3)};
    const Material paint = material({.color = color(),
                                     .roughness = share(),
                                     .color_map = coin() ? map : TextureMap(),
                                     .alpha_mode = any<AlphaMode>(3),
                                     .max_displacement = maybe(share())});
    return models_.emplace_back(
        Model{cube(1 + share()), coin() ? paint : Material(), coin(), coin(), coin()});
  }

  Clip glow() {
    return clip(
        {"glow",
         {{.property = Track::Property::light_intensity, .times = {0, 2}, .values = {1, 9}},
          {.property = Track::Property::scale, .times = {0, 1}, .values = {1, 1, 1, 2, 3, 4}}}});
  }

  void add_node() {
    const Node added = below(5) == 0 ? leg_.instantiate(node(), text(), transform())
                                     : node().add(text(), transform());
    if (!added.has<Animator>() && below(4) == 0) {
      added.set(Light{.intensity = 20});
      added.set(Animator({glow()}));
    }
    if (added.has<Animator>()) {
      added.edit<Animator>([&](Animator& animator) {
        animator.blend(one_of(animator.clips())->name, coin() ? 1 : share(),
                       {.loop = coin(), .speed = between(-2, 2), .fade = Seconds(coin() ? 0 : 4)});
      });
    }
    for (int i = below(3); i > 0; --i) add_component(node());
  }

  void add_component(Node to) {
    const std::vector<Vec3> places{point(9), point(9)};
    const std::vector<DataKey> ids = keys(coin() ? 2 : 0, 99);
    switch (below(10)) {
      case 0: return to.set(model());
      case 1:
        return to.set(Light{any<LightType>(4), coin(), color(), between(0, 99),
                            coin() ? INFINITY : 1 + share(), degrees(between(0, 30)),
                            degrees(between(30, 90)), coin(), share(), share(), maybe(64),
                            maybe(2)});
      case 2:
        return to.set(Camera{any<Projection>(2),
                             degrees(between(1, 170)),
                             1 + share(),
                             0.1F + share(),
                             9,
                             static_cast<std::uint32_t>(engine()),
                             {share() / 2, 0, 0.5F, share()}});
      case 3: return to.set(Layers{static_cast<std::uint32_t>(engine())});
      case 4: return to.set(Outline{color(), between(0, 32)});
      case 5: return to.set(Points({ids, places, {share(), share()}}, any<SizeUnit>(2)));
      case 6:
        return to.set(Lines({.keys = ids,
                             .starts = places,
                             .ends = {point(1), point(1)},
                             .colors = {color(), color()}}));
      case 7:
        return to.set(Instances(
            model(), {.keys = ids, .positions = places, .rotations = {rotation(), rotation()}}));
      case 8: return to.set(Morph{{share(), share()}});
      default: return to.set(Signpost{text(), coin() ? node() : Node(), maybe(1e100 * share())});
    }
  }

  /// What a program does to a scene that has run for a while.
  void disturb() {
    const Node chosen = node();
    const Node other = node();
    switch (below(6)) {
      case 0: return chosen.set(transform());
      case 1: return chosen.set_name(chosen.has<Model>() ? text() : chosen.name());
      case 2: return chosen.has<Outline>() ? other.share<Outline>(chosen) : chosen.erase<Model>();
      case 3:
        return chosen.has<Model>() && chosen.children().empty() && chosen.parent() ? chosen.remove()
                                                                                   : void();
      case 4:
        chosen.add("sparks",
                   Particles({.rate = 9, .spread = degrees(between(0, 180)), .seed = engine()}));
        return;
      default:
        return chosen.has<Signpost>() && chosen.name() == "a" && chosen.parent()
                   ? chosen.set_parent(made.scene.root())
                   : void();
    }
  }

  void add_item() {
    const ItemContent content = one_of<ItemContent>(
        {Group{coin()}, Box{color(), share(), color(), share()},
         Text{.text = "@ th\u00E9", .color = color()},
         TextField{.text = "@ \u00E9", .placeholder = "name", .color = color(), .max_length = 9},
         Shape{.path = Path().add_rect({0, 0, 9, 9}, share()), .fill = color()}, Marks(), picture_,
         *svg_, *lottie_, BakedLottie(*lottie_, {.markers = {"late"}, .scale = 0.25F})});
    const Item item = one_of(items_).add(
        content, {.name = text(),
                  .anchor = any<Anchor>(9),
                  .position = spot(),
                  .pivot = maybe(spot()),
                  .size = glm::abs(spot()),
                  .scale = share(),
                  .rotation = degrees(between(-999, 999)),
                  .opacity = share(),
                  .tint = color(),
                  .shadow = maybe(DropShadow{.distance = share()}),
                  .blend = any<BlendMode>(18),
                  .clips_children = coin(),
                  .order = below(3),
                  .visible = coin(),
                  .layout = maybe(ItemLayout{any<Flow>(3), glm::abs(spot()), share(), coin()}),
                  .focusable = coin(),
                  .focus_ring = color()});
    items_.push_back(item);
    if (item.options().focusable) made.overlay.set_focus(item);
    if (std::holds_alternative<Marks>(content))
      MarksItem(item)->set({.positions = {spot(), spot()}});
    if (std::holds_alternative<Svg>(content)) SvgItem(item).set_fill("#square", color());
    if (std::holds_alternative<Lottie>(content) || std::holds_alternative<BakedLottie>(content)) {
      Player(item).play("late", {.loop = coin(), .ping_pong = coin(), .speed = between(-2, 2)});
    }
  }

  ModelFile leg_;
  std::optional<Lottie> lottie_;
  std::optional<Svg> svg_;
  Picture picture_{image()};
  std::vector<Texture> textures_;
  std::vector<Model> models_;
  std::vector<Item> items_{made.overlay.root()};
};

bool is_near(DVec3 a, DVec3 b) { return glm::distance(a, b) < 1e-5; }

class Comparison {
 public:
  Comparison(const Document& a, const Document& b) {
    const std::vector<Node> first = a.scene.nodes_with<Transform>();
    const std::vector<Node> second = b.scene.nodes_with<Transform>();
    EXPECT_EQ(first.size(), second.size());
    if (first.size() != second.size()) return;
    for (std::size_t i = 0; i < first.size(); ++i) twins_.emplace_back(first[i], second[i]);
    for (const auto& [one, twin] : twins_) nodes(one, twin);
    focus_ = {a.overlay.focus(), b.overlay.focus()};
    items(a.overlay.root(), b.overlay.root());
    EXPECT_EQ(a.settings, b.settings);
    EXPECT_EQ(a.scene.time(), b.scene.time());
  }

 private:
  Node twin_of(Node node) const {
    const auto found = std::ranges::find(twins_, node, &std::pair<Node, Node>::first);
    return found != twins_.end() ? found->second : Node();
  }

  /// Two users share a thing in one scene exactly if they do in the other.
  void identities(std::uintptr_t a, std::uintptr_t b) {
    EXPECT_EQ(forth_.try_emplace(a, b).first->second, b);
    EXPECT_EQ(back_.try_emplace(b, a).first->second, a);
  }

  template <class T>
  void components(Node a, Node b) {
    ASSERT_EQ(a.has<T>(), b.has<T>()) << typeid(T).name();
    if (!a.has<T>()) return;
    identities(reinterpret_cast<std::uintptr_t>(a.try_get<T>()),
               reinterpret_cast<std::uintptr_t>(b.try_get<T>()));
    values(a.get<T>(), b.get<T>());
  }

  void nodes(Node a, Node b) {
    SCOPED_TRACE(a.path());
    EXPECT_EQ(a.name(), b.name());
    EXPECT_EQ(twin_of(a.parent()), b.parent());
    const Transform& one = a.get<Transform>();
    const Transform& other = b.get<Transform>();
    EXPECT_TRUE(is_near(one.position, other.position) && is_near(one.scale, other.scale));
    EXPECT_NEAR(std::abs(glm::dot(one.rotation, other.rotation)), 1, 1e-5);
    [&]<class... Types>(std::tuple<Types*...>) {
      (components<Types>(a, b), ...);
    }(std::tuple<Model*, Light*, Camera*, Layers*, Outline*, Lines*, Instances*, Morph*, Skin*,
                 Animator*, Particles*, Signpost*, Points*>());
  }

  template <class T>
  void values(const T& a, const T& b) {
    EXPECT_TRUE(a == b) << typeid(T).name();
  }
  void values(const Morph& a, const Morph& b) { values(a.weights, b.weights); }
  void values(const Particles& a, const Particles& b) {
    values(std::tuple(a.options().seed, a.options().spread, a.alive()),
           std::tuple(b.options().seed, b.options().spread, b.alive()));
  }
  void values(const Signpost& a, const Signpost& b) {
    values(std::tuple(a.text, twin_of(a.points_to), a.miles),
           std::tuple(b.text, b.points_to, b.miles));
  }
  void values(const Skin& a, const Skin& b) {
    values(a.joint_from_mesh, b.joint_from_mesh);
    for (std::size_t i = 0; i < a.joints.size(); ++i) values(twin_of(a.joints[i]), b.joints.at(i));
  }
  void values(const Animator& a, const Animator& b) {
    const auto playing = [](const Animator& animator) {
      std::vector<std::tuple<std::string, Seconds, double, bool, float>> all;
      for (const ClipState& s : animator.states())
        all.emplace_back(s.clip->name, s.time, s.speed, s.loop, s.weight);
      return std::pair(all, animator.clips().size());
    };
    values(playing(a), playing(b));
  }
  void values(const Model& a, const Model& b) {
    values(std::tie(a.visible, a.casts_shadows, a.receives_shadows),
           std::tie(b.visible, b.casts_shadows, b.receives_shadows));
    identities(a.mesh.id(), b.mesh.id());
    identities(a.material.id(), b.material.id());
    values(std::tie(a.mesh->positions, a.mesh->indices),
           std::tie(b.mesh->positions, b.mesh->indices));
    if (!a.material || !b.material) return;
    MaterialData one = *a.material;
    const Texture texture = std::exchange(one.color_map.texture, b.material->color_map.texture);
    values(one, *b.material);
    if (texture) values(texture->image, one.color_map.texture->image);
  }
  template <class T>
  void arrays(const AnimatedSet& set, const AnimatedSet& other, const AnimatedArray<T>& a,
              const AnimatedArray<T>& b) {
    ASSERT_TRUE(set.size() == other.size() && std::ranges::equal(set.keys(), other.keys()));
    for (std::size_t i = 0; i < set.size(); ++i) {
      if constexpr (std::is_same_v<T, Quat>) {
        EXPECT_NEAR(glm::dot(a.value(i), b.value(i)), 1, 1e-6);
      } else if constexpr (std::is_same_v<T, Vec3>) {
        EXPECT_TRUE(is_near(a.value(i), b.value(i)));
      } else {
        values(a.value(i), b.value(i));
      }
    }
  }
  void values(const Points& a, const Points& b) {
    values(a.unit, b.unit);
    arrays(a, b, a.positions, b.positions);
    arrays(a, b, a.sizes, b.sizes);
  }
  void values(const Lines& a, const Lines& b) {
    arrays(a, b, a.ends, b.ends);
    arrays(a, b, a.colors, b.colors);
  }
  void values(const Instances& a, const Instances& b) {
    values(a.model, b.model);
    arrays(a, b, a.rotations, b.rotations);
  }

  void items(const Item& a, const Item& b) {
    values(a.options(), b.options());
    EXPECT_EQ(a == focus_.first, b == focus_.second);
    const ItemContent content = a.content();
    ASSERT_EQ(content.index(), b.content().index());
    if (const auto* picture = std::get_if<Picture>(&content)) {
      values(picture->image(), std::get<Picture>(b.content()).image());
    } else if (std::holds_alternative<Svg>(content)) {
      values(SvgItem(a).overrides().at(0).fill, SvgItem(b).overrides().at(0).fill);
    } else if (std::holds_alternative<Lottie>(content) ||
               std::holds_alternative<BakedLottie>(content)) {
      EXPECT_NEAR(Player(a).frame(), Player(b).frame(), 1e-3);
      EXPECT_EQ(Player(a).playing(), Player(b).playing());
    } else if (std::holds_alternative<Marks>(content)) {
      arrays(*MarksItem(a).operator->(), *MarksItem(b).operator->(), MarksItem(a)->positions,
             MarksItem(b)->positions);
    } else {
      values(content, b.content());
    }
    ASSERT_EQ(a.children().size(), b.children().size());
    for (std::size_t i = 0; i < a.children().size(); ++i) items(a.children()[i], b.children()[i]);
  }

  std::vector<std::pair<Node, Node>> twins_;
  std::pair<Item, Item> focus_;
  std::map<std::uintptr_t, std::uintptr_t> forth_;
  std::map<std::uintptr_t, std::uintptr_t> back_;
};

TEST(AnyScene, LoadsAsItWasSavedAndRunsOnTheSame) {
  register_component<Signpost>("test.signpost");
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TempFolder folder;
    const LogCapture log;
    RandomDocument random(seed, folder);
    Document& made = random.made;
    save_scene(made.scene, folder / "a.gnomon", {{}, &made.overlay, made.settings});
    Document loaded = load_scene(folder / "a.gnomon");
    save_scene(loaded.scene, folder / "b.gnomon", {{}, &loaded.overlay, loaded.settings});
    EXPECT_EQ(detail::read_file(folder / "a.gnomon"), detail::read_file(folder / "b.gnomon"));
    // A clip whose node was renamed or removed says so when it is bound again.
    EXPECT_EQ(log.messages().size(), log.count_containing("there is no node"));

    for (const bool stops : {false, true, false}) {
      const Comparison compared(made, loaded);
      for (Document* document : {&made, &loaded}) {
        for (const Node node : document->scene.nodes_with<Animator>()) {
          if (stops) node.edit<Animator>([](Animator& animator) { animator.stop(); });
        }
        document->scene.update(0.4s);
        document->overlay.update(0.4s);
      }
    }
  }
}

}  // namespace
}  // namespace gnomon::test
