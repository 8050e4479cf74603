pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(test_seconds 300)
if(CMAKE_CROSSCOMPILING)
    set(test_seconds 1200) # qemu is many times slower
endif()

# bw_tests(SUPPORT FOLDER...) makes each FOLDER/test_NAME.c the program and the test FOLDER_NAME.
function(bw_tests support)
    list(TRANSFORM ARGN APPEND /test_*.c)
    file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
    foreach(source IN LISTS tests)
        string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name "${source}")
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${support})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT ${test_seconds})
    endforeach()
endfunction()

# The core's tests link neither SDL nor OpenGL.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(bw_test_support STATIC ${support})
target_include_directories(bw_test_support PUBLIC .)
target_link_libraries(bw_test_support PUBLIC bw_level bw_visibility bw_painter bw_builtin PkgConfig::CMOCKA)
target_compile_definitions(bw_test_support PUBLIC _GNU_SOURCE BW_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set(core_folders ${library_folders} visibility painter)
bw_tests(bw_test_support ${core_folders})

# Built here too, so that the warnings and the linters see it.
add_executable(example_walk ../examples/walk/walk.c)
target_link_libraries(example_walk PRIVATE bspwalk::bspwalk)

add_executable(soak ../tools/soak.c)
target_link_libraries(soak PRIVATE bw_test_support)
add_executable(compare_grid ../tools/compare_grid.c)
target_link_libraries(compare_grid PRIVATE bw_level)

if(NOT BSPWALK_PROGRAM)
    return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/app/*.c)
add_library(bw_test_app_support STATIC ${support})
target_link_libraries(bw_test_app_support PUBLIC bw_test_support bw_cli)
target_compile_definitions(bw_test_app_support PUBLIC BW_PROGRAM="$<TARGET_FILE:bspwalk>")
add_dependencies(bw_test_app_support bspwalk)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM folders ${core_folders})
bw_tests(bw_test_app_support ${folders})

if(NOT BSPWALK_SANITIZE AND NOT WIN32)
    include(project/project.cmake)
    include(../tools/comparison/modules.cmake)
endif()

add_library(bw_fuzz_targets STATIC fuzz/levels.c fuzz/mutate.c fuzz/seeds.c fuzz/targets.c)
target_link_libraries(bw_fuzz_targets PUBLIC bw_test_support bw_cli)
target_link_libraries(fuzz_quick PRIVATE bw_fuzz_targets)
# Every build compiles the fuzzer's entry points, so that they keep up with the targets.
add_library(bw_fuzz_entry OBJECT fuzz/fuzzer.c)
target_link_libraries(bw_fuzz_entry PUBLIC bw_fuzz_targets)
if(BSPWALK_FUZZ)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE bw_fuzz_entry -fsanitize=fuzzer)
endif()
