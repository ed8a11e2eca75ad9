target_sources(gesso PRIVATE
    arcs.c
    path.c
    syntax.c
)
