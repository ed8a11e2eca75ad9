set(file_system file_system_posix.c)
if(WIN32)
    set(file_system file_system_windows.c)
endif()

target_sources(gesso PRIVATE
    arena.c
    cache.c
    decimal.c
    error.c
    file.c
    ${file_system}
    format.c
    handle_pool.c
    hash.c
    memory.c
    text.c
    uri.c
)
