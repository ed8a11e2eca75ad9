target_sources(gesso PRIVATE
    cube.c
    defines.c
    lut.c
    pool.c
    programs.c
    ranges.c
    steady_play.c
    table.c
)
