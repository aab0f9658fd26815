# Modules, each after those it may use. docs/architecture.md has the table.
add_subdirectory(core)
add_subdirectory(motion)
add_subdirectory(scene)
add_subdirectory(platform)
add_subdirectory(gpu)
