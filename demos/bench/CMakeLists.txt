if(NOT TARGET gesso::headless OR NOT UNIX)
    return()
endif()

gesso_add_raw_gl()
gesso_add_program(gesso-bench INSTALL
    SOURCES
        cases.c
        harness.c
        main.c
        matmul.c
        measure.c
        primitives.c
        raw_gl.c
        report.c
    LIBRARIES gesso::headless gesso-raw-gl)
