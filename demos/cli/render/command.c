/* gesso render: glTF models as pictures, depth, ids, normals and motion. */
#include "../commands.h"
#include "batch.h"
#include "system.h"

#include <stdlib.h>

#define FEW_PIXELS (1024.0 * 1024.0)

/* On llvmpipe, optimising the shaders of one small picture takes longer than running them as they
 * are. */
static void choose_optimisation(const file_plan *plan)
{
    const render_options *options = plan->options;
    const gso_antialiasing *antialiasing = &options->effects.antialiasing;
    const bool draws_many_times = options->has_bounce_light || antialiasing->temporal ||
                                  antialiasing->accumulated_samples > 1;
    if (!draws_many_times && options->model_count == 1 && plan->shot_count == 1 &&
        (double)options->width * options->height <= FEW_PIXELS) {
        system_default_variable("GALLIVM_PERF", "nopt");
    }
}

int command_render(int argc, char **argv)
{
    arguments line = arguments_begin("gesso render", render_usage, argc, argv);
    const render_options options = read_render_options(&line);
    if (!line.finished) {
        file_plan plan = file_plan_create(&line, &options);
        if (!line.finished) {
            choose_optimisation(&plan);
            render_batch_run(&line, &plan);
        }
        file_plan_free(&plan);
    }
    free((void *)options.models);
    return line.status;
}
