# `cmake --install` and `cpack`. Nothing installed names the source, the build or the prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(libraries GLOBAL PROPERTY GNOMON_LIBRARIES)
install(TARGETS gnomon ${libraries} EXPORT gnomonTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
file(GLOB header_folders ${CMAKE_CURRENT_LIST_DIR}/*/include/gnomon)
list(FILTER header_folders EXCLUDE REGEX "/gpu/include/gnomon$")
install(DIRECTORY ${header_folders} TYPE INCLUDE PATTERN internal EXCLUDE)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

if(GNOMON_BUILD_PROGRAM)
  install(TARGETS gnomon_cli)
endif()
if(BUILD_SHARED_LIBS)
  set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN")
  if(GNOMON_BUILD_PROGRAM)
    set_target_properties(gnomon_cli PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  endif()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)
write_basic_package_version_file(gnomonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT gnomonTargets NAMESPACE gnomon:: DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/gnomonConfig.cmake.in package/gnomonConfig.cmake @ONLY)
install(DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/bundle/ DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/package/gnomonConfig.cmake
              ${PROJECT_BINARY_DIR}/gnomonConfigVersion.cmake
              third_party/libraries.cmake third_party/NOTICES.md
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  # The libraries are static, so whoever links them needs the libraries that they use.
  file(STRINGS third_party/packages.txt depends REGEX "^[^ #]+ +build ")
  list(TRANSFORM depends REPLACE " .*" "")
  list(REMOVE_ITEM depends g++ cmake ninja-build ccache python3-glad libcli11-dev)
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake (>= 3.25)")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Gnomon project")
  set(CPACK_PACKAGE_DESCRIPTION "Headers, libraries, a CMake package and the gnomon program.")
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
