cmake_minimum_required(VERSION 3.21)
project(kernel CXX HIP)
find_package(hip REQUIRED)
add_executable(kernel kernel.hip)
