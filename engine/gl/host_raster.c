/* Saving and restoring a host's blending, viewports, depth, stencil and rasteriser settings. */
#include "gl/internal.h"

static const GLenum blend_queries[6] = {
    GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
};

static const GLenum stencil_queries[2][7] = {
    {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
     GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
    {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
     GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK},
};

static void save_draw_buffers(gso_gl *gl, gso_gl_host_draw_buffer *buffers)
{
    const GladGLContext *api = &gl->api;
    api->GetBooleanv(GL_COLOR_WRITEMASK, buffers[0].color_mask);
    for (int part = 0; part < GSO_COUNT(blend_queries); part++) {
        api->GetIntegerv(blend_queries[part], &buffers[0].blend[part]);
    }
    if (!gso_gl_has(gl, GSO_GL_INDEXED_MASKS)) {
        return;
    }
    /* Also the first: NVIDIA answers the plain query with whether any buffer blends. */
    buffers[0].blend_enabled = api->IsEnabledi(GL_BLEND, 0);
    for (GLuint index = 1; index < (GLuint)gl->draw_buffer_count; index++) {
        buffers[index].blend_enabled = api->IsEnabledi(GL_BLEND, index);
        GLint mask[4] = {0}; /* ES 3.0 has no indexed query for booleans */
        api->GetIntegeri_v(GL_COLOR_WRITEMASK, index, mask);
        for (int channel = 0; channel < GSO_COUNT(mask); channel++) {
            buffers[index].color_mask[channel] = mask[channel] != 0;
        }
        for (int part = 0; part < 6 && gso_gl_has(gl, GSO_GL_INDEXED_BLEND); part++) {
            api->GetIntegeri_v(blend_queries[part], index, &buffers[index].blend[part]);
        }
    }
}

static void restore_indexed_draw_buffer(gso_gl *gl, GLuint index,
                                        const gso_gl_host_draw_buffer *buffer)
{
    const GladGLContext *api = &gl->api;
    const GLboolean *mask = buffer->color_mask;
    const GLint *blend = buffer->blend;
    (buffer->blend_enabled ? api->Enablei : api->Disablei)(GL_BLEND, index);
    api->ColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
    /* The extended equations, such as GL_MULTIPLY, can only be set for colour and alpha at once. */
    if (gso_gl_has(gl, GSO_GL_INDEXED_BLEND)) {
        api->BlendFuncSeparatei(index, (GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2],
                                (GLenum)blend[3]);
        if (blend[4] == blend[5]) {
            api->BlendEquationi(index, (GLenum)blend[4]);
        } else {
            api->BlendEquationSeparatei(index, (GLenum)blend[4], (GLenum)blend[5]);
        }
    }
}

static void restore_draw_buffers(gso_gl *gl, const gso_gl_host_draw_buffer *buffers)
{
    const GladGLContext *api = &gl->api;
    const GLboolean *mask = buffers[0].color_mask;
    const GLint *blend = buffers[0].blend;
    api->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    api->BlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
    if (blend[4] == blend[5]) {
        api->BlendEquation((GLenum)blend[4]);
    } else {
        api->BlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
    }
    if (gso_gl_has(gl, GSO_GL_INDEXED_MASKS)) {
        (buffers[0].blend_enabled ? api->Enablei : api->Disablei)(GL_BLEND, 0);
        for (GLuint index = 1; index < (GLuint)gl->draw_buffer_count; index++) {
            restore_indexed_draw_buffer(gl, index, &buffers[index]);
        }
    }
}

static void save_viewports(gso_gl *gl, gso_gl_host_viewport *viewports)
{
    const GladGLContext *api = &gl->api;
    if (!gso_gl_has(gl, GSO_GL_VIEWPORT_ARRAY)) {
        GLfloat range[2] = {0};
        api->GetFloatv(GL_VIEWPORT, viewports[0].box);
        api->GetIntegerv(GL_SCISSOR_BOX, viewports[0].scissor);
        api->GetFloatv(GL_DEPTH_RANGE, range);
        viewports[0].depth_range[0] = range[0];
        viewports[0].depth_range[1] = range[1];
        return;
    }
    for (GLuint index = 0; index < (GLuint)gl->viewport_count; index++) {
        viewports[index].scissor_enabled = api->IsEnabledi(GL_SCISSOR_TEST, index);
        api->GetFloati_v(GL_VIEWPORT, index, viewports[index].box);
        api->GetIntegeri_v(GL_SCISSOR_BOX, index, viewports[index].scissor);
        api->GetDoublei_v(GL_DEPTH_RANGE, index, viewports[index].depth_range);
    }
}

static void restore_only_viewport(gso_gl *gl, const gso_gl_host_viewport *viewport)
{
    const GLfloat *box = viewport->box;
    const GLint *scissor = viewport->scissor;
    gl->api.Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
    gl->api.Scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        gl->api.DepthRange(viewport->depth_range[0], viewport->depth_range[1]);
    } else {
        gl->api.DepthRangef((GLfloat)viewport->depth_range[0], (GLfloat)viewport->depth_range[1]);
    }
}

static void restore_viewports(gso_gl *gl, const gso_gl_host_viewport *viewports)
{
    const GladGLContext *api = &gl->api;
    if (!gso_gl_has(gl, GSO_GL_VIEWPORT_ARRAY)) {
        restore_only_viewport(gl, &viewports[0]);
        return;
    }
    for (GLuint index = 0; index < (GLuint)gl->viewport_count; index++) {
        const gso_gl_host_viewport *viewport = &viewports[index];
        (viewport->scissor_enabled ? api->Enablei : api->Disablei)(GL_SCISSOR_TEST, index);
        api->ViewportIndexedfv(index, viewport->box);
        api->ScissorIndexedv(index, viewport->scissor);
        api->DepthRangeIndexed(index, viewport->depth_range[0], viewport->depth_range[1]);
    }
}

static void save_depth_and_stencil(gso_gl *gl, gso_gl_host_raster *raster)
{
    const GladGLContext *api = &gl->api;
    api->GetIntegerv(GL_DEPTH_FUNC, &raster->depth_function);
    api->GetIntegerv(GL_DEPTH_WRITEMASK, &raster->depth_mask);
    api->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &raster->depth_bias[0]);
    api->GetFloatv(GL_POLYGON_OFFSET_UNITS, &raster->depth_bias[1]);
    if (gso_gl_has(gl, GSO_GL_OFFSET_CLAMP)) {
        api->GetFloatv(GL_POLYGON_OFFSET_CLAMP, &raster->depth_bias[2]);
    }
    for (int face = 0; face < 2; face++) {
        for (int part = 0; part < GSO_COUNT(stencil_queries[face]); part++) {
            api->GetIntegerv(stencil_queries[face][part], &raster->stencil[face][part]);
        }
    }
}

static void restore_depth_and_stencil(gso_gl *gl, const gso_gl_host_raster *raster)
{
    const GladGLContext *api = &gl->api;
    const GLfloat *bias = raster->depth_bias;
    api->DepthFunc((GLenum)raster->depth_function);
    api->DepthMask((GLboolean)raster->depth_mask);
    if (gso_gl_has(gl, GSO_GL_OFFSET_CLAMP)) {
        api->PolygonOffsetClamp(bias[0], bias[1], bias[2]);
    } else {
        api->PolygonOffset(bias[0], bias[1]);
    }
    for (int face = 0; face < 2; face++) {
        const GLenum side = face == 0 ? GL_FRONT : GL_BACK;
        const GLint *stencil = raster->stencil[face];
        api->StencilFuncSeparate(side, (GLenum)stencil[0], stencil[1], (GLuint)stencil[2]);
        api->StencilOpSeparate(side, (GLenum)stencil[3], (GLenum)stencil[4], (GLenum)stencil[5]);
        api->StencilMaskSeparate(side, (GLuint)stencil[6]);
    }
}

static void save_desktop_settings(gso_gl *gl, gso_gl_host_raster *raster)
{
    const GladGLContext *api = &gl->api;
    api->GetIntegerv(GL_POLYGON_MODE, raster->polygon_modes);
    api->GetIntegerv(GL_PROVOKING_VERTEX, &raster->provoking_vertex);
    api->GetIntegerv(GL_POINT_SPRITE_COORD_ORIGIN, &raster->point_origin);
    api->GetIntegerv(GL_CLAMP_READ_COLOR, &raster->clamp_read_color);
    api->GetInteger64v(GL_PRIMITIVE_RESTART_INDEX, &raster->restart_index);
    if (gso_gl_has(gl, GSO_GL_COMPATIBILITY)) {
        api->GetIntegerv(GSO_GL_CLAMP_FRAGMENT_COLOR, &raster->clamp_fragment_color);
    }
}

static void restore_desktop_settings(gso_gl *gl, const gso_gl_host_raster *raster)
{
    const GladGLContext *api = &gl->api;
    api->PolygonMode(GL_FRONT_AND_BACK, (GLenum)raster->polygon_modes[0]);
    api->ProvokingVertex((GLenum)raster->provoking_vertex);
    api->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, raster->point_origin);
    api->ClampColor(GL_CLAMP_READ_COLOR, (GLenum)raster->clamp_read_color);
    api->PrimitiveRestartIndex((GLuint)raster->restart_index);
    if (gso_gl_has(gl, GSO_GL_COMPATIBILITY)) {
        api->PolygonMode(GL_BACK, (GLenum)raster->polygon_modes[1]);
        api->ClampColor(GSO_GL_CLAMP_FRAGMENT_COLOR, (GLenum)raster->clamp_fragment_color);
    }
}

void gso_gl_save_host_raster(gso_gl *gl, gso_gl_host_raster *raster)
{
    save_draw_buffers(gl, raster->draw_buffers);
    save_viewports(gl, raster->viewports);
    save_depth_and_stencil(gl, raster);
    gl->api.GetIntegerv(GL_CULL_FACE_MODE, &raster->cull_face);
    gl->api.GetIntegerv(GL_FRONT_FACE, &raster->front_face);
    gl->api.GetFloatv(GL_LINE_WIDTH, &raster->line_width);
    if (gso_gl_has(gl, GSO_GL_CLIP_CONTROL)) {
        gl->api.GetIntegerv(GL_CLIP_ORIGIN, &raster->clip_control[0]);
        gl->api.GetIntegerv(GL_CLIP_DEPTH_MODE, &raster->clip_control[1]);
    }
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        save_desktop_settings(gl, raster);
    }
}

void gso_gl_restore_host_raster(gso_gl *gl, const gso_gl_host_raster *raster)
{
    restore_draw_buffers(gl, raster->draw_buffers);
    restore_viewports(gl, raster->viewports);
    restore_depth_and_stencil(gl, raster);
    gl->api.CullFace((GLenum)raster->cull_face);
    gl->api.FrontFace((GLenum)raster->front_face);
    gl->api.LineWidth(raster->line_width);
    if (gso_gl_has(gl, GSO_GL_CLIP_CONTROL)) {
        gl->api.ClipControl((GLenum)raster->clip_control[0], (GLenum)raster->clip_control[1]);
    }
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        restore_desktop_settings(gl, raster);
    }
}
