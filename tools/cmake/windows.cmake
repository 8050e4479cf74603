# The Windows program's icon, version and manifest.
enable_language(RC)
configure_file(assets/desktop/bspwalk.rc.in generated/bspwalk.rc @ONLY)
target_sources(bspwalk PRIVATE "${PROJECT_BINARY_DIR}/generated/bspwalk.rc")

# SDL would make it a program with no console, and supply its own main.
get_target_property(libraries PkgConfig::SDL INTERFACE_LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX "SDL2main")
set_target_properties(PkgConfig::SDL PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}" INTERFACE_LINK_OPTIONS ""
                                                INTERFACE_COMPILE_OPTIONS "")
