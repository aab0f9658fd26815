# Gnomon's own compiler flags. They are private, so programs that link the engine keep theirs.
function(gnomon_compiler_flags target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave fields out on purpose. Without errno, sqrt vectorises.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno -pthread)
  elseif(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows, GCC does not align the stack for AVX (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
  endif()
endfunction()

# gnomon_precompiled(name [headers...]) precompiles the libraries' headers that most files need,
# which more than halves a file's compile time.
function(gnomon_precompiled name)
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(${name} OBJECT ${empty})
  target_link_libraries(${name} PRIVATE fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <future> <map> <memory> <numeric>
    <optional> <random> <set> <span> <string> <unordered_map> <variant> <vector>
    <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
  gnomon_compiler_flags(${name})
endfunction()

# gnomon_compile_options(target [precompiled]) gives a target those flags and headers.
function(gnomon_compile_options target)
  gnomon_compiler_flags(${target})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # Shared libraries and programs cannot use one precompiled header.
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND ARGN gnomon_headers)
    list(GET ARGN 0 precompiled)
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
endfunction()

# gnomon_module(name SOURCES files-in-src... [PUBLIC libraries...] [PRIVATE libraries...])
# makes gnomon::name from the current folder's include/ and src/.
function(gnomon_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  list(TRANSFORM arg_SOURCES PREPEND src/)
  add_library(gnomon_${name} ${arg_SOURCES})
  add_library(gnomon::${name} ALIAS gnomon_${name})
  target_include_directories(gnomon_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  target_compile_features(gnomon_${name} PUBLIC cxx_std_20)
  target_link_libraries(gnomon_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  gnomon_compile_options(gnomon_${name})
  set_target_properties(gnomon_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY GNOMON_LIBRARIES gnomon_${name})
endfunction()

# Adds STEM_windows.cpp or STEM_linux.cpp to a target. The macros of windows.h reach no other file.
function(gnomon_system_file target stem)
  if(WIN32)
    target_sources(${target} PRIVATE ${stem}_windows.cpp)
    set_source_files_properties(${stem}_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    target_sources(${target} PRIVATE ${stem}_linux.cpp)
  endif()
endfunction()

# Has a unity build compile these files of a target in batches that hold no others.
function(gnomon_batch target name)
  get_target_property(size ${target} UNITY_BUILD_BATCH_SIZE)
  set(index 0)
  foreach(source IN LISTS ARGN)
    set(batch 0)
    if(size GREATER 0)
      math(EXPR batch "${index} / ${size}")
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name}_${batch})
    math(EXPR index "${index} + 1")
  endforeach()
endfunction()

# gnomon_part(module name [OPTIONAL] SOURCES files-in-src... [PRIVATE libraries...]) adds files to a
# module that a program links, with all that they use, only if it calls them. An OPTIONAL part is
# replaced by src/without/name.cpp if GNOMON_WITH_NAME is off.
function(gnomon_part module name)
  cmake_parse_arguments(PARSE_ARGV 2 arg OPTIONAL "" "SOURCES;PRIVATE")
  string(TOUPPER GNOMON_WITH_${name} option)
  if(arg_OPTIONAL AND NOT ${option})
    set(arg_SOURCES without/${name}.cpp)
    set(arg_PRIVATE "")
    set_property(GLOBAL APPEND PROPERTY GNOMON_LEFT_OUT ${option})
  endif()
  list(TRANSFORM arg_SOURCES PREPEND src/)
  set(target gnomon_${module})
  if(NOT BUILD_SHARED_LIBS)  # A shared library is linked whole.
    get_target_property(mode ${target} UNITY_BUILD_MODE)
    if(NOT mode STREQUAL GROUP)
      get_target_property(others ${target} SOURCES)
      gnomon_batch(${target} main ${others})
      set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    endif()
    gnomon_batch(${target} ${name} ${arg_SOURCES})
  endif()
  target_sources(${target} PRIVATE ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_PRIVATE})
endfunction()
