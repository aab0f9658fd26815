#include <cstdio>
#include <new>

#include "command.hpp"
#include "values.hpp"

int main(int argc, char** argv) {
  using namespace gnomon::cli;
  try {
    const std::vector<Command> all = commands();
    if (const Command* command = parse(all, argc, argv)) command->run();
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
