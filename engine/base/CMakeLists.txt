target_sources(gesso PRIVATE
    cache.c
    decimal.c
    error.c
    file.c
    file_system_posix.c
    format.c
    handle_pool.c
    hash.c
    memory.c
    text.c
)
