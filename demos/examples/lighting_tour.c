/* A courtyard with each feature of light and the camera off and on, saved as FEATURE.png. Name one
 * feature to draw only that. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 420,
    HEIGHT = 264
};

typedef struct tour {
    gso_context *ctx;
    gso_scene scene;
    gso_node sun;
    gso_node lamp;
} tour;

static void add(const tour *yard, gso_mesh_shape shape, gso_material_desc material,
                gso_vec3 position, gso_vec3 size)
{
    const gso_node_desc node = {
        .mesh = gso_mesh_create_shape(yard->ctx, &(gso_mesh_shape_desc){shape, size}),
        .material = gso_material_create(yard->ctx, &material),
        .position = position,
    };
    gso_node_create(yard->ctx, yard->scene, &node);
}

static void build_courtyard(const tour *yard)
{
    const gso_material_desc plaster = {.base_color = {{0.75f, 0.7f, 0.6f, 1}}, .roughness = {0.9f}};
    const gso_material_desc brick = {.base_color = {{0.6f, 0.12f, 0.06f, 1}}, .roughness = {0.9f}};
    const gso_material_desc marble = {
        .base_color = {{0.3f, 0.29f, 0.28f, 1}}, .metallic = 0.3f, .roughness = {0.08f}};
    add(yard, GSO_MESH_BOX, marble, (gso_vec3){0, -0.15f, 0}, (gso_vec3){12.6f, 0.3f, 10.6f});
    add(yard, GSO_MESH_BOX, plaster, (gso_vec3){0, 1.7f, -5.15f}, (gso_vec3){12, 3.4f, 0.3f});
    add(yard, GSO_MESH_BOX, plaster, (gso_vec3){0, 3.55f, -3}, (gso_vec3){12.6f, 0.3f, 4.6f});
    add(yard, GSO_MESH_BOX, brick, (gso_vec3){-6.15f, 1.7f, 0}, (gso_vec3){0.3f, 3.4f, 10.6f});
    add(yard, GSO_MESH_BOX, plaster, (gso_vec3){6.15f, 1.7f, 0}, (gso_vec3){0.3f, 3.4f, 10.6f});
    for (int i = 0; i < 5; i++) {
        const float x = 2.4f * (float)(i - 2);
        add(yard, GSO_MESH_CYLINDER, plaster, (gso_vec3){x, 1.7f, -1.1f}, (gso_vec3){0.45f, 3.4f});
        add(yard, GSO_MESH_BOX, plaster, (gso_vec3){x, 0.1f, -1.1f}, (gso_vec3){0.7f, 0.2f});
        add(yard, GSO_MESH_BOX, plaster, (gso_vec3){x + 1.2f, 0.25f, -4.6f},
            (gso_vec3){1.5f, 0.5f, 0.8f});
    }
}

static void add_exhibits(const tour *yard)
{
    const gso_material_desc gold = {
        .base_color = {{1, 0.75f, 0.35f, 1}}, .metallic = 1, .roughness = {0.15f}};
    const gso_material_desc enamel = {.base_color = {{0.03f, 0.15f, 0.6f, 1}}, .roughness = {0.2f}};
    const gso_material_desc neon = {.emissive = {1, 9, 12}};
    const gso_material_desc lattice = {
        .transparency = GSO_TRANSPARENCY_MASK,
        .base_color = {{0.02f, 0.1f, 0.03f, 1}},
        .surface.code = "void gso_surface(inout gso_surface_data surface) {\n"
                        "    vec2 cell = mat2(4, 3, -3, 4) * surface.position.xy;\n"
                        "    surface.base_color.a = 1.2 * length(fract(cell) - 0.5);\n"
                        "}\n"};
    const gso_material_desc hammered = {
        .metallic = 1,
        .roughness = {0.12f},
        .surface.code = "void gso_surface(inout gso_surface_data surface) {\n"
                        "    surface.normal += 0.2 * sin(90.0 * surface.position.zxy);\n"
                        "}\n"};
    add(yard, GSO_MESH_SPHERE, gold, (gso_vec3){-1.5f, 0.6f, 0.5f}, (gso_vec3){1.2f});
    add(yard, GSO_MESH_TORUS, enamel, (gso_vec3){-0.1f, 0.15f, 1.5f}, (gso_vec3){1.2f, 0.3f});
    add(yard, GSO_MESH_SPHERE, hammered, (gso_vec3){1.5f, 0.35f, 0.8f}, (gso_vec3){0.7f});
    add(yard, GSO_MESH_BOX, neon, (gso_vec3){-2.6f, 1.9f, -4.95f}, (gso_vec3){1.6f, 0.5f, 0.1f});
    add(yard, GSO_MESH_BOX, lattice, (gso_vec3){1.2f, 0.6f, -1.1f}, (gso_vec3){1.9f, 1.2f, 0.01f});
}

static void bounce_light(const tour *yard, gso_render_desc *render)
{
    gso_context *ctx = yard->ctx;
    const gso_scene scene = yard->scene;
    render->bounce_light = gso_bounce_light_create(ctx, NULL);
    gso_bounce_light_bake(ctx, scene, render, 0, NULL);
}

static void reflection_probe(const tour *yard, gso_render_desc *render)
{
    gso_context *ctx = yard->ctx;
    const gso_scene scene = yard->scene;
    static gso_reflection_probe probe;
    static gso_reflections reflections;
    const gso_capture_desc middle = {.position = {0, 1.5f, 0}};
    probe = (gso_reflection_probe){
        .environment = gso_environment_capture(ctx, scene, render, &middle),
        .position = middle.position,
        .box = {{-6, 0, -5}, {6, 3.4f, 5}},
    };
    reflections = (gso_reflections){.probes = &probe, .probe_count = 1};
    render->reflections = &reflections;
}

static void set_shadows(const tour *yard, gso_node node, float size)
{
    gso_node_info info = {0};
    gso_node_get_info(yard->ctx, node, &info);
    info.light.shadows = true;
    info.light.size = size;
    gso_node_set_light(yard->ctx, node, &info.light);
}

static void lamp_shadows(const tour *yard, gso_render_desc *render)
{
    (void)render;
    set_shadows(yard, yard->lamp, 0);
}

static void soft_shadows(const tour *yard, gso_render_desc *render)
{
    (void)render;
    set_shadows(yard, yard->sun, 0.15f);
}

static void warm_lut(const tour *yard, gso_render_desc *render)
{
    static const gso_vec3 ends[] = {{0.08f, 0.02f, 0.06f}, {1, 0.9f, 0.68f}};
    static gso_camera_effects effects;
    effects.lut = gso_lut_create(yard->ctx, &(gso_lut_desc){.entries = ends, .size = 2});
    render->effects = &effects;
}

typedef struct stop {
    const char *name;
    gso_render_desc on;                                           /* its features, */
    void (*switch_on)(const tour *yard, gso_render_desc *render); /* and any that take a call */
    bool by_night;
    bool without_bounce; /* in both pictures */
    bool close_up;       /* a third of the pixels each way, and one sample unless `on` has more */
    gso_vec3 look_at;    /* of a close-up */
} stop;

static void draw_half(const tour *yard, const stop *place, gso_render_desc render, gso_target sheet,
                      int half)
{
    gso_context *ctx = yard->ctx;
    const int zoom = place->close_up ? 3 : 1;
    render.target = gso_target_create(ctx, &(gso_target_desc){WIDTH / zoom, HEIGHT / zoom});
    render.history = gso_history_create(ctx, NULL);
    const int frames = render.antialiasing && render.antialiasing->temporal ? 24 : 1;
    for (int frame = 0; frame < frames; frame++) {
        gso_scene_render(ctx, yard->scene, &render);
    }
    gso_canvas_begin(ctx, &(gso_canvas_desc){sheet});
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_NEAREST);
    gso_canvas_sprite(ctx,
                      &(gso_sprite){gso_target_texture(ctx, render.target),
                                    .position.x = (float)(half * WIDTH), .size = {WIDTH, HEIGHT}});
    gso_canvas_end(ctx);
}

static void visit(tour *yard, const stop *place, gso_render_desc render)
{
    gso_context *ctx = yard->ctx;
    const gso_scope scope = gso_scope_create(ctx, NULL);
    gso_scope_use(ctx, scope);
    const gso_light lamp = {GSO_LIGHT_POINT, .color = {{1, 0.65f, 0.35f, 1}}, .intensity = {25}};
    gso_node_set_light(ctx, yard->lamp, place->by_night ? &lamp : &(gso_light){0});
    gso_node_set_hidden(ctx, yard->sun, place->by_night);
    set_shadows(yard, yard->sun, 0);
    render.environment_intensity.value = place->by_night ? 0.03f : 1;
    render.bounce_light.id *= !place->by_night && !place->without_bounce;
    render.samples = place->close_up ? place->on.samples : 4;
    if (place->close_up) {
        render.camera.look_at = place->look_at;
        render.camera.fov /= 3;
    }
    const gso_target sheet = gso_target_create(ctx, &(gso_target_desc){2 * WIDTH, HEIGHT});
    draw_half(yard, place, render, sheet, 0);
    render.fog = place->on.fog;
    render.ambient_occlusion = place->on.ambient_occlusion;
    render.reflections = place->on.reflections;
    render.antialiasing = place->on.antialiasing;
    render.effects = place->on.effects;
    render.tone_map = place->on.tone_map;
    if (place->switch_on) {
        place->switch_on(yard, &render);
    }
    draw_half(yard, place, render, sheet, 1);
    char path[64];
    snprintf(path, sizeof path, "%s.png", place->name);
    if (gso_target_save(ctx, sheet, path) == GSO_OK) {
        puts(path);
    }
    gso_scope_destroy(ctx, scope);
}

static void visit_all(tour *yard, gso_render_desc render, const char *only)
{
    const gso_fog mist = {.density = 0.25f, .height_falloff = 1, .sky_color = true};
    const gso_reflections floor = {.mirror = &(gso_planar_mirror){0}};
    const gso_vec3 fence = {0.9f, 0.9f, -1.1f};
    const stop stops[] = {
        {"lamp_shadows", .switch_on = lamp_shadows, .by_night = true},
        {"soft_shadows", .switch_on = soft_shadows},
        {"bounce_light", .switch_on = bounce_light, .without_bounce = true},
        {"occlusion", .on.ambient_occlusion = &(gso_ambient_occlusion){0}, .without_bounce = true},
        {"probe", .switch_on = reflection_probe},
        {"mirror", .on.reflections = &floor},
        {"screen_reflections", .on.reflections = &(gso_reflections){0}},
        {"fog", .on.fog = &mist},
        {"taa", .on.antialiasing = &(gso_antialiasing){.temporal = true}, .close_up = true, fence},
        {"fxaa", .on.antialiasing = &(gso_antialiasing){.fxaa = true}, .close_up = true, fence},
        {"coverage",
         {.samples = 4, .antialiasing = &(gso_antialiasing){.alpha_to_coverage = true}},
         .close_up = true,
         fence},
        {"specular",
         {.samples = 4, .antialiasing = &(gso_antialiasing){.specular = true}},
         .close_up = true,
         {1.5f, 0.35f, 0.8f}},
        {"bloom", .on.effects = &(gso_camera_effects){.bloom = &(gso_bloom){{0.15f}}},
         .by_night = true},
        {"depth_of_field",
         .on.effects =
             &(gso_camera_effects){.depth_of_field = &(gso_depth_of_field){3.6f, {0.06f}}}},
        {"exposure", .on.effects = &(gso_camera_effects){.auto_exposure = &(gso_auto_exposure){0}},
         .by_night = true},
        {"agx", .on.tone_map = GSO_TONE_MAP_AGX, .by_night = true},
        {"lut", .switch_on = warm_lut},
    };
    bool found = false;
    for (int i = 0; i < GSO_COUNT(stops); i++) {
        if (!only || strcmp(only, stops[i].name) == 0) {
            visit(yard, &stops[i], render);
            found = true;
        }
    }
    if (!found) {
        gso_context_fail(yard->ctx, GSO_ERROR_INVALID_ARGUMENT, "no feature is called %s", only);
    }
}

int main(int argc, char **argv)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    tour yard = {ctx, gso_scene_create(ctx, NULL)};
    build_courtyard(&yard);
    add_exhibits(&yard);
    const gso_atmosphere air = {.sun_direction = {-0.75f, -0.6f, -0.35f}};
    yard.sun =
        gso_node_create(ctx, yard.scene, &(gso_node_desc){.light = gso_atmosphere_sun(ctx, &air)});
    yard.lamp = gso_node_create(ctx, yard.scene, &(gso_node_desc){.position = {0.6f, 1.5f, -3}});
    gso_render_desc render = {
        .camera = {.eye = {1.5f, 1.4f, 4.8f}, .look_at = {-0.5f, 0.9f, -1}, .fov = 0.9f},
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.atmosphere = &air}),
        .background = GSO_BACKGROUND_ENVIRONMENT,
    };
    bounce_light(&yard, &render);
    visit_all(&yard, render, argc > 1 ? argv[1] : NULL);

    /* Successful calls leave the last error alone, so one check covers them all. */
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    if (failed) {
        fprintf(stderr, "%s\n", gso_last_error(ctx)->message);
    }
    gso_context_destroy(ctx);
    return failed;
}
