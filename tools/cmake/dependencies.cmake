# What the library links. The installed CMake package reads this file too. The names are prefixed because they land in
# the cache of any project that uses the library.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
set(BSPWALK_ZIP_MODULES libzip libdeflate)
set(BSPWALK_JPEG_MODULES libturbojpeg>=2.1)
pkg_check_modules(BSPWALK_ZIP REQUIRED IMPORTED_TARGET ${BSPWALK_ZIP_MODULES})
pkg_check_modules(BSPWALK_JPEG REQUIRED IMPORTED_TARGET ${BSPWALK_JPEG_MODULES})
# The decoder alone loads sooner, but not every distribution has it.
pkg_search_module(BSPWALK_WEBP REQUIRED IMPORTED_TARGET libwebpdecoder libwebp)
