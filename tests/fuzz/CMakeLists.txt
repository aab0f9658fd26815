# libFuzzer programs, built only by the `fuzz` preset. tests/fuzz/run builds and runs them.
option(GNOMON_FUZZ "Build the fuzzers; needs Clang" OFF)
if(NOT GNOMON_FUZZ)
  return()
endif()

# With sanitizers, the kernels take minutes to compile for each instruction set.
target_compile_definitions(gnomon_vector PRIVATE HWY_COMPILE_ONLY_SCALAR)

# gnomon_fuzzer(name libraries...) makes name_fuzz from name_fuzz.cpp.
function(gnomon_fuzzer name)
  add_executable(${name}_fuzz ${name}_fuzz.cpp)
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(${name}_fuzz PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
endfunction()

gnomon_fuzzer(lottie gnomon::lottie)
gnomon_fuzzer(dotlottie gnomon::lottie PkgConfig::zip)
gnomon_fuzzer(keypath gnomon::lottie)
gnomon_fuzzer(svg gnomon::svg)
