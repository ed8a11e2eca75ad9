if(NOT TARGET gesso::headless)
    return()
endif()

gesso_add_program(gesso-cli INSTALL
    SOURCES
        compare.c
        context.c
        drawn.c
        environment.c
        image/batch.c
        image/command.c
        image/outputs.c
        image/steps.c
        image/steps_read.c
        image/svg.c
        info.c
        input.c
        inspect/command.c
        inspect/geometry.c
        inspect/model.c
        inspect/printer.c
        json_writer.c
        main.c
        paths.c
        render/batch.c
        render/cameras.c
        render/command.c
        render/effects.c
        render/exposure.c
        render/files.c
        render/framing.c
        render/ground.c
        render/options.c
        render/shots.c
        render/sources.c
        render/studio.c
        render/views.c
    LIBRARIES gesso::headless gesso-demo-common Threads::Threads)
set_target_properties(gesso-cli PROPERTIES OUTPUT_NAME gesso EXPORT_NAME cli)
add_executable(gesso::cli ALIAS gesso-cli)
