cmake_minimum_required(VERSION 3.20)
project(first_moves LANGUAGES C)

find_package(largesse 0.1 REQUIRED)

add_executable(first_moves first_moves.c)
target_link_libraries(first_moves PRIVATE largesse::largesse)

add_executable(first_moves_static first_moves.c)
target_link_libraries(first_moves_static PRIVATE largesse::static)
