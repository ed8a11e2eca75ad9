add_library(gesso-demo-common STATIC
    arguments.c
    system_font.c
    system_$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
gesso_configure_target(gesso-demo-common)
target_include_directories(gesso-demo-common PUBLIC .)
target_link_libraries(gesso-demo-common PUBLIC gesso::gesso)

# Makes a program's arguments arrive as UTF-8.
if(MSVC)
    target_sources(gesso-demo-common INTERFACE utf8.manifest)
elseif(WIN32)
    target_sources(gesso-demo-common INTERFACE utf8.rc)
endif()
