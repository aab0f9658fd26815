#pragma once

#include <optional>

#include "gnomon/core/internal/byte_source.hpp"
#include "gnomon/lottie/lottie.hpp"

#include "parse/json.hpp"

namespace gnomon::lottie {

/// An animation's JSON and the files that it may read: those in its dotLottie archive, or those in
/// its folder and below.
class Package {
 public:
  /// `file` and `options` must outlive the package. Without a `folder`, only what is embedded can
  /// be read.
  Package(const detail::LazyBytes& file, std::string name,
          std::optional<std::filesystem::path> folder, const LottieOptions& options);

  std::string_view json() const { return json_; }
  const std::string& animation() const { return animation_; }
  const std::vector<std::string>& animations() const { return animations_; }
  /// Those that the manifest lists for the animation.
  const std::vector<std::string>& themes() const { return themes_; }
  const std::string& initial_theme() const { return initial_theme_; }
  bool has_state_machines() const { return has_state_machines_; }
  /// Nothing if it is missing.
  std::optional<std::string> read_theme(const std::string& id);

  /// The bytes of the image or font that has these `u` and `p` fields. Nothing if it is missing or
  /// out of reach.
  std::optional<std::string> read_asset(std::string_view folder, std::string_view file);

  /// Throws past the limit.
  void count_unpacked(std::uint64_t bytes);

 private:
  void open_archive(const detail::LazyBytes& file, const LottieOptions& options);
  void list_themes(Json manifest);
  /// Calls `action`, and puts `prefix` before an Error that does not name the file.
  template <class Action>
  auto naming(const std::string& prefix, const Action& action) const;
  std::optional<std::string> read_entry(const std::string& entry);
  void count_stored(std::uint64_t bytes);

  std::string name_;
  std::optional<std::filesystem::path> folder_;
  const LottieLimits& limits_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  detail::ByteSource files_;
  bool is_archive_ = false;
  std::string unpacked_;
  std::string_view json_;
  std::string animation_;
  std::vector<std::string> animations_;
  std::vector<std::string> themes_;
  std::string initial_theme_;
  bool has_state_machines_ = false;
};

}  // namespace gnomon::lottie
