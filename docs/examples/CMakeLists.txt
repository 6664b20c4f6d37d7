cmake_minimum_required(VERSION 3.11)
project(nqueens_examples C)

find_package(nqueens 1.0 REQUIRED)

add_executable(count count.c)
target_link_libraries(count PRIVATE nqueens::nqueens)
