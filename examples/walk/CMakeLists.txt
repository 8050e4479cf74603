# Uses the installed library, or with -DBSPWALK_URL=... fetches and builds it.
cmake_minimum_required(VERSION 3.18)
project(walk LANGUAGES C)

if(BSPWALK_URL)
    include(FetchContent)
    FetchContent_Declare(bspwalk GIT_REPOSITORY "${BSPWALK_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(bspwalk)
else()
    find_package(bspwalk 0.1 REQUIRED)
endif()

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE bspwalk::bspwalk)
