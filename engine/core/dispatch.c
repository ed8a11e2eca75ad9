#include "core/binder.h"
#include "core/context.h"

static gso_result resolve_groups(gso_context *ctx, const gso_program_data *program,
                                 const gso_dispatch_desc *desc, uint32_t groups[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const int limit = ctx->capabilities->max_group_count[axis];
        groups[axis] = desc->groups[axis] == 0 && axis > 0 ? 1 : desc->groups[axis];
        if (groups[axis] > (uint32_t)limit) {
            return gso_object_fail(ctx, program, GSO_ERROR_LIMIT,
                                   "%u groups along axis %d pass the limit of %d",
                                   (unsigned)groups[axis], axis, limit);
        }
    }
    return GSO_OK;
}

static gso_result run(gso_context *ctx, const gso_dispatch_desc *desc, const uint32_t groups[3],
                      uint32_t arguments)
{
    const int depth = ctx->groups.depth;
    if (desc->label) {
        GSO_TRY(gso_groups_open(ctx, desc->label));
    }
    gso_hazards_commit_work(ctx);
    if (arguments != 0) {
        gso_gl_dispatch_indirect(ctx->gl, arguments, desc->indirect.offset);
    } else {
        gso_gl_dispatch(ctx->gl, groups);
    }
    gso_groups_close(ctx, depth);
    ctx->stats.dispatches++;
    return GSO_OK;
}

/* The binder refuses the textures of the open pass, so they are hidden from it if they may be used.
 */
static gso_result bind(gso_context *ctx, gso_program_data *program, const gso_dispatch_desc *desc)
{
    const int attached_count = ctx->pass.texture_count;
    if (desc->in_open_pass) {
        ctx->pass.texture_count = 0;
    }
    const gso_result result = gso_bind_all(ctx, program, desc->bindings, desc->binding_count);
    ctx->pass.texture_count = ctx->pass.target ? attached_count : 0;
    return result;
}

gso_result gso_dispatch(gso_context *ctx, const gso_dispatch_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "dispatch"));
    if (!gso_is_zeroed(desc->reserved_flags, sizeof desc->reserved_flags)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "dispatch: the desc's reserved space is not zero");
    }
    gso_program_data *program = gso_object_get(ctx, &gso_program_type.base, desc->program.id);
    if (!program) {
        return gso_context_failure(ctx);
    }
    if (!gso_build_is_compute(&program->build)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "only a compute program can be dispatched");
    }
    GSO_TRY(gso_program_link(ctx, program));
    gso_hazards_begin_work(&ctx->hazards);
    uint32_t groups[3] = {0};
    uint32_t arguments = 0;
    GSO_TRY(desc->indirect.buffer.id ? gso_bind_arguments(ctx, desc->indirect, 3, &arguments)
                                     : resolve_groups(ctx, program, desc, groups));
    GSO_TRY(bind(ctx, program, desc));
    if (arguments != 0 || groups[0] > 0) {
        GSO_TRY(run(ctx, desc, groups, arguments));
    }
    gso_bind_done(ctx);
    return GSO_OK;
}
