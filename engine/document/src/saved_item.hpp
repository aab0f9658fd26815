#pragma once

#include "gnomon/document/fields.hpp"
#include "gnomon/document/internal/artwork.hpp"
#include "gnomon/overlay/marks.hpp"

namespace gnomon::document {

/// A Lottie animation, an SVG or a picture.
struct SavedArtwork {
  detail::ArtworkFile::Kind kind = detail::ArtworkFile::Kind::lottie;
  std::string file;
  std::string part;
  std::string data;  ///< Instead of a file: a reference into the table "data".
  std::string png;   ///< Base64 of a picture, as release 0.1 wrote it.
  std::optional<BakeOptions> baked;
  detail::ArtworkState state;
};

/// Marks cannot be copied, so they are saved from where they are shown.
struct SavedMarks {
  MarkSet* shown = nullptr;
  MarkSet loaded;
};

/// What follow_node was told.
struct SavedFollowing {
  std::string
      node;  ///< A reference, kept as text since items load before nodes. Empty if it is gone.
  DVec3 point{0, 0, 0};
  std::optional<float> priority;
};

/// An overlay item as plain data. At most one content is set; without any it is a group.
struct SavedItem {
  std::string id;
  ItemOptions options;
  std::optional<Group> group;
  std::optional<Box> box;
  std::optional<Text> text;
  std::optional<TextField> text_field;
  std::optional<Shape> shape;
  std::optional<SavedMarks> marks;
  std::optional<SavedArtwork> artwork;
  std::vector<SavedItem> children;
  bool focused = false;
  std::optional<SavedFollowing> follows;
};

void describe(Fields& field, SavedItem& item);

}  // namespace gnomon::document
