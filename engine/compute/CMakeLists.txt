target_sources(gesso PRIVATE
    debug.c
    element_type.c
    job.c
    kernel.c
    launch.c
    lowering.c
    run.c
    scratch.c
    step.c
)
