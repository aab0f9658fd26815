find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

gnomon_precompiled(gnomon_test_headers <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(gnomon_test_headers PRIVATE GTest::gtest)
target_compile_options(gnomon_test_headers PUBLIC $<$<CONFIG:Release>:-Og>)  # Builds sooner.

add_library(gnomon_test_support STATIC
  support/gltf_builder.cpp support/keep_libraries.cpp support/main.cpp support/process.cpp
  support/support.cpp)
gnomon_system_file(gnomon_test_support support/process)
target_include_directories(gnomon_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gnomon_test_support PUBLIC gnomon::core GTest::gtest fmt::fmt
                      gnomon_test_headers)
gnomon_compile_options(gnomon_test_support gnomon_test_headers)

add_custom_target(test_programs)
set(GNOMON_TEST_OBJECTS_FROM "" CACHE PATH "Another build, whose compiled tests are linked again")

# For support/saved_forms.hpp: a locale with a decimal comma, which few machines have installed.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locales}/de_DE.UTF-8/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
  COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
add_library(gnomon_comma_locale INTERFACE ${locales}/de_DE.UTF-8/LC_NUMERIC)
target_compile_definitions(gnomon_comma_locale INTERFACE GNOMON_LOCALES="${locales}")

# gnomon_test(module SOURCES files... [LIBRARIES others...]) makes module_tests, which also sees
# the module's private headers.
function(gnomon_test module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  set(target ${module}_tests)
  if(GNOMON_TEST_OBJECTS_FROM)
    file(READ ${GNOMON_TEST_OBJECTS_FROM}/tests/${target}.objects arg_SOURCES)
  else()
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/tests/${target}.objects
         CONTENT "$<TARGET_OBJECTS:${target}>")
  endif()
  add_executable(${target} ${arg_SOURCES})
  add_dependencies(test_programs ${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/${module}/src)
  target_link_libraries(${target} PRIVATE
    $<TARGET_NAME_IF_EXISTS:gnomon::${module}> gnomon_test_support ${arg_LIBRARIES})
  gnomon_compile_options(${target} gnomon_test_headers)
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(GNOMON_TEST_OBJECTS_FROM)  # In one process, since under a sanitizer each start takes long.
    add_test(NAME ${module}.All COMMAND ${target} --gtest_brief=1)
    set_tests_properties(${module}.All PROPERTIES TIMEOUT 900)
    if(module STREQUAL render)  # The longest starts first.
      set_tests_properties(render.All PROPERTIES COST 1000)
    endif()
  else()
    gtest_discover_tests(${target} TEST_PREFIX ${module}. DISCOVERY_MODE PRE_TEST
                         DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
  endif()
endfunction()

# One folder for each module, and the benchmarks.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32)  # These use Linux's tools or its counters.
  list(FILTER folders EXCLUDE REGEX "/(bench|fuzz|manual|package|soak)/CMakeLists.txt$")
endif()
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
