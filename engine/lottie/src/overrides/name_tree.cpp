#include "overrides/name_tree.hpp"

namespace gnomon::lottie {
namespace {

class TreeBuilder {
 public:
  explicit TreeBuilder(Overridable wanted) : wanted_(wanted) {}

  void add_layers(const std::vector<Layer>& layers, int parent, Instance instance) {
    for (const Layer& layer : layers) {
      const int node = add_node(layer.name, parent);
      const Site site{node, instance};
      offer_transform(site, layer.transform);
      if (const auto* shapes = std::get_if<ShapeGroup>(&layer.content)) {
        add_shapes(shapes->items, site);
      } else if (const auto* precomp = std::get_if<Precomp>(&layer.content)) {
        add_layers(precomp->list->layers, node, instance_within(instance, *precomp));
      } else if (const auto* solid = std::get_if<Solid>(&layer.content)) {
        offer(site, LottieProperty::color, &solid->color);
      } else if (const auto* text = std::get_if<TextContent>(&layer.content)) {
        offer(site, std::nullopt, text_target(*text));
        offer(site, LottieProperty::color, text_color_target(*text));
        offer(site, LottieProperty::stroke_width, text_stroke_width_target(*text));
      }
      for (const Effect& effect : layer.effects) add_effect(effect, site);
    }
  }

  std::vector<NameNode> finish() { return std::move(tree_); }

 private:
  struct Site {
    int node;
    Instance instance;
  };

  int add_node(std::string_view name, int parent) {
    tree_.push_back({name, parent});
    return static_cast<int>(tree_.size()) - 1;
  }

  void offer(Site site, Overridable property, const void* value) {
    if (property == wanted_) tree_[site.node].keys.push_back(target_key(site.instance, value));
  }

  void offer_transform(Site site, const Transform& transform) {
    offer(site, LottieProperty::opacity, &transform.opacity);
    offer(site, LottieProperty::anchor, &transform.anchor);
    offer(site, LottieProperty::position, &transform.position);
    offer(site, LottieProperty::scale, &transform.scale);
    offer(site, LottieProperty::rotation, &transform.rotation);
  }

  void add_effect(const Effect& effect, Site layer) {
    const Site own{add_node(effect.name, layer.node), layer.instance};
    if (const auto* fill = std::get_if<FillEffect>(&effect.content)) {
      offer(own, LottieProperty::color, &fill->color);
    } else if (const auto* shadow = std::get_if<ShadowEffect>(&effect.content)) {
      for (const Site site : {layer, own}) {
        offer(site, LottieProperty::shadow_color, &shadow->color);
        offer(site, LottieProperty::shadow_opacity, &shadow->opacity);
        offer(site, LottieProperty::shadow_angle, &shadow->angle);
        offer(site, LottieProperty::shadow_distance, &shadow->distance);
        offer(site, LottieProperty::shadow_softness, &shadow->softness);
      }
    }
  }

  void add_shapes(const std::vector<ShapeItem>& items, Site parent) {
    for (const ShapeItem& item : items) {
      // In After Effects, repeated items are the repeater's siblings.
      if (const auto* repeater = std::get_if<Repeater>(&item.content)) {
        add_shapes(repeater->items, parent);
      }
      const Site site{add_node(item.name, parent.node), parent.instance};
      if (const auto* group = std::get_if<ShapeGroup>(&item.content)) {
        if (group->transform) offer_transform(site, *group->transform);
        add_shapes(group->items, site);
      } else if (const auto* style = std::get_if<Style>(&item.content)) {
        offer(site, LottieProperty::color, &style->color);
        offer(site, LottieProperty::opacity, &style->opacity);
        if (style->stroke) offer(site, LottieProperty::stroke_width, &style->stroke->width);
      }
    }
  }

  Overridable wanted_;
  std::vector<NameNode> tree_;
};

}  // namespace

std::vector<NameNode> build_name_tree(const Composition& composition, Overridable property) {
  TreeBuilder builder(property);
  builder.add_layers(composition.main.layers, -1, 0);
  return builder.finish();
}

std::string keypath_of(const std::vector<NameNode>& tree, int node) {
  std::string path = tree[node].parent < 0 ? "" : keypath_of(tree, tree[node].parent) + '.';
  const std::string_view name = tree[node].name;
  if (name.empty()) return path + '*';
  for (const char c : name) {
    if (c == '.' || c == '\\' || (c == '*' && (name == "*" || name == "**"))) path += '\\';
    path += c;
  }
  return path;
}

}  // namespace gnomon::lottie
