add_library(gesso-test-pictures STATIC fixtures.c reference.c)
gesso_configure_target(gesso-test-pictures)
target_link_libraries(gesso-test-pictures PUBLIC gesso-test-support)

foreach(name color effects filters geometry graph layers numbers tiling)
    gesso_add_test(${name} LIBRARIES gesso-test-pictures)
endforeach()

pkg_check_modules(PIXMAN QUIET IMPORTED_TARGET pixman-1)
if(PIXMAN_FOUND)
    target_link_libraries(test-composite-layers PRIVATE PkgConfig::PIXMAN)
    target_compile_definitions(test-composite-layers PRIVATE HAS_PIXMAN)
endif()

# Its 400 million pixels take seconds on a software renderer, so it runs on one profile.
gesso_add_test(large CPU LIBRARIES gesso-test-pictures)
