#include "assimp/screening.hpp"

namespace gnomon::io::assimp {

void screen(std::string_view bytes, Format format, Import& /*import*/) {
  if (format != Format::collada &&
      (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
    throw Error("the text is in UTF-16, but must be in UTF-8");
  }
}

}  // namespace gnomon::io::assimp
