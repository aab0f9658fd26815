#include "draw/frame.hpp"

#include "animation/interpolation.hpp"

namespace gnomon::svg {

Affine fit_box(const Rect& box, const Rect& frame, const Value& aspect) {
  Vec2 scale = frame.size() / box.size();
  if (aspect.number(2) == 1) scale = Vec2(std::min(scale.x, scale.y));
  if (aspect.number(2) == 2) scale = Vec2(std::max(scale.x, scale.y));
  const Vec2 room = frame.size() - box.size() * scale;
  const Vec2 corner =
      frame.min() + room * Vec2(aspect.number(0), aspect.number(1)) - box.min() * scale;
  return {scale.x, 0, 0, scale.y, corner.x, corner.y};
}

std::optional<Rect> view_box_of(const Value* value) {
  if (value == nullptr || value->numbers.size() != 4) return std::nullopt;
  const Rect box{value->number(0), value->number(1), value->number(2), value->number(3)};
  return box.width >= 0 && box.height >= 0 ? std::optional(box) : std::nullopt;
}

Value& Frame::change(NodeId id, Attr attr) {
  changes_.resize(tree_.nodes.size());
  for (auto& [changed, value] : changes_[id]) {
    if (changed == attr) return value;
  }
  Value below = get(id, attr);
  if (changes_[id].empty()) changed_.push_back(id);
  return changes_[id].emplace_back(attr, std::move(below)).second;
}

void Frame::update(Ticks time, std::span<const Override> overrides) {
  for (const NodeId id : changed_) changes_[id].clear();
  changed_.clear();
  std::vector<std::pair<const Animation*, Timing::Phase>> playing;
  for (const Animation& animation : tree_.animations) {
    if (const auto phase = tree_.timings[animation.timing].phase_at(time)) {
      playing.emplace_back(&animation, *phase);
    }
  }
  // Ancestors come first, since what they pass down lies under an animation. Then SMIL's, in the
  // order in which they began, and then those of CSS.
  std::ranges::stable_sort(playing, {}, [](const auto& entry) {
    const Animation& animation = *entry.first;
    return std::tuple(animation.node, animation.from_css,
                      animation.from_css ? 0 : entry.second.begin);
  });
  for (const auto& [animation, phase] : playing) {
    Value& value = change(animation->node, animation->attr);
    animate(*animation, phase, get(animation->node, "color"_attr), value);
  }
  for (const Override& entry : overrides) {
    Value& paint = change(entry.node, entry.attr);
    if (paint.is("currentColor")) paint = Value::of_color(color(entry.node, paint));
    if (paint.is("none")) paint = Value::of_color(entry.color.color() * Vec4(1, 1, 1, 0));
    paint =
        entry.weight == 1 ? entry.color : mix_values(entry.attr, paint, entry.color, entry.weight);
  }
}

std::span<const std::pair<Attr, Value>> Frame::changes(NodeId id) const {
  if (changes_.empty()) return {};
  return changes_[id];
}

const Value* Frame::find(NodeId id, Attr attr) const {
  const bool inherits = (info_of(attr).flags & AttributeInfo::inherited) != 0;
  for (; id != no_node; id = node(id).parent) {
    for (const auto& [changed, value] : changes(id)) {
      if (changed == attr) return &value;
    }
    const Value* const own = node(id).find(attr);
    if (own != nullptr ? own->kind != Value::Kind::inherit : !inherits) return own;
  }
  return nullptr;
}

const Value& Frame::get(NodeId id, Attr attr) const {
  const Value* const value = find(id, attr);
  return value != nullptr ? *value : initial_value(attr);
}

float Frame::opacity(NodeId id, Attr attr) const { return detail::saturated(number(id, attr)); }

float Frame::resolve(NodeId id, Length length, Axis axis) const {
  return length.fraction == 0 ? length.pixels : length.of(side_of(viewport_size(id), axis));
}

Vec4 Frame::color(NodeId id, const Value& value) const {
  return (value.is("currentColor") ? get(id, "color"_attr) : value).color();
}

NodeId Frame::linked(NodeId id, Attr attr, Tag tag) const {
  const Value& value = get(id, attr);
  const NodeId target = value.kind == Value::Kind::link ? tree_.find(value.links[0]) : no_node;
  return target != no_node && node(target).tag == tag ? target : no_node;
}

bool Frame::is_displayed(NodeId id) const {
  return !node(id).excluded && !same_word(get(id, "display"_attr).text, "none");
}

Frame::Viewport Frame::viewport(NodeId id) const {
  const Vec2 outer = viewport_size(id);
  const NodeId parent = node(id).parent;
  const auto side = [&](Attr attr, float whole) {
    const bool is_used = parent != no_node && node(parent).tag == "use"_tag;
    const bool use_states_it = is_used && get(parent, attr).kind == Value::Kind::lengths;
    const Value& value = get(use_states_it ? parent : id, attr);
    return value.kind == Value::Kind::lengths ? value.length().of(whole) : whole;
  };
  const Rect area{get(id, "x"_attr).length().of(outer.x), get(id, "y"_attr).length().of(outer.y),
                  side("width"_attr, outer.x), side("height"_attr, outer.y)};
  const std::optional<Rect> box = view_box_of(find(id, "viewBox"_attr));
  if (!box) return {area, Affine::translation(area.min()), area.size()};
  if (box->empty()) return {};
  return {area, fit_box(*box, area, get(id, "preserveAspectRatio"_attr)), box->size()};
}

Vec2 Frame::viewport_size(NodeId id) const {
  return (node(id).viewport == no_node ? Viewport{} : viewport(node(id).viewport)).size;
}

}  // namespace gnomon::svg
