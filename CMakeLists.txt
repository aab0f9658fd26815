cmake_minimum_required(VERSION 3.25)
project(gnomon VERSION 0.1.0 DESCRIPTION "A real-time 3D engine" LANGUAGES C CXX)

option(GNOMON_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_PROGRAM "Build the gnomon program" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_UNITY "Compile the engine's files in batches, which is sooner done" ON)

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
add_subdirectory(third_party)
gnomon_precompiled(gnomon_headers)
add_subdirectory(engine)

if(GNOMON_INSTALL)
  include(engine/install.cmake)
endif()

if(GNOMON_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()

if(GNOMON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
