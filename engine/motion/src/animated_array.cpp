#include "gnomon/motion/animated_array.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <glm/ext/quaternion_geometric.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "item_table.hpp"

namespace gnomon {
namespace {

Vec4 stored(float value) { return {value, 0, 0, 0}; }
Vec4 stored(Vec2 value) { return {value, 0, 0}; }
Vec4 stored(Vec3 value) { return {value, 0}; }
Vec4 stored(Angle value) { return stored(value.radians()); }
Vec4 stored(Color c) { return {c.r * c.a, c.g * c.a, c.b * c.a, c.a}; }

Vec4 stored(const Quat& value) {
  const Quat unit = glm::normalize(value);
  return {unit.x, unit.y, unit.z, unit.w};
}

template <class T>
Vec4 stored(detail::AttributeKind kind, const T& value) {
  if constexpr (std::is_same_v<T, float>) {
    if (kind == detail::AttributeKind::scalar)
      return std::isnan(value) ? Vec4(0) : Vec4(value, 1, 0, 0);
  }
  return stored(value);
}

template <class T>
T restored(detail::AttributeKind kind, Vec4 v) {
  if constexpr (std::is_same_v<T, float>) {
    if (kind != detail::AttributeKind::scalar) return v.x;
    return v.y > 0.5F ? v.x / v.y : std::numeric_limits<float>::quiet_NaN();
  } else if constexpr (std::is_same_v<T, Angle>) {
    return radians(v.x);
  } else if constexpr (std::is_same_v<T, Quat>) {
    return glm::normalize(Quat(v.w, v.x, v.y, v.z));
  } else if constexpr (std::is_same_v<T, Color>) {
    return v.w > 0 ? Color{v.x / v.w, v.y / v.w, v.z / v.w, std::min(v.w, 1.0F)}
                   : Color{0, 0, 0, 0};
  } else {
    return T(v);
  }
}

template <class T>
void replace_if_given(detail::OffstageFunction& function, detail::AttributeKind kind,
                      Offstage<T> offstage) {
  if (!offstage.value_of) return;
  function = [kind, value_of = std::move(offstage.value_of)](Vec4 value, std::size_t index) {
    return stored(kind, value_of(restored<T>(kind, value), index));
  };
}

const detail::Column& column_with(detail::ItemTable& table, int attribute, std::size_t index) {
  if (index >= table.items().count) {
    throw Error(fmt::format("{}[{}] is asked for, but there are {} items",
                            table.attribute(attribute).spec.name, index, table.items().count));
  }
  return table.items().columns[attribute];
}

}  // namespace

template <class T>
detail::AttributeValues AnimatedArray<T>::encode(std::span<const T> values) const {
  if (values.empty()) return {};
  const detail::AttributeSpec& spec = table_->attribute(attribute_).spec;
  detail::SharedFloats floats = detail::tabulate(
      values.size(), spec.width, [&](std::size_t i) { return stored(spec.kind, values[i]); });
  detail::require_finite_values(spec, *floats);
  return {std::move(floats)};
}

template <class T>
void AnimatedArray<T>::set(std::span<const T> values, const std::optional<Transition>& transition) {
  const detail::SharedFloats floats =
      values.empty() ? std::make_shared<std::vector<float>>() : encode(values).floats;
  table_->set_attribute(attribute_, floats, table_->items().columns[attribute_].state.uniform,
                        transition);
}

template <class T>
void AnimatedArray<T>::fill(const T& value, const std::optional<Transition>& transition) {
  const Vec4 uniform = stored(table_->attribute(attribute_).spec.kind, value);
  for (int i = 0; i < 4; ++i) {
    detail::require_finite(table_->attribute(attribute_).spec.name, uniform[i]);
  }
  table_->set_attribute(attribute_, nullptr, uniform, transition);
}

template <class T>
void AnimatedArray<T>::animate(ArrayMotion<T> motion) {
  detail::require_at_least("a stagger, in seconds,", motion.stagger.spread.count(), 0);
  detail::Attribute& attribute = table_->attribute(attribute_);
  attribute = detail::Attribute::with_defaults(attribute.spec);
  attribute.transition = std::move(motion.transition);
  attribute.stagger = std::move(motion.stagger);
  replace_if_given(attribute.enter, attribute.spec.kind, std::move(motion.enter));
  replace_if_given(attribute.exit, attribute.spec.kind, std::move(motion.exit));
}

template <class T>
T AnimatedArray<T>::value(std::size_t index) const {
  return restored<T>(table_->attribute(attribute_).spec.kind,
                     column_with(*table_, attribute_, index).state.value(index));
}

template <class T>
T AnimatedArray<T>::target(std::size_t index) const {
  return restored<T>(table_->attribute(attribute_).spec.kind,
                     column_with(*table_, attribute_, index).target(index));
}

template <class T>
T AnimatedArray<T>::fill_value() const {
  return restored<T>(table_->attribute(attribute_).spec.kind,
                     table_->items().columns[attribute_].state.uniform);
}

template <class T>
bool AnimatedArray<T>::needs_array() const {
  const detail::Cohort& items = table_->items();
  if (!items.columns[attribute_].filled) return true;
  return attribute_ == 0 && items.keys.empty() &&
         std::ranges::all_of(items.columns, &detail::Column::filled);
}

template class AnimatedArray<float>;
template class AnimatedArray<Vec2>;
template class AnimatedArray<Vec3>;
template class AnimatedArray<Angle>;
template class AnimatedArray<Quat>;
template class AnimatedArray<Color>;

AnimatedSet::AnimatedSet(std::initializer_list<detail::AttributeSpec> attributes)
    : table_(std::make_unique<detail::ItemTable>(attributes)) {}
AnimatedSet::AnimatedSet(AnimatedSet&&) noexcept = default;
AnimatedSet& AnimatedSet::operator=(AnimatedSet&&) noexcept = default;
AnimatedSet::~AnimatedSet() = default;

std::size_t AnimatedSet::size() const { return table_->items().count; }
std::span<const DataKey> AnimatedSet::keys() const { return table_->items().keys; }
bool AnimatedSet::moving() const { return table_->moving(); }
bool AnimatedSet::visible() const { return table_->visible(); }
std::span<const detail::ItemBatch> AnimatedSet::batches() const { return table_->batches(); }
void AnimatedSet::clear(const Transition& transition) { table_->clear(transition); }

void AnimatedSet::set_visible(bool visible, const Transition& transition) {
  table_->set_visible(visible, transition);
}

bool AnimatedSet::step(Seconds delta, detail::DueCallbacks& due) {
  return table_->advance(delta, due);
}

void AnimatedSet::assign(std::span<const DataKey> keys,
                         std::initializer_list<detail::AttributeValues> values,
                         const Transition& transition) {
  table_->assign(keys, values, transition, table_->transitions_for(transition));
}

std::array<float*, 4> AnimatedSet::begin_refill(std::size_t most) {
  return table_->begin_refill(most);
}
void AnimatedSet::end_refill(std::size_t count) { table_->end_refill(count); }

void AnimatedSet::assign_at_once(std::initializer_list<detail::AttributeValues> values,
                                 std::span<const DataKey> keys) {
  table_->assign(keys, values, {}, std::vector<Transition>(values.size()));
}

}  // namespace gnomon
