cmake_minimum_required(VERSION 3.18)
project(bspwalk VERSION 0.1.0 DESCRIPTION "Walk through Quake 3 BSP levels" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(BSPWALK_PROGRAM "Build the bspwalk program, which needs SDL2 and OpenGL" ${top_level})
option(BSPWALK_TESTS "Build the tests, which need cmocka" OFF)
option(BSPWALK_WERROR "Treat warnings as errors" OFF)
option(BSPWALK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-adds would make movement differ between machines.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition -Wall -Wextra -Wpedantic -Wshadow
                    -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2)
if(BSPWALK_WERROR)
    add_compile_options(-Werror)
endif()
if(BSPWALK_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
    # For an empty PNG chunk, stb_image copies no bytes to a null pointer.
    set_property(SOURCE src/material/stb.c PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow,nonnull-attribute)
endif()

include(tools/cmake/folders.cmake)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip libdeflate)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(JPEG REQUIRED IMPORTED_TARGET libturbojpeg>=2.1)

# Data flows down this list: a folder may use only those that it names.
bw_folder(base Threads::Threads m)
bw_folder(files bw_base PkgConfig::ZIP)
bw_folder(bsp bw_base)
bw_folder(visible bw_bsp)
bw_folder(material bw_files bw_bsp PkgConfig::STB PkgConfig::JPEG)
bw_folder(collision bw_bsp)
# Packing three floats that were just stored one by one stalls the processor, and costs a tenth of a trace.
target_compile_options(bw_collision PRIVATE -fno-tree-slp-vectorize)
bw_folder(play bw_collision)
bw_folder(compile bw_material bw_collision)
bw_folder(level bw_compile bw_play)

if(BSPWALK_PROGRAM)
    pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
    pkg_check_modules(GL REQUIRED IMPORTED_TARGET glew)
    pkg_check_modules(JSON REQUIRED IMPORTED_TARGET jansson)

    bw_folder(scene bw_level bw_visible)
    bw_folder(ui bw_level PkgConfig::STB)
    bw_folder(render bw_scene bw_ui PkgConfig::GL)
    bw_folder(app bw_render PkgConfig::SDL PkgConfig::JSON)
    file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
    bw_embed(bw_render bw_shader_files "${PROJECT_SOURCE_DIR}/shaders" ${shaders})
    target_compile_definitions(bw_app PRIVATE BW_VERSION="${PROJECT_VERSION}")

    add_executable(bspwalk src/app/main.c)
    target_link_libraries(bspwalk PRIVATE bw_app)
endif()

if(BSPWALK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
