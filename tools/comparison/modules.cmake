# The modules through which tools/compare drives ioquake3, under the names that the engine loads.
function(bw_engine_module name source)
    set(folder "${PROJECT_SOURCE_DIR}/tools/comparison")
    add_library(engine_${name} MODULE "${folder}/${source}" "${folder}/module.c")
    target_compile_definitions(engine_${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(engine_${name} PRIVATE m ${ARGN})
    set_target_properties(engine_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/engine")
endfunction()

bw_engine_module(cgame client.c PkgConfig::GL)
bw_engine_module(qagame server.c ${CMAKE_DL_LIBS})
bw_engine_module(ui ui.c)
