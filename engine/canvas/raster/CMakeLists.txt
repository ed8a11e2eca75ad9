target_sources(gesso PRIVATE
    choice.c
    kernels.c
    painter.c
    surface.c
)
