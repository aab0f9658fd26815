# `./build.sh check` runs all 100,000 frames.
add_executable(gnomon_soak churn.cpp main.cpp)
target_include_directories(gnomon_soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gnomon_soak PRIVATE gnomon::gnomon gnomon::gpu gnomon_glad)
gnomon_compile_options(gnomon_soak)
add_dependencies(test_programs gnomon_soak)
set_target_properties(gnomon_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME soak.FourRoundsKeepTheirCounts COMMAND gnomon_soak 1000)
