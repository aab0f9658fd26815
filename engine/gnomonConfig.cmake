# find_package(gnomon) gives gnomon::gnomon, gnomon::debug and each module as gnomon::<module>.
if(TARGET gnomon::gnomon)
  return()
endif()

block()
  include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
endblock()
include(${CMAKE_CURRENT_LIST_DIR}/gnomonTargets.cmake)
