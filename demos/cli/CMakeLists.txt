if(NOT TARGET gesso::headless)
    return()
endif()

gesso_add_program(gesso-cli INSTALL
    SOURCES
        info.c
        main.c
        render.c
        render_options.c
    LIBRARIES gesso::headless gesso-demo-common Threads::Threads)
set_target_properties(gesso-cli PROPERTIES OUTPUT_NAME gesso)
