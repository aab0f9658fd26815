# The files that stand in for the optional parts are linked ahead of the libraries. That gives the
# program which a build with every GNOMON_WITH_ option off would, without a second build.
if(NOT BUILD_SHARED_LIBS)
  file(GLOB stand_ins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/*/src/without/*.cpp)
  gnomon_test(options SOURCES options_test.cpp ${stand_ins}
              LIBRARIES gnomon::io gnomon::lottie gnomon::svg nlohmann_json::nlohmann_json)
  foreach(file IN LISTS stand_ins)
    cmake_path(GET file PARENT_PATH folder)
    set_source_files_properties(${file} PROPERTIES INCLUDE_DIRECTORIES ${folder}/..)
  endforeach()
  if(NOT WIN32)
    target_link_options(options_tests PRIVATE LINKER:--as-needed)
  endif()
endif()
