# What each Windows program that links Gnomon gets.

# The manifest, unless the program has the property GNOMON_OWN_MANIFEST.
set(manifest gnomon.rc)
if(MSVC)
  set(manifest gnomon.manifest)
endif()
set(wanted $<AND:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,$<NOT:$<BOOL:$<TARGET_PROPERTY:GNOMON_OWN_MANIFEST>>>>)
target_sources(gnomon_core INTERFACE
  $<BUILD_INTERFACE:$<${wanted}:${CMAKE_CURRENT_LIST_DIR}/${manifest}>>
  $<INSTALL_INTERFACE:$<${wanted}:$<INSTALL_PREFIX>/share/gnomon/${manifest}>>)
if(GNOMON_INSTALL)
  install(FILES windows/gnomon.manifest windows/gnomon.rc DESTINATION share/gnomon)
endif()

# The loaders' limits on nesting assume Linux's 8 MiB of stack for each thread. Windows gives 1 or 2.
target_link_options(gnomon_core INTERFACE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,-Wl$<COMMA>--stack=8388608>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_sources(gnomon_core PRIVATE windows/utf8_paths.cpp)
  set_source_files_properties(windows/utf8_paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS gnomon_decode_utf8=__wrap_${do_in})
  target_link_options(gnomon_core INTERFACE LINKER:--wrap=${do_in},--undefined=__wrap_${do_in})
endif()
