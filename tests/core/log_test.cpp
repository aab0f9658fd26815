#include "gnomon/core/log.hpp"

#include "support/support.hpp"

namespace gnomon {

TEST(Log, AHandlerMayReplaceItself) {
  const test::LogCapture outer;
  LogHandler before;
  std::string heard;
  before = set_log_handler([&, prefix = std::string(100, '>')](LogLevel, std::string_view message) {
    set_log_handler(before);
    heard = prefix + std::string(message);
  });
  warn("first");
  warn("second");
  EXPECT_EQ(heard, std::string(100, '>') + "first");
  EXPECT_EQ(outer.messages(), std::vector<std::string>{"second"});
}

}  // namespace gnomon
