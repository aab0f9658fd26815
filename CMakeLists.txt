cmake_minimum_required(VERSION 3.25)
project(gnomon VERSION 0.2.0 DESCRIPTION "A real-time 3D engine" LANGUAGES C CXX)

option(GNOMON_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_PROGRAM "Build the gnomon program" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_UNITY "Compile the engine's files in batches, which is sooner done" ON)

# Parts that a program can do without. A file that needs a missing one gets an error.
option(GNOMON_WITH_ASSIMP "Read FBX files, with Assimp" ON)
option(GNOMON_WITH_COLLADA "Read Collada files, with pugixml" ON)
option(GNOMON_WITH_DRACO "Read glTF files that Draco compressed" ON)
option(GNOMON_WITH_EXPRESSIONS "Run the expressions in Lottie files" ON)
option(GNOMON_WITH_SVG "Read SVG files, with libxml2" ON)
option(GNOMON_WITH_ZIP "Read zipped models and .lottie files, with libzip" ON)
option(GNOMON_WITH_ZSTD "Read KTX2 files that Zstandard packed" ON)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(CCACHE ccache)
  if(CCACHE)
    # The base folder lets checkouts share results. Without the sloppiness, ccache gives up on
    # precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(engine/targets.cmake)
include(engine/bundle/gnomonBundle.cmake)
add_subdirectory(third_party)
gnomon_precompiled(gnomon_headers)
add_subdirectory(engine)

if(GNOMON_INSTALL)
  include(engine/install.cmake)
endif()

if(GNOMON_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()

get_property(left_out GLOBAL PROPERTY GNOMON_LEFT_OUT)
if(GNOMON_BUILD_TESTS AND left_out)
  message(STATUS "The tests are not built: they need ${left_out}")
elseif(GNOMON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
