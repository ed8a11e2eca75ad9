/* A program's own draws: within a render, and before and after it against the target's depth. */
#include "view.h"

#define HAS(name) self->mix.has[WITH_##name]

static const char sheet_vertex[] =
    "#include <gesso/scene/custom.glsl>\n"
    "uniform vec3 origin;\n"
    "out float depth;\n"
    "void main() {\n"
    "    vec3 corner = origin + vec3(gl_VertexID & 1, 0, gl_VertexID >> 1) * 1.5;\n"
    "    depth = gso_scene_depth_of(corner);\n"
    "    gl_Position = gso_scene_clip_position(corner);\n"
    "}\n";

static const char *const sheet_fragments[] = {
    "#include <gesso/scene/custom.glsl>\n"
    "out vec4 color;\n"
    "void main() { color = gso_scene_output(vec3(0.8, 0.1, 0.6), 1.0); }\n",

    "#include <gesso/scene/custom.glsl>\n"
    "in float depth;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float contact = exp(-max(gso_scene_depth() - depth, 0.0));\n"
    "    color = gso_scene_output(vec3(0.1, 1.0, 1.5), 0.1 + 0.8 * contact);\n"
    "}\n",
};

static const char slab_vertex[] =
    "uniform vec4 corners[4];\n"
    "void main() { gl_Position = gso_clip_position(corners[gl_VertexID]); }\n";

static const char slab_fragment[] = "out vec4 color;\n"
                                    "void main() { color = vec4(0.5, 0.25, 0.75, 1); }\n";

static gso_result draw_sheet(const view *self, const gso_custom_view *custom, int kind)
{
    gso_binding bindings[16];
    assert_in_range(custom->binding_count, 1, GSO_COUNT(bindings) - 1);
    const gso_vec3 origin = self->set->origin;
    bindings[0] =
        gso_bind_vec3("origin", origin.x - 1.8f * (float)kind, origin.y + 0.45f, origin.z);
    for (int index = 0; index < custom->binding_count; index++) {
        bindings[index + 1] = custom->bindings[index];
    }
    return gso_draw(self->set->ctx, &(gso_draw_desc){.pipeline = self->custom_pipelines[kind],
                                                     .count = 4,
                                                     .bindings = bindings,
                                                     .binding_count = custom->binding_count + 1});
}

static gso_result draw_opaque_sheet(gso_context *ctx, const gso_custom_view *custom, void *user)
{
    (void)ctx;
    return draw_sheet(user, custom, 0);
}

static gso_result draw_blended_sheet(gso_context *ctx, const gso_custom_view *custom, void *user)
{
    (void)ctx;
    return draw_sheet(user, custom, 1);
}

static gso_pipeline create_strip(gso_context *ctx, const char *vertex, const char *fragment,
                                 bool blends)
{
    gso_pipeline_desc desc = {.primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
                              .depth_test = GSO_COMPARE_LESS,
                              .depth_read_only = blends};
    if (blends) {
        desc.blend = gso_blend_state_premultiplied();
    }
    INSIST_ON(ctx, desc.program,
              gso_program_create(ctx, &(gso_program_desc){{vertex}, {fragment}}));
    gso_pipeline pipeline;
    INSIST_ON(ctx, pipeline, gso_pipeline_create(ctx, &desc));
    return pipeline;
}

void view_add_own_draws(view *self)
{
    gso_context *ctx = self->set->ctx;
    for (int kind = 0; kind < 2; kind++) {
        if (self->mix.has[WITH_CUSTOM_OPAQUE + kind]) {
            self->custom_pipelines[kind] =
                create_strip(ctx, sheet_vertex, sheet_fragments[kind], kind == 1);
            self->desc.custom_draws = &self->custom_draws;
        }
    }
    self->custom_draws = (gso_custom_draws){HAS(CUSTOM_OPAQUE) ? draw_opaque_sheet : NULL,
                                            HAS(CUSTOM_BLENDED) ? draw_blended_sheet : NULL, self,
                                            HAS(CUSTOM_BLENDED)};
    if (HAS(KEEP_DEPTH) || HAS(DRAW_AFTER)) {
        self->slab = create_strip(ctx, slab_vertex, slab_fragment, false);
    }
}

gso_result view_draw_slab(const view *self, const gso_render_desc *render, float x)
{
    gso_context *ctx = self->set->ctx;
    gso_camera_matrices camera;
    gso_result result = gso_camera_get_matrices(ctx, self->set->scene, &render->camera,
                                                (gso_vec2){VIEW_WIDTH, VIEW_HEIGHT}, &camera);
    gso_vec4 corners[4];
    for (int index = 0; index < 4; index++) {
        const gso_vec3 offset = {x + (index & 1 ? 0.9f : 0), index & 2 ? 1.1f : -0.3f, 0.25f};
        const gso_vec3 from_eye =
            gso_vec3_add(gso_vec3_subtract(self->set->origin, camera.eye), offset);
        const gso_vec3 seen = gso_mat4_transform_direction(camera.view, from_eye);
        corners[index] =
            gso_mat4_transform(camera.projection, (gso_vec4){seen.x, seen.y, seen.z, 1});
    }
    const gso_pass_desc pass = {render->target, render->area, .colors[0].load = GSO_LOAD_KEEP,
                                .depth.load = GSO_LOAD_KEEP};
    result = result ? result : gso_pass_begin(ctx, &pass);
    if (result != GSO_OK) {
        return result;
    }
    const gso_binding binding = gso_bind_values("corners", GSO_VALUE_VEC4, corners, 4);
    result = gso_draw(
        ctx, &(gso_draw_desc){self->slab, .count = 4, .bindings = &binding, .binding_count = 1});
    const gso_result ended = gso_pass_end(ctx);
    return result ? result : ended;
}
