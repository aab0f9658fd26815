#pragma once

// Text as people's editors save it, and the locale of people who write 1,5.
#include <clocale>
#include <cstdlib>
#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace gnomon::test {

inline std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string result;
  for (const char& letter : text) result += letter == '\n' ? end : std::string_view(&letter, 1);
  return result;
}

/// `text` is UTF-8 with line feeds.
inline std::vector<std::string> saved_forms(const std::string& text) {
  return {text, "\xEF\xBB\xBF" + with_line_ends(text, "\r\n"), with_line_ends(text, "\r"),
          "\n" + text + "\n\n"};
}

/// Makes German the locale of both C and C++ while it lives. The build compiles that locale.
class CommaLocale {
 public:
  CommaLocale() {
#ifdef __SANITIZE_ADDRESS__
    const __lsan::ScopedDisabler glibc_leaks_its_copy_of_the_path;
#endif
#ifdef _WIN32  // MinGW's C++ library has no locale but the classic one.
    std::setlocale(LC_ALL, "German");
#else
    setenv("LOCPATH", GNOMON_LOCALES, 1);
    before_ = std::locale::global(std::locale("de_DE.UTF-8"));  // Which calls setlocale.
    unsetenv("LOCPATH");
    EXPECT_EQ((std::ostringstream() << 1234.5).str(), "1.234,5");
#endif
    EXPECT_EQ(std::to_string(1.5), "1,500000");
  }
  CommaLocale(const CommaLocale&) = delete;
  CommaLocale& operator=(const CommaLocale&) = delete;
  ~CommaLocale() { std::locale::global(before_); }

 private:
  std::locale before_;
};

}  // namespace gnomon::test
