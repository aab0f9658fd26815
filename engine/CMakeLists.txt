# Modules, each after those it may use. docs/architecture.md has the table.
add_subdirectory(core)
add_subdirectory(motion)
add_subdirectory(scene)
add_subdirectory(io)
add_subdirectory(svg)
add_subdirectory(vector)
add_subdirectory(lottie)
add_subdirectory(overlay)
add_subdirectory(platform)
add_subdirectory(gpu)
add_subdirectory(render)

# All but the debug panel, so that a program carries Dear ImGui only if it asks for it.
add_library(gnomon INTERFACE)
add_library(gnomon::gnomon ALIAS gnomon)
foreach(module IN ITEMS scene lottie svg io overlay render document platform app)
  target_link_libraries(gnomon INTERFACE $<TARGET_NAME_IF_EXISTS:gnomon::${module}>)
endforeach()

if(TARGET gnomon::render)
  add_subdirectory(app)
endif()
add_subdirectory(cli)
