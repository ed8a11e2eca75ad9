/* Turns a draw call into GL's fixed state. */
#include "gl/internal.h"

static void apply_blend(gso_gl *gl, const gso_blend_state *blend)
{
    static const GLenum factor_names[] = {
        [GSO_FACTOR_ZERO] = GL_ZERO,
        [GSO_FACTOR_ONE] = GL_ONE,
        [GSO_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
        [GSO_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [GSO_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
        [GSO_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [GSO_FACTOR_DESTINATION_COLOR] = GL_DST_COLOR,
        [GSO_FACTOR_ONE_MINUS_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [GSO_FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
        [GSO_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    };
    static const GLenum equation_names[] = {
        [GSO_EQUATION_ADD] = GL_FUNC_ADD,
        [GSO_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
        [GSO_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
        [GSO_EQUATION_MIN] = GL_MIN,
        [GSO_EQUATION_MAX] = GL_MAX,
    };
    gso_gl_set_switch(gl, GSO_SWITCH_BLEND, blend->enabled);
    if (!blend->enabled) {
        return;
    }
    const GLuint factors[4] = {
        factor_names[blend->source_color], factor_names[blend->destination_color],
        factor_names[blend->source_alpha], factor_names[blend->destination_alpha]};
    if (gso_gl_update(gl, gl->state.known.blend_factors, factors, sizeof factors)) {
        gl->api.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
    const GLuint equations[2] = {equation_names[blend->color_equation],
                                 equation_names[blend->alpha_equation]};
    if (gso_gl_update(gl, gl->state.known.blend_equations, equations, sizeof equations)) {
        gl->api.BlendEquationSeparate(equations[0], equations[1]);
    }
}

static gso_comparison mirrored(gso_comparison comparison)
{
    switch (comparison) {
    case GSO_COMPARE_LESS:
        return GSO_COMPARE_GREATER;
    case GSO_COMPARE_LESS_EQUAL:
        return GSO_COMPARE_GREATER_EQUAL;
    case GSO_COMPARE_GREATER:
        return GSO_COMPARE_LESS;
    case GSO_COMPARE_GREATER_EQUAL:
        return GSO_COMPARE_LESS_EQUAL;
    default:
        return comparison;
    }
}

static void apply_depth(gso_gl *gl, const gso_pipeline_desc *pipeline, bool reversed)
{
    const bool biased = pipeline->depth_bias != 0.0f || pipeline->depth_bias_slope != 0.0f;
    gso_gl_set_switch(gl, GSO_SWITCH_DEPTH_CLAMP, pipeline->depth_clamp);
    gso_gl_set_switch(gl, GSO_SWITCH_DEPTH_BIAS, biased);
    gso_gl_set_switch(gl, GSO_SWITCH_DEPTH_TEST, pipeline->depth_test != GSO_COMPARE_OFF);
    if (pipeline->depth_test == GSO_COMPARE_OFF) {
        return;
    }
    const GLenum function =
        gso_gl_comparison(reversed ? mirrored(pipeline->depth_test) : pipeline->depth_test);
    if (gso_gl_update_word(gl, &gl->state.known.depth_function, function)) {
        gl->api.DepthFunc(function);
    }
    gso_gl_set_depth_mask(gl, !pipeline->depth_read_only);
    const float away = reversed ? -1.0f : 1.0f;
    const GLfloat bias[2] = {pipeline->depth_bias_slope * away, pipeline->depth_bias * away};
    if (biased && gso_gl_update(gl, gl->state.known.depth_bias, bias, sizeof bias)) {
        gl->api.PolygonOffset(bias[0], bias[1]);
    }
}

static void apply_stencil(gso_gl *gl, const gso_stencil_state *stencil, int reference)
{
    static const GLenum names[] = {
        [GSO_STENCIL_KEEP] = GL_KEEP,           [GSO_STENCIL_ZERO] = GL_ZERO,
        [GSO_STENCIL_REPLACE] = GL_REPLACE,     [GSO_STENCIL_INCREMENT] = GL_INCR_WRAP,
        [GSO_STENCIL_DECREMENT] = GL_DECR_WRAP, [GSO_STENCIL_INVERT] = GL_INVERT,
    };
    gso_gl_set_switch(gl, GSO_SWITCH_STENCIL_TEST, stencil->compare != GSO_COMPARE_OFF);
    if (stencil->compare == GSO_COMPARE_OFF) {
        return;
    }
    const GLuint function[2] = {gso_gl_comparison(stencil->compare), (GLuint)reference};
    if (gso_gl_update(gl, gl->state.known.stencil_function, function, sizeof function)) {
        gl->api.StencilFunc(function[0], reference, 0xFF);
    }
    const GLuint operations[3] = {names[stencil->on_fail], names[stencil->on_depth_fail],
                                  names[stencil->on_pass]};
    if (gso_gl_update(gl, gl->state.known.stencil_operations, operations, sizeof operations)) {
        gl->api.StencilOp(operations[0], operations[1], operations[2]);
    }
}

static void apply_faces(gso_gl *gl, const gso_pipeline_desc *pipeline, bool bottom_up)
{
    /* A top-down target holds the picture mirrored, which swaps the winding. */
    const GLenum front = pipeline->front_is_clockwise == bottom_up ? GL_CW : GL_CCW;
    if (gso_gl_update_word(gl, &gl->state.known.front_face, front)) {
        gl->api.FrontFace(front);
    }
    gso_gl_set_switch(gl, GSO_SWITCH_CULL, pipeline->cull != GSO_CULL_NONE);
    const GLenum face = pipeline->cull == GSO_CULL_FRONT ? GL_FRONT : GL_BACK;
    if (pipeline->cull != GSO_CULL_NONE &&
        gso_gl_update_word(gl, &gl->state.known.cull_face, face)) {
        gl->api.CullFace(face);
    }
}

static void apply_target(gso_gl *gl, const gso_gl_draw_call *call)
{
    assert(gso_gl_encloses(call->framebuffer, call->scissor));
    const gso_gl_framebuffer *framebuffer = call->framebuffer;
    gso_gl_aim_at(gl, framebuffer, call->scissor);
    const gso_rect viewport = gso_gl_stored_rect(framebuffer, call->viewport);
    if (gso_gl_update(gl, &gl->state.known.viewport, &viewport, sizeof viewport)) {
        gl->api.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    }
    const GLfloat convention[3] = {framebuffer->bottom_up ? 1.0f : -1.0f,
                                   framebuffer->bottom_up ? (GLfloat)framebuffer->height : 0.0f,
                                   framebuffer->reversed_depth ? -1.0f : 1.0f};
    gso_gl_program *program = call->program;
    if (program->convention_location >= 0 &&
        gso_gl_update(gl, program->convention, convention, sizeof convention)) {
        gl->api.Uniform3fv(program->convention_location, 1, convention);
    }
}

static void apply_restart(gso_gl *gl, const gso_gl_draw_call *call)
{
    const gso_primitive primitive = call->pipeline->desc->primitive;
    const bool restarts = call->indices.buffer != 0 && primitive != GSO_PRIMITIVE_TRIANGLES &&
                          primitive != GSO_PRIMITIVE_LINES && primitive != GSO_PRIMITIVE_POINTS;
    if (!gso_gl_has(gl, GSO_GL_DESKTOP)) {
        gso_gl_set_switch(gl, GSO_SWITCH_FIXED_RESTART, restarts);
        return;
    }
    gso_gl_set_switch(gl, GSO_SWITCH_RESTART, restarts);
    const uint64_t index = call->index_type == GSO_INDEX_UINT16 ? UINT16_MAX : UINT32_MAX;
    if (restarts && gso_gl_update(gl, &gl->state.known.restart_index, &index, sizeof index)) {
        gl->api.PrimitiveRestartIndex((GLuint)index);
    }
}

static void apply_fixed_state(gso_gl *gl, const gso_gl_draw_call *call)
{
    const gso_gl_framebuffer *framebuffer = call->framebuffer;
    gso_gl_fixed_key *known = &gl->state.known.fixed;
    if (known->serial == call->pipeline->serial &&
        known->stencil_reference == call->stencil_reference &&
        known->bottom_up == framebuffer->bottom_up &&
        known->reversed_depth == framebuffer->reversed_depth) {
        return;
    }
    const gso_pipeline_desc *pipeline = call->pipeline->desc;
    apply_faces(gl, pipeline, framebuffer->bottom_up);
    apply_depth(gl, pipeline, framebuffer->reversed_depth);
    apply_stencil(gl, &pipeline->stencil, call->stencil_reference);
    apply_blend(gl, &pipeline->blend);
    gso_gl_set_color_mask(gl, ~pipeline->masked_channels & GSO_COLOR_ALL);
    gso_gl_set_switch(gl, GSO_SWITCH_ALPHA_TO_COVERAGE, pipeline->alpha_to_coverage);
    *known = (gso_gl_fixed_key){call->pipeline->serial, call->stencil_reference,
                                framebuffer->bottom_up, framebuffer->reversed_depth};
}

int gso_gl_draw(gso_gl *gl, const gso_gl_draw_call *call)
{
    assert(!gl->lost && gl->state.prepared && call->pipeline->serial != 0);
    assert(gl->state.known.bindings.program == call->program->name);
    apply_target(gl, call);
    apply_fixed_state(gl, call);
    apply_restart(gl, call);
    return gso_gl_submit(gl, call);
}

void gso_gl_dispatch(gso_gl *gl, const uint32_t groups[3])
{
    assert(gl->capabilities.compute && groups[0] > 0);
    gl->api.DispatchCompute(groups[0], groups[1], groups[2]);
}

void gso_gl_dispatch_indirect(gso_gl *gl, uint32_t buffer, size_t offset)
{
    gso_gl_bind_buffer(gl, GSO_SLOT_DISPATCH_INDIRECT, buffer);
    gl->api.DispatchComputeIndirect((GLintptr)offset);
}
