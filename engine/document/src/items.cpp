#include "items.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/document/internal/followed_point.hpp"

#include "field_reader.hpp"
#include "saved_item.hpp"

namespace gnomon::document {
namespace {

using detail::ArtworkFile;

std::optional<SavedArtwork> artwork_of(const Item& item, SaveContext& context) {
  if (const SavedArtwork* missing = context.loaded().artwork_of(item)) {
    SavedArtwork artwork = *missing;
    artwork.file = context.relative(artwork.file);
    return artwork;
  }
  const ItemContent content = detail::unbaked(item.content());
  const auto* picture = std::get_if<Picture>(&content);
  const std::optional<ArtworkFile> file = detail::file_of(content);
  if (picture != nullptr && picture->source()) {
    context.warn("a picture has a live source, so its item is saved without it");
    return {};
  }
  if (picture == nullptr && !file) return {};

  SavedArtwork artwork{.kind = file ? file->kind : ArtworkFile::Kind::picture,
                       .part = file ? file->part : "",
                       .baked = detail::baking_of(item.content()),
                       .state = detail::ArtworkState::of(item)};
  if (file && file->exists()) {
    artwork.file = context.relative(file->path);
  } else if (picture != nullptr) {
    artwork.data = context.store(content, [&] { return detail::encode_png(picture->image()); });
  } else if (const auto* svg = std::get_if<Svg>(&content)) {
    artwork.data = context.store(content, [&] { return std::string(detail::source_of(*svg)); });
  } else {
    const Lottie& lottie = std::get<Lottie>(content);
    artwork.data = context.store(lottie, [&] { return std::string(detail::source_of(lottie)); });
  }
  return artwork;
}

std::optional<SavedFollowing> following_of(const Item& item, SaveContext& context) {
  const std::optional<detail::Pin>& pin = detail::read_pin(item);
  if (!pin) return {};
  const auto& [node, point] = detail::FollowedPoint::of(*pin);
  const std::string id = context.id_of(node);
  return SavedFollowing{id.empty() ? "" : '@' + id, point, pin->priority};
}

/// Without its node as yet.
detail::Pin loaded_pin(const SavedFollowing& following) {
  const DVec3 point = following.point;
  detail::require_finite("the point to follow", point.x + point.y + point.z);
  detail::require_finite("a label's priority", following.priority.value_or(0));
  return {detail::FollowedPoint{Node(), point}, following.priority};
}

SavedItem saved(const Item& item, const Item& focus, SaveContext& context) {
  SavedItem data{context.id_if_any(item), item.options()};
  data.focused = item == focus;
  const ItemContent content = item.content();
  if (const auto* group = std::get_if<Group>(&content)) data.group = *group;
  if (const auto* box = std::get_if<Box>(&content)) data.box = *box;
  if (const auto* text = std::get_if<Text>(&content)) data.text = *text;
  if (const auto* field = std::get_if<TextField>(&content)) data.text_field = *field;
  if (const auto* shape = std::get_if<Shape>(&content)) data.shape = *shape;
  if (std::holds_alternative<Marks>(content))
    data.marks.emplace().shown = MarksItem(item).operator->();
  data.artwork = artwork_of(item, context);
  data.follows = following_of(item, context);
  static_assert(std::variant_size_v<ItemContent> == 11, "each kind of content must be saved");
  if (data.artwork) data.group.reset();
  for (const Item& child : item.children()) data.children.push_back(saved(child, focus, context));
  return data;
}

/// A small frame may take as long to draw as one of 256×256 pixels, and so counts as that.
std::uint64_t pixels_to_bake(const ItemContent& artwork, const BakeOptions& options) {
  double frames = 0;
  Vec2 size(options.scale);
  if (const auto* svg = std::get_if<Svg>(&artwork)) {
    frames = svg->duration().count() * Svg::frame_rate + 1;
    size *= svg->size();
  } else {
    const auto& lottie = std::get<Lottie>(artwork);
    if (options.markers.empty()) frames = lottie.frame_count() + 1;
    for (const std::string& clip : options.markers) {
      frames += lottie.marker(clip).end - lottie.marker(clip).start + 1;
    }
    size *= lottie.size();
  }
  return static_cast<std::uint64_t>(std::fmin(frames * std::fmax(size.x * size.y, 65536), 1e18));
}

class ItemLoader {
 public:
  ItemLoader(Overlay& overlay, LoadContext& context) : overlay_(overlay), context_(context) {}

  /// Gives the item, which has its content and options, all else that `data` holds.
  void complete(const Item& item, SavedItem& data, Json json) {
    json.blame([&] {
      if (data.marks) *MarksItem(item).operator->() = std::move(data.marks->loaded);
      if (data.artwork && std::holds_alternative<Group>(item.content())) {
        SavedArtwork& kept =
            context_.assets().missing_artwork.emplace_back(item, *data.artwork).second;
        kept.file = context_.resolve(kept.file).string();
      } else if (data.artwork) {
        data.artwork->state.restore(item);
      }
      if (data.follows) {
        detail::pin_of(item) = loaded_pin(*data.follows);
        if (const Json node = json["follows"]["node"]) followers_.emplace_back(item, node);
      }
      if (data.focused) overlay_.set_focus(item);
      if (!data.id.empty()) context_.define_item(data.id, item);
    });
    for (std::size_t i = 0; i < data.children.size(); ++i) {
      SavedItem& child = data.children[i];
      const Json place = json["children"].item(i);
      complete(place.blame([&] { return item.add(content_of(child, place), child.options); }),
               child, place);
    }
  }

  const Followers& followers() const { return followers_; }

  ItemContent content_of(const SavedItem& data, Json place) {
    if (data.box) return *data.box;
    if (data.text) return *data.text;
    if (data.text_field) return *data.text_field;
    if (data.shape) return *data.shape;
    if (data.marks) return Marks();
    if (!data.artwork) return data.group.value_or(Group());

    const SavedArtwork& artwork = *data.artwork;
    if (!artwork.png.empty()) return Picture(parse_image(embedded_bytes(artwork.png), "its image"));
    const bool stored = !artwork.data.empty();
    // A reference to data is no absolute path, so it cannot be taken for a file.
    const ArtworkFile file{
        artwork.kind, stored ? std::filesystem::path(artwork.data) : context_.resolve(artwork.file),
        artwork.part};
    if (!stored && context_.misses(file.path, place)) return Group();
    auto known = files_.find(file);
    if (known == files_.end())
      known = files_.emplace(file, stored ? parse(artwork) : load(file)).first;
    return artwork.baked ? baked(known->second, *artwork.baked) : known->second;
  }

 private:
  ItemContent load(const ArtworkFile& file) {
    if (file.kind != ArtworkFile::Kind::picture) context_.charge_file(file.path);
    return load_artwork(file, context_.options().lottie_limits, context_.options().svg_limits);
  }

  ItemContent parse(const SavedArtwork& artwork) {
    const std::string bytes = embedded_bytes(context_.find_data(artwork.data));
    const SceneFileOptions& options = context_.options();
    if (artwork.kind == ArtworkFile::Kind::picture) return Picture(parse_image(bytes, "its image"));
    context_.charge_file_bytes(bytes.size());
    if (artwork.kind == ArtworkFile::Kind::svg)
      return parse_svg(bytes, "SVG", {artwork.part, options.svg_limits});
    return parse_lottie(bytes, "Lottie", {artwork.part, options.lottie_limits});
  }

  ItemContent baked(const ItemContent& artwork, const BakeOptions& options) {
    for (const ItemContent& known : baked_) {
      if (detail::unbaked(known) == artwork && detail::baking_of(known) == options) return known;
    }
    context_.charge_pixels(pixels_to_bake(artwork, options));
    return baked_.emplace_back(detail::bake(artwork, options));
  }

  Overlay& overlay_;
  LoadContext& context_;
  std::map<ArtworkFile, ItemContent> files_;
  std::vector<ItemContent> baked_;
  Followers followers_;
};

}  // namespace

void name_followed_nodes(const Item& item, SaveContext& context) {
  following_of(item, context);
  for (const Item& child : item.children()) name_followed_nodes(child, context);
}

JsonValue save_items(const Overlay& overlay, SaveContext& context) {
  return FieldWriter().write(saved(overlay.root(), overlay.focus(), context));
}

Followers load_items(Json root, Overlay& overlay, LoadContext& context) {
  if (!root) return {};
  SavedItem data{.options = overlay.root().options(), .group = Group{.fills_parent = true}};
  ItemLoader loader(overlay, context);
  root.blame([&] {
    FieldReader(context).read(root, data);
    overlay.root().set_content(loader.content_of(data, root));
    overlay.root().set_options(data.options);
  });
  loader.complete(overlay.root(), data, root);
  return loader.followers();
}

void find_followed_nodes(const Followers& followers, const LoadContext& context) {
  for (const auto& [item, reference] : followers) {
    std::any_cast<detail::FollowedPoint&>(detail::pin_of(item)->subject).node =
        context.find_as<Node>(reference);
  }
}

}  // namespace gnomon::document
