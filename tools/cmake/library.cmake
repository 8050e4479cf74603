# bspwalk::bspwalk is one archive of src/level and every folder that it links. Its users see include/ alone.
add_library(bspwalk_library STATIC)
add_library(bspwalk::bspwalk ALIAS bspwalk_library)
get_target_property(library_folders bw_level BW_REACH)
foreach(folder IN LISTS library_folders)
    target_sources(bspwalk_library PRIVATE $<TARGET_OBJECTS:bw_${folder}>)
    add_dependencies(bspwalk_library bw_${folder})
endforeach()
set_target_properties(bspwalk_library PROPERTIES OUTPUT_NAME bspwalk EXPORT_NAME bspwalk LINKER_LANGUAGE C)
target_include_directories(bspwalk_library INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(bspwalk_library PRIVATE PkgConfig::BSPWALK_ZIP PkgConfig::BSPWALK_JPEG PkgConfig::BSPWALK_WEBP
    Threads::Threads m)
