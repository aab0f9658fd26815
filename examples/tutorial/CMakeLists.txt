cmake_minimum_required(VERSION 3.25)
project(orrery LANGUAGES CXX)

find_package(gnomon REQUIRED)
add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE gnomon::gnomon)
gnomon_bundle(orrery ASSETS assets)
