# Each folder with a main.cpp is an example: its .cpp files make the program of that name.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)

# The dungeon needs libraries that the engine does not, and a font.
find_package(Bullet QUIET)
find_package(OpenAL QUIET)
find_file(GNOMON_DUNGEON_FONT DejaVuSerif-Bold.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF NO_CMAKE_FIND_ROOT_PATH)
if(NOT (BULLET_FOUND AND OPENAL_FOUND AND GNOMON_DUNGEON_FONT))
  message(STATUS "The dungeon example is skipped: it needs Bullet, OpenAL Soft and DejaVu Serif")
  list(FILTER mains EXCLUDE REGEX /dungeon/main.cpp$)
endif()

add_library(masonry OBJECT common/masonry.cpp)
target_link_libraries(masonry PRIVATE gnomon::gnomon)
gnomon_compile_options(masonry)

foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE common)
  target_link_libraries(${name} PRIVATE gnomon::gnomon)
  if(NOT name MATCHES "^(hello|tutorial)$")  # These show the least that a program links.
    target_link_libraries(${name} PRIVATE gnomon::debug)
  endif()
  gnomon_compile_options(${name})
  if(name STREQUAL hello)
    gnomon_bundle(hello)
  elseif(name STREQUAL tutorial)
    gnomon_bundle(tutorial ASSETS tutorial/assets)
  elseif(name STREQUAL dungeon)  # Its font comes from the system.
    configure_file(${GNOMON_DUNGEON_FONT} dungeon-assets/dungeon.ttf COPYONLY)
    configure_file(../assets/shaders/water.glsl dungeon-assets/shaders/water.glsl COPYONLY)
    gnomon_bundle(dungeon ASSETS ${CMAKE_CURRENT_BINARY_DIR}/dungeon-assets)
  else()
    gnomon_bundle(${name} ASSETS ../assets)
  endif()
  set_property(GLOBAL APPEND PROPERTY GNOMON_EXAMPLES ${name})
endforeach()

# The tests link the rest of the game.
set_source_files_properties(game/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(dataviz PRIVATE fmt::fmt ${GNOMON_LIBCSV} gnomon_system::glib)
target_link_libraries(map PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_link_libraries(interior PRIVATE masonry)
target_link_libraries(embedding PRIVATE glfw)

if(TARGET dungeon)
  add_library(dungeon_libraries INTERFACE)
  target_include_directories(dungeon_libraries SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS} ${OPENAL_INCLUDE_DIR})
  target_link_libraries(dungeon_libraries INTERFACE ${BULLET_LIBRARIES} ${OPENAL_LIBRARY})
  target_link_libraries(dungeon PRIVATE dungeon_libraries masonry)
  set_source_files_properties(dungeon/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
