/* gesso render: glTF models as pictures, depth, ids, normals and motion. */
#include "../commands.h"
#include "batch.h"

#include <stdlib.h>

int command_render(int argc, char **argv)
{
    arguments line = arguments_begin("gesso render", render_usage, argc, argv);
    const render_options options = read_render_options(&line);
    if (!line.finished) {
        file_plan plan = file_plan_create(&line, &options);
        if (!line.finished) {
            render_batch_run(&line, &plan);
        }
        file_plan_free(&plan);
    }
    free((void *)options.models);
    return line.status;
}
