target_sources(gesso PRIVATE
    defines.c
    pool.c
    programs.c
    ranges.c
    table.c
)
