gesso_add_test(files CPU)
gesso_add_test(corpus CPU)

# Independent of the engine's options: the reference for a build that decodes with stb_image too.
pkg_check_modules(REFERENCE_JPEG QUIET IMPORTED_TARGET libjpeg)
if(REFERENCE_JPEG_FOUND)
    gesso_add_test(jpeg CPU LIBRARIES PkgConfig::REFERENCE_JPEG)
endif()
pkg_check_modules(REFERENCE_LCMS QUIET IMPORTED_TARGET lcms2)
if(REFERENCE_LCMS_FOUND AND REFERENCE_JPEG_FOUND)
    gesso_add_test(profiles CPU LIBRARIES PkgConfig::REFERENCE_LCMS)
endif()
