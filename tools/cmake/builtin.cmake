# Makes the built-in level's textures and sounds, compiles it, and links the pk3 into the program as bw_builtin_archive.
# A cross build cannot run its own tools, so it takes the result from a native build.
if(CMAKE_CROSSCOMPILING)
    set(BSPWALK_NATIVE_BUILD "${PROJECT_SOURCE_DIR}/build" CACHE PATH "A native build that has made the built-in level")
    add_library(bw_builtin STATIC "${BSPWALK_NATIVE_BUILD}/builtin/builtin.c")
    target_link_libraries(bw_builtin PRIVATE bw_base)
    return()
endif()

file(GLOB painters CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/textures/*.c")
add_executable(paint_textures ${painters})
target_link_libraries(paint_textures PRIVATE bw_image)
add_executable(make_sounds tools/sounds/main.c tools/sounds/synth.c)
target_link_libraries(make_sounds PRIVATE bw_base)
add_executable(pack_builtin tools/pack_builtin.c)
target_link_libraries(pack_builtin PRIVATE bw_compile)

set(assets "${PROJECT_SOURCE_DIR}/assets/builtin")
set(made "${PROJECT_BINARY_DIR}/builtin")
add_custom_command(
    OUTPUT "${made}/painted.stamp"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${made}/painted"
    COMMAND paint_textures "${made}/painted"
    COMMAND make_sounds "${made}/painted"
    COMMAND "${CMAKE_COMMAND}" -E touch "${made}/painted.stamp"
    DEPENDS paint_textures make_sounds
    COMMENT "Making the built-in level's textures and sounds"
    VERBATIM)

# Full lighting would take minutes in a build that is not optimised.
set(quality "$<IF:$<OR:$<CONFIG:Debug>,$<BOOL:${BSPWALK_SANITIZE}>,$<BOOL:${BSPWALK_DRAFT_BUILTIN}>>,fast,full>")
add_custom_command(
    OUTPUT "${made}/builtin.c" "${made}/builtin.pk3"
    COMMAND pack_builtin "${quality}" "${assets}" "${made}/painted" "${made}/builtin.pk3" "${made}/builtin.c"
    DEPENDS pack_builtin "${made}/painted.stamp" "${assets}/maps/builtin.map" "${assets}/scripts/builtin.shader"
    COMMENT "Compiling the built-in level"
    VERBATIM)
add_library(bw_builtin STATIC "${made}/builtin.c")
target_link_libraries(bw_builtin PRIVATE bw_base)
