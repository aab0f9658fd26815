#include "draw/filter_graph.hpp"

#include "draw/primitives.hpp"
#include "draw/regions.hpp"

namespace gnomon::svg {
namespace {

using detail::FilterImage;

constexpr std::size_t source_graphic = 0;
constexpr std::size_t source_alpha = 1;

/// What a pass over the pixels costs, beside a blur.
constexpr float cheap_pass = 0.125F;

}  // namespace

detail::PixelRect FilterSpace::pixels_of(const Rect& region) const {
  if (region.empty()) return {};
  const Rect rect = rounded_out(from_user.apply(region).expanded(-1e-3F));
  const auto within = [](float pixels, int side) {
    return std::clamp(whole_pixels(pixels), 0, side);
  };
  return {within(rect.x, size.width), within(rect.y, size.height), within(rect.right(), size.width),
          within(rect.bottom(), size.height)};
}

void cast_shadow(FilterImage& image, Vec2 offset, Vec2 sigma, Vec4 color, int threads) {
  FilterImage shadow(image);
  shadow.blur(sigma, true, threads);
  shadow.shift(whole_pixels(offset.x), whole_pixels(offset.y));
  shadow.tint(to_bytes(color), 1);
  shadow.composite(image, detail::CompositeOperator::over);
  image = std::move(shadow);
}

FilterGraph::FilterGraph(const Frame& frame, Layout& layout, NodeId filter, NodeId element)
    : frame_(frame), element_(element) {
  const Templated server(frame, filter);
  region_ = server.region("filterUnits"_attr, usual_region, layout, element);
  if (server.in_box_units("primitiveUnits"_attr)) box_ = layout.box(element).value_or(Rect{});
  steps_.resize(2, {.region = region_});
  steps_[source_alpha].inputs = {source_graphic};
  std::unordered_map<std::string_view, std::size_t> names;
  for (const NodeId child :
       frame.node(server.content() != no_node ? server.content() : filter).children) {
    size_ += 1 + frame.node(child).children.size() / 4;
    if (is_primitive(frame.node(child).tag)) add_step(child, names);
  }
  if (steps_.size() == 2) region_ = {};
  // What does not lead to the last step is not run.
  steps_.back().uses = 1;
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    for (const std::size_t input : step->inputs) steps_[input].uses += step->uses > 0 ? 1 : 0;
  }
}

void FilterGraph::add_step(NodeId primitive,
                           std::unordered_map<std::string_view, std::size_t>& names) {
  Step step{primitive};
  const auto add_input = [&](NodeId node, Attr attr) {
    const Value& name = frame_.get(node, attr);
    std::size_t input = steps_.size() > 2 ? steps_.size() - 1 : source_graphic;
    if (const auto found = names.find(name.text); found != names.end()) input = found->second;
    if (name.is("SourceGraphic")) input = source_graphic;
    if (name.is("SourceAlpha")) input = source_alpha;
    step.inputs.push_back(input);
    step.region = united(step.region, steps_[input].region);
  };
  const Tag tag = frame_.node(primitive).tag;
  if (tag == "feMerge"_tag) {
    for (const NodeId child : frame_.node(primitive).children) {
      if (frame_.node(child).tag == "feMergeNode"_tag) add_input(child, "in"_attr);
    }
  } else if (tag != "feFlood"_tag && tag != "feImage"_tag && tag != "feTurbulence"_tag) {
    add_input(primitive, "in"_attr);
  }
  if (tag == "feBlend"_tag || tag == "feComposite"_tag || tag == "feDisplacementMap"_tag) {
    add_input(primitive, "in2"_attr);
  }
  if (step.inputs.empty() || tag == "feTile"_tag || std::ranges::min(step.inputs) <= source_alpha) {
    step.region = region_;
  }

  const Vec2 viewport = frame_.viewport_size(element_);
  const auto state = [&](float& side, Attr attr, int axis, bool is_position) {
    const Value* const value = frame_.find(primitive, attr);
    if (value == nullptr || value->kind != Value::Kind::lengths) return;
    side = box_ ? value->length().of(1) * box_->size()[axis] + (is_position ? box_->min()[axis] : 0)
                : value->length().of(viewport[axis]);
  };
  state(step.region.x, "x"_attr, 0, true);
  state(step.region.y, "y"_attr, 1, true);
  state(step.region.width, "width"_attr, 0, false);
  state(step.region.height, "height"_attr, 1, false);
  if (const Value* name = frame_.find(primitive, "result"_attr)) names[name->text] = steps_.size();
  steps_.push_back(std::move(step));
}

Vec2 FilterGraph::pair_of(NodeId primitive, Attr attr, float otherwise) const {
  const std::vector<float>& numbers = frame_.get(primitive, attr).numbers;
  const Vec2 pair = numbers.empty() || numbers.size() > 2 ? Vec2(otherwise)
                                                          : Vec2(numbers.front(), numbers.back());
  return box_ ? pair * box_->size() : pair;
}

Vec2 FilterGraph::offset_of(NodeId primitive, float otherwise) const {
  const auto part = [&](Attr attr) {
    const Value* const value = frame_.find(primitive, attr);
    return value != nullptr ? value->length().pixels : otherwise;
  };
  return Vec2(part("dx"_attr), part("dy"_attr)) * (box_ ? box_->size() : Vec2(1));
}

Vec2 FilterGraph::reach(Vec2 scale) const {
  std::vector<Vec2> reaches(steps_.size(), Vec2(0));
  for (std::size_t i = 2; i < steps_.size(); ++i) {
    const NodeId id = steps_[i].node;
    Vec2& reach = reaches[i];
    for (const std::size_t input : steps_[i].inputs) reach = glm::max(reach, reaches[input]);
    const auto add = [&](Vec2 distance) { reach += glm::abs(distance) * scale + 1.0F; };
    switch (frame_.node(id).tag) {
      case "feDropShadow"_tag:
        add(offset_of(id, 2));
        add(3.0F * pair_of(id, "stdDeviation"_attr, 2));
        break;
      case "feGaussianBlur"_tag: add(3.0F * pair_of(id, "stdDeviation"_attr)); break;
      case "feOffset"_tag: add(offset_of(id, 0)); break;
      case "feMorphology"_tag: add(pair_of(id, "radius"_attr)); break;
      case "feDisplacementMap"_tag: add(pair_of(id, "scale"_attr) / 2.0F); break;
      case "feConvolveMatrix"_tag:
        if (frame_.get(id, "edgeMode"_attr).is("wrap")) return Vec2(INFINITY);
        reach += 3 + frame_.number(id, "order"_attr) + frame_.get(id, "order"_attr).number(1);
        break;
      case "feDiffuseLighting"_tag:
      case "feSpecularLighting"_tag: reach += 1.0F; break;
      case "feTile"_tag: return Vec2(INFINITY);
      default: break;
    }
  }
  return reaches.back();
}

std::vector<std::pair<NodeId, Rect>> FilterGraph::images() const {
  std::vector<std::pair<NodeId, Rect>> images;
  for (const Step& step : std::span(steps_).subspan(2)) {
    if (frame_.node(step.node).tag == "feImage"_tag) images.emplace_back(step.node, step.region);
  }
  return images;
}

void FilterGraph::add_to(detail::Hash& hash) const {
  const auto add_changes = [&](NodeId id) {
    for (const auto& [attr, value] : frame_.changes(id)) {
      hash.add(id).add(static_cast<std::uint64_t>(attr)).add(std::hash<std::string>()(value.text));
      for (const float number : value.numbers) hash.add(number, 0);
    }
  };
  hash.add(box_ ? box_->min() : Vec2(0)).add(box_ ? box_->size() : Vec2(1));
  for (const Step& step : std::span(steps_).subspan(2)) {
    hash.add(step.node).add(step.region.min()).add(step.region.size());
    hash.add(frame_.choice(step.node, "color-interpolation-filters"_attr));
    const Vec4 light = frame_.color(step.node, frame_.get(step.node, "lighting-color"_attr));
    for (const Vec4 color : {flood_color(frame_, step.node), light}) {
      hash.add(color.x, color.y).add(color.z, color.w);
    }
    add_changes(step.node);
    for (const NodeId child : frame_.node(step.node).children) add_changes(child);
  }
}

/// Each step's result is held until its last use, which takes it over.
class FilterGraph::Run {
 public:
  Run(const FilterGraph& graph, const FilterSpace& space)
      : graph_(graph), frame_(graph.frame_), space_(space), results_(graph.steps_.size()) {}

  FilterImage run(FilterImage source) {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const Step& step = graph_.steps_[i];
      if (step.uses == 0) continue;
      step_ = &step;
      linear_ =
          step.node != no_node && frame_.choice(step.node, "color-interpolation-filters"_attr) == 0;
      spend(cheap_pass);
      // NOLINTNEXTLINE(bugprone-use-after-move): only the first step takes it.
      Result result = i == source_graphic ? Result{std::move(source)} : apply(step.node);
      result.image.clear_outside(space_.pixels_of(step.region));
      result.uses_left = step.uses;
      results_[i] = std::move(result);
      space_.offscreen.require_room(++held_ * space_.size.area());
    }
    linear_ = false;
    return take_result(results_.size() - 1).image;
  }

 private:
  struct Result {
    FilterImage image;
    bool linear = false;
    bool black = false;  ///< Only its alpha matters, so it is in either colour space.
    std::size_t uses_left = 0;
  };

  void spend(float cost) const { space_.offscreen.spend(space_.size, cost); }

  /// In the step's colour space, unless that does not matter.
  Result take_result(std::size_t index, bool converts = true) {
    const bool is_last = --results_[index]->uses_left == 0;
    Result result = is_last ? std::move(*results_[index]) : Result(*results_[index]);
    if (is_last) {
      results_[index].reset();
      --held_;
    }
    if (!converts) return result;
    if (result.linear != linear_ && !result.black) {
      spend(2 * cheap_pass);
      result.image.convert(linear_);
    }
    result.linear = linear_;
    return result;
  }
  Result take(std::size_t input, bool converts = true) {
    return take_result(step_->inputs[input], converts);
  }
  Result blank() const { return {FilterImage(space_.size), linear_}; }

  Result apply(NodeId id) {
    if (id == no_node) {  // SourceAlpha.
      Result result = take(0, false);
      result.image.tint({0, 0, 0, 255}, 1);
      result.black = true;
      return result;
    }
    switch (const Tag tag = frame_.node(id).tag) {
      case "feBlend"_tag:
      case "feComposite"_tag:
      case "feDisplacementMap"_tag: return combine(id, tag);
      case "feFlood"_tag:
      case "feImage"_tag:
      case "feTurbulence"_tag: return generate(id, tag);
      case "feMerge"_tag: return merge();
      case "feOffset"_tag:
      case "feTile"_tag:
      case "feGaussianBlur"_tag:
      case "feMorphology"_tag: return move_pixels(id, tag);
      default: return recolor(id, tag);
    }
  }

  Result generate(NodeId id, Tag tag) {
    Result result = blank();
    if (tag == "feTurbulence"_tag) {
      const detail::Turbulence noise = read_turbulence(frame_, id, step_->region, space_.from_user);
      spend(1 + static_cast<float>(noise.octaves));
      result.image.fill_with_noise(noise);
      return result;
    }
    result.linear = false;
    if (tag == "feImage"_tag) {
      spend(cheap_pass);
      space_.draw_image(id, step_->region, result.image);
    } else {
      const Rgba8 color = to_bytes(flood_color(frame_, id));
      result.image.flood(color, 1);
      result.black = color.r == 0 && color.g == 0 && color.b == 0;
    }
    return result;
  }

  Result merge() {
    if (step_->inputs.empty()) return blank();
    Result result = take(0);
    for (std::size_t i = 1; i < step_->inputs.size(); ++i) {
      spend(cheap_pass);
      const Result above = take(i);
      result.image.composite(above.image, detail::CompositeOperator::over);
      result.black = result.black && above.black;
    }
    return result;
  }

  Result combine(NodeId id, Tag tag) {
    Result first = take(0, tag != "feDisplacementMap"_tag);
    Result second = take(1);
    if (tag == "feDisplacementMap"_tag) {
      spend(4 * cheap_pass);
      first.image.displace(second.image, graph_.pair_of(id, "scale"_attr) * space_.scale(),
                           frame_.choice(id, "xChannelSelector"_attr),
                           frame_.choice(id, "yChannelSelector"_attr));
      return first;
    }
    second.black = first.black && second.black;
    const std::string& name = frame_.get(id, "operator"_attr).text;
    if (tag == "feBlend"_tag) {
      const auto mode = static_cast<BlendMode>(frame_.choice(id, "mode"_attr));
      if (mode != BlendMode::normal) spend(4 * cheap_pass);
      second.image.blend(first.image, mode);
    } else if (name == "arithmetic") {
      const auto k = [&](Attr attr) { return frame_.number(id, attr); };
      second.image.combine(first.image, {k("k1"_attr), k("k2"_attr), k("k3"_attr), k("k4"_attr)});
      second.black = second.black && k("k4"_attr) <= 0;
    } else {
      const int op = std::max(index_in("over in out atop xor lighter", name), 0);
      second.image.composite(first.image, static_cast<detail::CompositeOperator>(op));
    }
    return second;
  }

  Result move_pixels(NodeId id, Tag tag) {
    const Vec2 size =
        graph_.pair_of(id, tag == "feMorphology"_tag ? "radius"_attr : "stdDeviation"_attr) *
        space_.scale();
    const bool spreads = tag != "feOffset"_tag && tag != "feTile"_tag && size.x >= 0 &&
                         size.y >= 0 && size != Vec2(0);
    Result result = take(0, spreads);
    if (tag == "feOffset"_tag) {
      const Vec2 offset = graph_.offset_of(id, 0) * space_.scale();
      result.image.shift(whole_pixels(offset.x), whole_pixels(offset.y));
    } else if (tag == "feTile"_tag) {
      result.image.tile(space_.pixels_of(graph_.steps_[step_->inputs[0]].region));
    } else if (spreads && tag == "feGaussianBlur"_tag) {
      spend(result.black ? 0.25F : 1);
      result.image.blur(size, result.black, space_.offscreen.threads());
    } else if (spreads) {
      spend(1);
      result.image.morphology(whole_pixels(size.x), whole_pixels(size.y),
                              frame_.get(id, "operator"_attr).is("dilate"));
    }
    return result;
  }

  Result recolor(NodeId id, Tag tag) {
    const bool lights = tag == "feDiffuseLighting"_tag || tag == "feSpecularLighting"_tag;
    Result result = take(0, !lights);
    const bool was_black = std::exchange(result.black, false);
    result.linear = linear_;
    const detail::PixelRect area = space_.pixels_of(step_->region);
    if (tag == "feColorMatrix"_tag) {
      const detail::ColorMatrix m = read_color_matrix(frame_, id);
      result.image.transform_colors(m);
      result.black = true;
      for (std::size_t i = 0; i < 15; ++i) result.black &= m[i] <= 0 || (was_black && i % 5 < 3);
    } else if (tag == "feComponentTransfer"_tag) {
      spend(2 * cheap_pass);
      result.image.transfer(read_transfer(frame_, id));
    } else if (tag == "feDropShadow"_tag) {
      spend(0.5F);
      Vec4 color = flood_color(frame_, id);
      for (int i = 0; linear_ && i < 3; ++i) color[i] = linear_from_srgb(color[i]);
      cast_shadow(result.image, graph_.offset_of(id, 2) * space_.scale(),
                  graph_.pair_of(id, "stdDeviation"_attr, 2) * space_.scale(), color,
                  space_.offscreen.threads());
    } else if (lights) {
      const Affine to_pixels =
          graph_.box_ ? space_.from_user * from_unit_square(graph_.box_) : space_.from_user;
      const std::optional<detail::Lighting> lighting =
          read_lighting(frame_, id, to_pixels, linear_);
      if (!lighting) return blank();
      spend(1);
      result.image.light(*lighting, area);
    } else {
      const std::optional<detail::Convolution> convolution = read_convolution(frame_, id);
      if (!convolution) return blank();
      const Size order = convolution->order;
      space_.offscreen.spend({space_.size.width + order.width, space_.size.height + order.height},
                             0.5F + static_cast<float>(order.area()) / 12);
      result.image.convolve(*convolution, area);
    }
    return result;
  }

  const FilterGraph& graph_;
  const Frame& frame_;
  const FilterSpace& space_;
  std::vector<std::optional<Result>> results_;
  std::size_t held_ = 0;
  const Step* step_ = nullptr;
  bool linear_ = false;
};

FilterImage FilterGraph::run(FilterImage source, const FilterSpace& space) const {
  return Run(*this, space).run(std::move(source));
}

}  // namespace gnomon::svg
