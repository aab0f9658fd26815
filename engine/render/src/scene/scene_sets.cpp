#include "scene/scene_sets.hpp"

#include <bit>

#include <glm/matrix.hpp>

#include "gnomon/scene/internal/sprite_set.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/polygons.hpp"

#include "hash.hpp"
#include "scene/inherited.hpp"

namespace gnomon::detail {
namespace {

std::uint64_t shadow_signature_of(const DrawnSet& items, const Primitive& primitive,
                                  const WorldTransform& world) {
  std::uint64_t signature = primitive.caster_hash;
  for (const ItemBatch& batch : items.batches) signature = mix_hash(signature, batch.revision);
  for (int i = 0; i < 3; ++i) {
    signature = mix_hash(signature, std::bit_cast<std::uint64_t>(world.position[i]));
    for (int j = 0; j < 3; ++j)
      signature = mix_hash(signature, std::bit_cast<std::uint32_t>(world.axes[i][j]));
  }
  return signature | 1U;
}

Material make_soft_disc() {
  constexpr int side = 64;
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float radius = glm::length(Vec2(x, y) * (2.0F / (side - 1)) - 1.0F);
      image.at(x, y) = to_rgba8({1, 1, 1, 1 - glm::smoothstep(0.0F, 1.0F, radius)});
    }
  }
  return material({.color = {1, 1, 1},
                   .color_map = {texture(std::move(image))},
                   .alpha_mode = AlphaMode::blend,
                   .unlit = true});
}

}  // namespace

SceneSets::SceneSets(GpuArrays& arrays) : arrays_(arrays) { declare_instance(point_vertices_); }

void SceneSets::for_each_model(
    Graph& graph, const std::function<void(const Model&, const DrawnSet*)>& visit) const {
  const auto& [points, lines, instances, polygons] = without_items_;
  for (const Material& material : {solid_, see_through_}) {
    if (graph.pool<Points>().slot_count() > 0) visit({square_, material}, &points);
    if (graph.pool<Lines>().slot_count() > 0) visit({square_, material}, &lines);
  }
  for_each_component<Polygons>(graph, [&](std::uint32_t /*node*/, const Polygons& set) {
    // The square stands in for any outlines, as it needs the same programs.
    for (const Material& material : {matte_, see_through_matte_})
      visit({square_, set.material ? set.material : material}, &without_items_.back());
  });
  const DrawnSet* copies = &instances;  // Clang 14's lambdas cannot capture a binding.
  for_each_distinct<Instances>(graph, [&](const Instances& set) { visit(set.model, copies); });
  for_each_component<Sprite>(graph, [&](std::uint32_t /*node*/, const Sprite& sprite) {
    visit(model_of(sprite), &without_sprites_);
  });
  for_each_component<Particles>(graph, [&](std::uint32_t /*node*/, const Particles& particles) {
    const ParticleOptions& options = particles.options();
    if (options.sprite) visit(model_of(*options.sprite), &without_sprites_);
    if (options.model) visit(*options.model, copies);
  });
}

void SceneSets::sync(Graph& graph, DVec3 origin, float samples_per_pixel, Primitives& primitives,
                     std::vector<Aabb>& dirty_bounds) {
  samples_per_pixel_ = samples_per_pixel;
  for (auto& [key, entry] : entries_) entry.seen = false;
  read_all<Instances>(graph, feature::instance_set);
  read_all<Polygons>(graph, feature::polygon_set);
  read_all<Lines>(graph, feature::line_set);
  read_all<Points>(graph, feature::point_set);
  read_sprites(graph);

  drawn_.clear();
  for (auto each = entries_.begin(); each != entries_.end();) {
    Entry& entry = each->second;
    if (entry.seen) {
      const WorldTransform& world = graph.world(entry.node);
      place(entry, {world.to_world(entry.items.origin), world.axes}, origin, primitives,
            dirty_bounds);
      drawn_.push_back(&entry);
      ++each;
    } else {
      if (entry.shadow_signature != 0) dirty_bounds.push_back(entry.box);
      if (entry.primitive != no_index) primitives.release(entry.primitive);
      each = entries_.erase(each);
    }
  }
  arrays_.sweep();
  line_tables_.sweep();
}

template <class Set>
void SceneSets::read_all(Graph& graph, Features kind) {
  for_each_component<Set>(graph, [&](std::uint32_t node, const Set& set) {
    DrawnSet items{kind, &arrays_, set.batches()};
    items.has_live_items = set.visible() && set.size() > 0;
    items.origin = set.origin();
    Model model;
    if constexpr (std::is_same_v<Set, Instances>) {
      model = set.model;
    } else if constexpr (std::is_same_v<Set, Polygons>) {
      if (items.batches.empty()) return;
      items.polygons = &set.triangles();
      items.polygon_tables = &polygon_tables_;
      const Material& plain = items.translucent() ? see_through_matte_ : matte_;
      model = {items.polygons->mesh, set.material ? set.material : plain, true, set.casts_shadows};
    } else {
      items.pixels_per_size = set.unit == SizeUnit::pixels ? samples_per_pixel_ : 0;
      model = {square_, items.translucent() ? see_through_ : solid_, true, false, false};
    }
    if constexpr (std::is_same_v<Set, Points>) items.point_vertices = &point_vertices_;
    if constexpr (std::is_same_v<Set, Lines>) {
      items.line_style = &set.style();
      items.line_tables = &line_tables_;
      if (set.style().gap > 0) line_tables_.keep(items.batches);
    }
    if (items.batches.empty() || !model.visible || !model.mesh || model.mesh->positions.empty())
      return;
    Entry& entry = enter(node, kind, items, std::move(model));
    if (kind != feature::instance_set)
      entry.items.scalar_range = entry.scalar_extent.of(items.scalars_of(items.batches.back()));
  });
}

SceneSets::Entry& SceneSets::enter(std::uint32_t node, Features source, const DrawnSet& items,
                                   Model model) {
  Entry& entry = entries_[{node, source}];
  entry.node = node;
  entry.items = items;
  entry.model = std::move(model);
  entry.seen = true;
  return entry;
}

Model SceneSets::model_of(const Sprite& sprite) const {
  if (!sprite.material && !soft_disc_) soft_disc_ = make_soft_disc();
  // To a light it turns another way, and so it would shade itself.
  return {sprite_square_, sprite.material ? sprite.material : soft_disc_, true,
          sprite.casts_shadows, !sprite.casts_shadows};
}

void SceneSets::read_sprites(Graph& graph) {
  const auto items_of = [&](const Sprite& sprite, std::span<const ItemBatch> batches) {
    return DrawnSet{.kind = feature::instance_set,
                    .arrays = &arrays_,
                    .batches = batches,
                    .has_live_items = true,
                    .sprite = &sprite};
  };
  for_each_component<SpriteSet>(graph, [&](std::uint32_t node, const SpriteSet& set) {
    const Particles* particles = graph.pool<Particles>().of_node(node);
    if (particles == nullptr || set.batches().empty()) return;
    if (const std::optional<Sprite>& sprite = particles->options().sprite)
      enter(node, feature::instance_set | feature::sprite, items_of(*sprite, set.batches()),
            model_of(*sprite));
  });
  for_each_component<Sprite>(graph, [&](std::uint32_t node, const Sprite& sprite) {
    Entry& entry = enter(node, feature::sprite, {}, model_of(sprite));
    entry.items = items_of(sprite, {&entry.billboard, 1});
    const float scale = std::cbrt(std::abs(glm::determinant(graph.world(node).axes)));
    const std::array values{Vec4(0), Vec4(sprite.size * scale, sprite.roll.radians(), 0), Vec4(1),
                            Vec4(0, 0, 0, frame_of(sprite, graph.time(), 0))};
    entry.billboard = {
        .count = 1,
        .revision = mix_hash(hash_of(values[1]),
                             hash_of({values[3].w, sprite.color.a, sprite.upright ? 1 : 0}))};
    for (std::size_t i = 0; i < values.size(); ++i) {
      ArrayState& state = entry.billboard.attributes.at(i);
      state.uniform = state.min = state.max = values.at(i);
    }
  });
}

void SceneSets::place(Entry& entry, const WorldTransform& world, DVec3 origin,
                      Primitives& primitives, std::vector<Aabb>& dirty_bounds) const {
  const std::uint32_t old_primitive = std::exchange(
      entry.primitive, primitives.acquire(entry.model, &entry.items,
                                          primitives.treatments.of_set(
                                              entry.node, entry.items.scalar_range.has_value())));
  if (old_primitive != no_index) primitives.release(old_primitive);
  const Primitive& primitive = primitives[entry.primitive];

  const Aabb old_box = entry.box;
  entry.box = entry.items.bounds(primitive.bounds, world.axes, world.position - origin);
  entry.items.scene_box = entry.box;
  entry.mirrored = entry.items.sprite == nullptr && glm::determinant(world.axes) < 0;
  const bool casts = entry.model.casts_shadows && may_cast(primitive.features);
  const std::uint64_t signature = casts ? shadow_signature_of(entry.items, primitive, world) : 0;
  if (signature == entry.shadow_signature && !primitive.treatment.cut_changed()) return;
  if (entry.shadow_signature != 0) dirty_bounds.push_back(old_box);
  if (casts) dirty_bounds.push_back(entry.box);
  entry.shadow_signature = signature;
}

}  // namespace gnomon::detail
