# bw_folder(NAME LIBRARY...) makes the static library bw_NAME from src/NAME. Its property BW_REACH lists the
# folders that it links, directly or not, and itself.
function(bw_folder name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.c")
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/posix\\.c$")
    else()
        list(FILTER sources EXCLUDE REGEX "/windows\\.c$")
    endif()
    add_library(bw_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(bw_${name} PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(bw_${name} PUBLIC ${ARGN})

    set(reach ${name})
    list(FILTER ARGN INCLUDE REGEX "^bw_")
    foreach(library IN LISTS ARGN)
        get_target_property(further ${library} BW_REACH)
        list(APPEND reach ${further})
    endforeach()
    list(REMOVE_DUPLICATES reach)
    set_target_properties(bw_${name} PROPERTIES BW_REACH "${reach}")
endfunction()

# bw_embed(TARGET SYMBOL ROOT FILE...) compiles files into TARGET as the table SYMBOL (see src/base/embedded.h),
# named by their paths below ROOT.
function(bw_embed target symbol root)
    set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
    set(script "${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}" "-DROOT=${root}" "-DFILES=${ARGN}"
                -P "${script}"
        DEPENDS ${ARGN} "${script}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
