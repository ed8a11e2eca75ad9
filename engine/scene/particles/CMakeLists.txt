target_sources(gesso PRIVATE
    births.c
    clouds.c
    companion.c
    curves.c
    emitter.c
    emitter_bounds.c
    emitter_look.c
    emitter_settings.c
    emitter_table.c
    fields.c
    line.c
    ribbon.c
    simulation.c
    stock.c
    trail.c
)
