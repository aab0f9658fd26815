# Each folder with a main.cpp is an example: its .cpp files make the program of that name.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE common)
  target_compile_definitions(${name} PRIVATE GNOMON_ASSETS="${PROJECT_SOURCE_DIR}/assets")
  target_link_libraries(${name} PRIVATE gnomon::gnomon)
  if(NOT name MATCHES "^(hello|tutorial)$")  # These show the least that a program links.
    target_link_libraries(${name} PRIVATE gnomon::debug)
  endif()
  gnomon_compile_options(${name})
  set_property(GLOBAL APPEND PROPERTY GNOMON_EXAMPLES ${name})
endforeach()

# The tests link the rest of the game.
set_source_files_properties(game/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(dataviz PRIVATE fmt::fmt ${GNOMON_LIBCSV} PkgConfig::glib)
target_link_libraries(embedding PRIVATE glfw)
target_compile_definitions(tutorial PRIVATE ARTWORK="${CMAKE_CURRENT_SOURCE_DIR}/tutorial/")
