gnomon_test(overlay
  SOURCES
    compositor_test.cpp
    item_sets_test.cpp
    items_test.cpp
    svg_playback_test.cpp
    visualization_test.cpp
  LIBRARIES gnomon::gnomon gnomon::gpu gnomon_glad)
target_include_directories(overlay_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/render/src)

# The few files that hand pictures between threads are compiled again, so that every test run has
# ThreadSanitizer watch them.
set(engine ${PROJECT_SOURCE_DIR}/engine)
gnomon_test(mailbox
  SOURCES
    mailbox_test.cpp
    ${engine}/core/src/worker_pool.cpp
    ${engine}/overlay/src/drawing/mailbox.cpp
    ${engine}/overlay/src/drawing/raster.cpp
  LIBRARIES gnomon::overlay)
target_include_directories(mailbox_tests PRIVATE ${engine}/overlay/src)
if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_options(mailbox_tests PRIVATE -fsanitize=thread)
  target_link_options(mailbox_tests PRIVATE -fsanitize=thread)
  set_target_properties(mailbox_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
