if(NOT TARGET gesso::window)
    return()
endif()

gesso_add_program(gesso-view INSTALL
    SOURCES main.c orbit.c panel.c switches.c viewer.c
    LIBRARIES gesso::window gesso-demo-common)
