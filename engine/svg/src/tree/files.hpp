#pragma once

#include <filesystem>

#include "gnomon/core/internal/byte_source.hpp"

#include "css/style_sheet.hpp"
#include "tree/tree.hpp"

namespace gnomon::svg {

/// One parsed SVG file: the one that is loaded, or one that it names.
struct SourceFile {
  std::string prefix;          ///< Of its keys in `Tree::ids`. By itself, the key of its root.
  std::filesystem::path path;  ///< Empty if it is in memory, and so can name no file.
  int depth = 0;
  XmlFile xml;
  Vec2 size{300, 150};    ///< In pixels.
  bool has_size = false;  ///< Or a viewBox to take one from.
  std::unique_ptr<StyleSheet> sheet;
  std::unordered_map<std::string_view, const Element*> ids;
  std::vector<const Element*> animations;

  const Element* find(std::string_view id) const {
    const auto found = ids.find(id);
    return found != ids.end() ? found->second : nullptr;
  }
};

/// Reads all that a file names, from data URIs and from its folder. What is missing or damaged is
/// noted and left out.
class Files {
 public:
  struct Target {
    const SourceFile* file = nullptr;
    std::string id;
  };

  Files(std::string_view bytes, const std::filesystem::path& path, LoadReport& report, Tree& tree);

  /// It grows as files are named. The first is the one that is loaded.
  std::deque<SourceFile>& all() { return files_; }

  /// Of "#id" or "file#id".
  Target target_of(const SourceFile& from, std::string_view address);
  /// The same as a key of `Tree::ids`.
  std::string link_to(const SourceFile& from, std::string_view address);
  /// The key of an SVG's root in `Tree::ids`, or of a bitmap in `Tree::images`.
  std::string link_to_image(const SourceFile& from, std::string_view address);
  /// Once all have been counted.
  void decode_images();

 private:
  struct Resource {
    std::string name;  ///< For messages.
    std::filesystem::path path;
    detail::LazyBytes bytes;
  };

  SourceFile& parse(std::string_view bytes, const std::filesystem::path& path, int depth);
  void index(SourceFile& file, const Element& element);
  void add_sheet(SourceFile& file, std::string_view text, const std::filesystem::path& path,
                 int depth);
  void add_font(const SourceFile& file, const Declarations& rule);
  /// Calls `use` with what `address` names, and notes what goes wrong.
  void with_resource(const std::filesystem::path& from, std::string_view address, const char* kind,
                     const std::function<void(Resource)>& use);

  LoadReport& report_;
  Tree& tree_;
  detail::ByteSource source_;
  std::deque<SourceFile> files_;
  std::map<std::filesystem::path, const SourceFile*> by_path_;
  std::map<std::pair<const SourceFile*, std::string>, const SourceFile*> by_address_;
  std::map<std::pair<const SourceFile*, std::string_view>, std::string> image_links_;
  std::vector<std::pair<std::string, Resource>> bitmaps_;
};

}  // namespace gnomon::svg
