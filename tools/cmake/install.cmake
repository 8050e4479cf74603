# What `cmake --install` installs and `cpack` packs. No file names the prefix, so the result can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(made "${PROJECT_BINARY_DIR}/generated")

install(TARGETS bspwalk_library EXPORT bspwalk-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/bspwalk TYPE INCLUDE)
install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md TYPE DOC)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/bspwalk")
write_basic_package_version_file("${made}/bspwalk-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(EXPORT bspwalk-targets NAMESPACE bspwalk:: DESTINATION "${package}")
install(FILES tools/cmake/bspwalk-config.cmake tools/cmake/dependencies.cmake "${made}/bspwalk-config-version.cmake"
        DESTINATION "${package}")

file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(JOIN ", " pc_requires ${BSPWALK_ZIP_MODULES} ${BSPWALK_JPEG_MODULES} ${BSPWALK_WEBP_MODULE_NAME})
string(REPLACE ">=" " >= " pc_requires "${pc_requires}")
configure_file(tools/cmake/bspwalk.pc.in "${made}/bspwalk.pc" @ONLY)
install(FILES "${made}/bspwalk.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT BSPWALK_PROGRAM)
    return()
endif()

set(share "${CMAKE_INSTALL_DATADIR}")
install(TARGETS bspwalk)
install(FILES assets/desktop/bspwalk.desktop DESTINATION "${share}/applications")
install(FILES assets/desktop/bspwalk.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES assets/desktop/bspwalk.xml DESTINATION "${share}/mime/packages")

add_executable(write_manual tools/write_manual.c)
target_link_libraries(write_manual PRIVATE bw_cli)
add_custom_target(manual ALL)

# bw_manual(TEMPLATE FOLDER NAME) fills in assets/manual/TEMPLATE, and installs it as FOLDER/NAME.
function(bw_manual template folder name)
    set(source "${PROJECT_SOURCE_DIR}/assets/manual/${template}")
    add_custom_command(
        OUTPUT "${made}/${template}"
        COMMAND write_manual "${source}" "${made}/${template}"
        DEPENDS write_manual "${source}"
        VERBATIM)
    target_sources(manual PRIVATE "${made}/${template}")
    install(FILES "${made}/${template}" DESTINATION "${folder}" RENAME ${name})
endfunction()

bw_manual(bspwalk.1 "${CMAKE_INSTALL_MANDIR}/man1" bspwalk.1)
bw_manual(completion.bash "${share}/bash-completion/completions" bspwalk)
bw_manual(completion.fish "${share}/fish/vendor_completions.d" bspwalk.fish)
bw_manual(completion.zsh "${share}/zsh/site-functions" _bspwalk)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT bspwalk)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/tools/cmake/debian.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "bspwalk draws a level and moves through it as the game does, and shows what\n"
    "the game hides. It also compiles, checks, packs, films and exports maps.\n"
    "This package holds the program and the C library.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openarena-data, ffmpeg, pkg-config, libzip-dev, libdeflate-dev, libturbojpeg0-dev, libwebp-dev")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
