// Transitions on nodes and materials. Each runs as a hidden component, which Scene::update
// advances.

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <glm/ext/quaternion_geometric.hpp>

#include "gnomon/motion/animated.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {
namespace {

using detail::DueCallbacks;

// For each type: the fields that move, and how to keep an overshoot within what `validate` allows.
template <class T>
struct Moving;

template <>
struct Moving<Transform> {
  static constexpr std::tuple fields{&Transform::position, &Transform::rotation, &Transform::scale};
  static void limit(Transform& /*transform*/) {}
};

template <>
struct Moving<Light> {
  static constexpr std::tuple fields{
      &Light::color, &Light::intensity,   &Light::range,  &Light::inner_cone,    &Light::outer_cone,
      &Light::bias,  &Light::normal_bias, &Light::radius, &Light::angular_radius};
  static void limit(Light& light) {
    for (float* amount : {&light.intensity, &light.bias, &light.normal_bias, &light.radius}) {
      *amount = std::max(*amount, 0.0F);
    }
    light.range = std::max(light.range, 1e-6F);
    light.outer_cone = std::clamp(light.outer_cone, 0_deg, 90_deg);
    light.inner_cone = std::clamp(light.inner_cone, 0_deg, light.outer_cone);
    light.angular_radius = std::clamp(light.angular_radius, 0_deg, 45_deg);
  }
};

template <>
struct Moving<Camera> {
  static constexpr std::tuple fields{&Camera::field_of_view, &Camera::height, &Camera::near_plane,
                                     &Camera::far_plane};
  static void limit(Camera& camera) {
    camera.field_of_view = std::clamp(camera.field_of_view, 0.0011_deg, 179_deg);
    camera.height = std::max(camera.height, 1e-20F);
    if (camera.projection == Projection::perspective && camera.near_plane <= 0) {
      camera.near_plane = 1e-6F;
    }
    camera.far_plane = std::max(camera.far_plane, std::nextafter(camera.near_plane, HUGE_VALF));
  }
};

template <>
struct Moving<MaterialData> {
  using M = MaterialData;
  static constexpr std::tuple fields{&M::color,        &M::metallic,          &M::roughness,
                                     &M::emissive,     &M::emissive_strength, &M::normal_scale,
                                     &M::alpha_cutoff, &M::occlusion_strength};
  static void limit(M& m) {
    for (float* share : {&m.metallic, &m.roughness, &m.occlusion_strength}) {
      *share = std::clamp(*share, 0.0F, 1.0F);
    }
    m.emissive_strength = std::max(m.emissive_strength, 0.0F);
    m.alpha_cutoff = std::max(m.alpha_cutoff, 0.0F);
  }
};

/// The moving fields of one value. Each moves by itself, and stops if somebody else writes to it.
template <class T>
class FieldMotion {
 public:
  bool moving() {
    bool any = false;
    for_each_field([&](auto& motion, auto /*field*/) { any = any || motion.moving(); });
    return any;
  }

  T target(T now) {
    for_each_field([&](auto& motion, auto field) {
      if (motion.moving() && now.*field == written_.*field) now.*field = motion.target();
    });
    return now;
  }

  /// Returns the value to write now. What cannot move, such as an infinite range, changes at once.
  T retarget(const T& now, T target, const Transition& transition, DueCallbacks& due) {
    yield_to(now, due);
    detail::JointChange change(transition, due);
    for_each_field([&](auto& motion, auto field) {
      if (transition.immediate() || is_endless(now.*field) || is_endless(target.*field)) {
        return stop(motion, due);
      }
      if (!motion.moving()) motion.retarget(now.*field, {}, due);
      change(motion, target.*field);
      target.*field = motion.value();
    });
    Moving<T>::limit(target);
    return target;
  }

  T advance(T now, Seconds delta, DueCallbacks& due) {
    yield_to(now, due);
    for_each_field([&](auto& motion, auto field) {
      if (motion.advance(delta, due)) now.*field = motion.value();
    });
    Moving<T>::limit(now);
    return now;
  }

  void note_written(const T& value) { written_ = value; }

 private:
  template <class... Fields>
  static std::tuple<Animated<Fields>...> motions_for(std::tuple<Fields T::*...>);
  using Motions = decltype(motions_for(Moving<T>::fields));

  static bool is_endless(float value) { return std::isinf(value); }
  static bool is_endless(const auto& /*value*/) { return false; }
  static void stop(auto& motion, DueCallbacks& due) { motion.retarget(motion.value(), {}, due); }

  template <std::size_t index = 0, class Visit>
  void for_each_field(const Visit& visit) {
    if constexpr (index < std::tuple_size_v<Motions>) {
      visit(std::get<index>(motions_), std::get<index>(Moving<T>::fields));
      for_each_field<index + 1>(visit);
    }
  }

  void yield_to(const T& now, DueCallbacks& due) {
    for_each_field([&](auto& motion, auto field) {
      if (motion.moving() && now.*field != written_.*field) stop(motion, due);
    });
  }

  Motions motions_;
  T written_;
};

template <class T>
struct ComponentMotion {
  FieldMotion<T> fields;

  void write(Node node, const T& value) {
    if (value != node.get<T>()) node.set(value);
    fields.note_written(node.get<T>());
    if (!fields.moving()) node.erase<ComponentMotion>();  // The scene pins it until this returns.
  }

  void advance(Node node, Seconds delta) {
    if (!node.has<T>()) return node.erase<ComponentMotion>();
    DueCallbacks due;
    write(node, fields.advance(node.get<T>(), delta, due));
    detail::run_callbacks(due);
  }
};

/// On a scene's root.
struct MaterialMotions {
  struct Entry {
    Material material;
    FieldMotion<MaterialData> fields;

    void write(const MaterialData& data) {
      if (data != *material) material.set(data);
      fields.note_written(data);
    }
  };
  std::map<std::uint64_t, Entry> by_id;

  void advance(Node /*root*/, Seconds delta) {
    DueCallbacks due;
    for (auto entry = by_id.begin(); entry != by_id.end();) {
      Entry& motion = entry->second;
      motion.write(motion.fields.advance(*motion.material, delta, due));
      entry = motion.fields.moving() ? std::next(entry) : by_id.erase(entry);
    }
    detail::run_callbacks(due);
  }
};

}  // namespace

template <detail::Glides T>
void Node::set(T component, const Transition& transition) const {
  component.validate();
  if (!has<T>()) return set(std::move(component));
  if constexpr (std::is_same_v<T, Transform>) {
    const float length = glm::length(component.rotation);
    if (std::abs(length - 1) > 1e-6F) component.rotation /= length;
  }
  if (!has<ComponentMotion<T>>()) set(ComponentMotion<T>());
  DueCallbacks due;
  edit<ComponentMotion<T>>([&](ComponentMotion<T>& motion) {
    motion.write(*this, motion.fields.retarget(get<T>(), component, transition, due));
  });
  detail::run_callbacks(due);
}

template <detail::Glides T>
T Node::target() const {
  const auto* motion = try_get<ComponentMotion<T>>();
  return motion != nullptr ? FieldMotion<T>(motion->fields).target(get<T>()) : get<T>();
}

template void Node::set(Transform, const Transition&) const;
template void Node::set(Light, const Transition&) const;
template void Node::set(Camera, const Transition&) const;
template Transform Node::target() const;
template Light Node::target() const;
template Camera Node::target() const;

void Scene::set(const Material& material, const MaterialData& data, const Transition& transition) {
  data.validate();
  const MaterialData now = *material;
  if (!root_.has<MaterialMotions>()) root_.set(MaterialMotions());
  DueCallbacks due;
  root_.edit<MaterialMotions>([&](MaterialMotions& motions) {
    MaterialMotions::Entry& entry = motions.by_id[material.id()];
    entry.material = material;
    entry.write(entry.fields.retarget(now, data, transition, due));
  });
  detail::run_callbacks(due);
}

MaterialData Scene::target(const Material& material) const {
  const auto* motions = root_.try_get<MaterialMotions>();
  if (motions == nullptr || !motions->by_id.contains(material.id())) return *material;
  return FieldMotion<MaterialData>(motions->by_id.at(material.id()).fields).target(*material);
}

}  // namespace gnomon
