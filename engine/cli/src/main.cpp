#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#include "command.hpp"
#include "values.hpp"

int main(int argc, char** argv) {
  using namespace gnomon::cli;
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error like a full disk.
#endif
  try {
    parse_and_run(commands(), argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return 0;
  } catch (const UsageError& error) {
    std::fprintf(stderr, "gnomon: %s (see --help)\n", error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    std::fputs("gnomon: out of memory\n", stderr);
    return 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gnomon: %s\n", error.what());
    return 1;
  }
}
