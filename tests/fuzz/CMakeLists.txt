# libFuzzer programs, which tests/fuzz/run builds with the `fuzz` preset and runs. Other builds
# only compile them, so that they keep up with the engine.
option(GNOMON_FUZZ "Build the fuzzers; needs Clang" OFF)
if(GNOMON_FUZZ)
  # With sanitizers, the kernels take minutes to compile for each instruction set.
  target_compile_definitions(gnomon_vector PRIVATE HWY_COMPILE_ONLY_SCALAR)
endif()

# gnomon_fuzzer(name libraries...) makes name_fuzz from name_fuzz.cpp.
function(gnomon_fuzzer name)
  if(GNOMON_FUZZ)
    add_executable(${name}_fuzz ${name}_fuzz.cpp)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    target_compile_options(${name}_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)  # Not the harness.
  else()
    add_library(${name}_fuzz OBJECT ${name}_fuzz.cpp)
    gnomon_compile_options(${name}_fuzz)
  endif()
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
  target_compile_definitions(${name}_fuzz PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
endfunction()

gnomon_fuzzer(lottie gnomon::lottie)
gnomon_fuzzer(dotlottie gnomon::lottie gnomon_system::zip)
gnomon_fuzzer(expression gnomon::lottie fmt::fmt)
gnomon_fuzzer(keypath gnomon::lottie)
gnomon_fuzzer(svg gnomon::svg)
gnomon_fuzzer(blocks gnomon::core)
foreach(format IN ITEMS gltf obj ply stl las dae fbx)
  gnomon_fuzzer(${format} gnomon::io)
endforeach()
gnomon_fuzzer(scene gnomon::document)
