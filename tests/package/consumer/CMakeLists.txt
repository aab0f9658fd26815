# A project of somebody else's. It takes Gnomon from the git repository GNOMON_GIT, or from the
# folder GNOMON_SOURCE, or else as an installed package.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GNOMON_GIT)
  include(FetchContent)
  FetchContent_Declare(gnomon GIT_REPOSITORY ${GNOMON_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(gnomon)
elseif(GNOMON_SOURCE)
  add_subdirectory(${GNOMON_SOURCE} gnomon)
else()
  find_package(gnomon 0.1 REQUIRED)
endif()

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE gnomon::gnomon)
file(WRITE ${CMAKE_BINARY_DIR}/NOTICES.md "This one has the name of Gnomon's own summary.\n")
gnomon_bundle(hello LICENSES CMakeLists.txt ${CMAKE_BINARY_DIR}/NOTICES.md ZIP)

find_package(glfw3 REQUIRED)
add_executable(embedding embedding.cpp)
target_link_libraries(embedding PRIVATE gnomon::gnomon gnomon::debug glfw)
