pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(bw_test_support STATIC ${support})
target_include_directories(bw_test_support PUBLIC .)
target_link_libraries(bw_test_support PUBLIC bw_app PkgConfig::CMOCKA)
target_compile_definitions(bw_test_support PUBLIC _GNU_SOURCE BW_PROGRAM="$<TARGET_FILE:bspwalk>"
                                                  BW_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# Each FOLDER/test_NAME.c is the program and the test FOLDER_NAME.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS tests)
    string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name "${source}")
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE bw_test_support)
    add_dependencies(${name} bspwalk)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

if(NOT BSPWALK_SANITIZE)
    include(project/project.cmake)
    include(../tools/comparison/modules.cmake)
endif()

# Built here too, so that the warnings and the linters see it.
add_executable(example_walk ../examples/walk/walk.c)
target_link_libraries(example_walk PRIVATE bspwalk::bspwalk)

add_executable(soak ../tools/soak.c)
target_link_libraries(soak PRIVATE bw_test_support)
add_executable(compare_grid ../tools/compare_grid.c)
target_link_libraries(compare_grid PRIVATE bw_level)

add_library(bw_fuzz_targets STATIC fuzz/levels.c fuzz/mutate.c fuzz/seeds.c fuzz/targets.c)
target_link_libraries(bw_fuzz_targets PUBLIC bw_test_support)
target_link_libraries(fuzz_quick PRIVATE bw_fuzz_targets)
# Every build compiles the fuzzer's entry points, so that they keep up with the targets.
add_library(bw_fuzz_entry OBJECT fuzz/fuzzer.c)
target_link_libraries(bw_fuzz_entry PUBLIC bw_fuzz_targets)
if(BSPWALK_FUZZ)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE bw_fuzz_entry -fsanitize=fuzzer)
endif()
