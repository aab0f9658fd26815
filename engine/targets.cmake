# Gnomon's own compiler flags. They are private, so programs that link the engine keep theirs.
function(gnomon_compile_options target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave fields out on purpose. Without errno, sqrt vectorises.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno)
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
  target_link_libraries(gnomon_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt)
  gnomon_compile_options(gnomon_${name})
  set_target_properties(gnomon_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY GNOMON_LIBRARIES gnomon_${name})
endfunction()
