# What find_package(bspwalk) reads. It defines bspwalk::bspwalk.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/bspwalk-targets.cmake")
