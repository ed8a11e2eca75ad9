/* A million particles, moved by a kernel and drawn from the same buffer: nothing comes back to the
 * CPU. They follow the mouse while a button is down.
 *
 *     particles                 in a window
 *     particles OUT.png [STEPS] without a display */
#include <gesso/gesso.h>
#include <gesso/headless.h>
#include <gesso/window.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    PARTICLE_COUNT = 1000000
};

/* A particle is a position and a velocity. All zeroes means one that is yet to be born. */
static const char step_code[] =
    "uniform vec2 attractor;\n"
    "vec4 gso_element(uint index) {\n"
    "    vec4 particle = previous(index);\n"
    "    if (particle == vec4(0.0)) {\n"
    "        float angle = float(index * 2654435769u) * (6.2831853 / 4294967296.0);\n"
    "        float radius = 0.05 + 0.85 * float(index) / float(gso_size.x);\n"
    "        vec2 outward = vec2(cos(angle), sin(angle));\n"
    "        float speed = radius * sqrt(0.5 / (radius * radius + 0.02));\n"
    "        return vec4(outward * radius * vec2(1.3, 0.9), vec2(-outward.y, outward.x) * speed);\n"
    "    }\n"
    "    vec2 toward = attractor - particle.xy;\n"
    "    vec2 velocity = particle.zw + 0.5 * toward / (dot(toward, toward) + 0.02) / 60.0;\n"
    "    return vec4(particle.xy + velocity / 60.0, velocity);\n"
    "}\n";

static const gso_program_desc point_shaders = {
    .vertex.code =
        "in vec4 particle;\n"
        "uniform float aspect;\n"
        "out vec3 glow;\n"
        "void main() {\n"
        "    float heat = smoothstep(0.45, 1.0, length(particle.zw));\n"
        "    glow = mix(vec3(0.01, 0.025, 0.07), vec3(0.08, 0.035, 0.01), heat);\n"
        "    gl_PointSize = 1.0;\n"
        "    gl_Position = gso_clip_position(vec4(particle.x / aspect, particle.y, 0, 1));\n"
        "}\n",
    .fragment.code = "in vec3 glow;\n"
                     "out vec4 color;\n"
                     "void main() { color = vec4(glow, 0.0); }\n",
};

typedef struct swarm {
    gso_context *ctx;
    gso_kernel step;
    gso_pipeline points;
    gso_buffer current;
    gso_buffer spare;
} swarm;

static swarm create_swarm(gso_context *ctx)
{
    const gso_buffer_desc particles = {.usage = GSO_BUFFER_STORAGE | GSO_BUFFER_VERTEX,
                                       .size = PARTICLE_COUNT * sizeof(gso_vec4)};
    const gso_kernel_desc step = {.kind = GSO_KERNEL_ELEMENTS,
                                  .source.code = step_code,
                                  .inputs = {{"previous", GSO_VALUE_VEC4}},
                                  .element = GSO_VALUE_VEC4};
    const gso_pipeline_desc points = {.program = gso_program_create(ctx, &point_shaders),
                                      .attributes = {{"particle", GSO_VERTEX_FLOAT, 4}},
                                      .primitive = GSO_PRIMITIVE_POINTS,
                                      .blend = gso_blend_state_additive()};
    return (swarm){ctx, gso_kernel_create(ctx, &step), gso_pipeline_create(ctx, &points),
                   gso_buffer_create(ctx, &particles), gso_buffer_create(ctx, &particles)};
}

/* A map kernel cannot read its own output, so two buffers take turns. */
static bool move(swarm *self, gso_vec2 attractor)
{
    const gso_binding bindings[] = {gso_bind_buffer("previous", self->current, GSO_ACCESS_READ),
                                    gso_bind_vec2("attractor", attractor.x, attractor.y)};
    const gso_run_desc run = {.buffer = {self->spare}, .bindings = bindings, .binding_count = 2};
    self->spare = self->current;
    self->current = run.buffer.buffer;
    return gso_kernel_run(self->ctx, self->step, &run) == GSO_OK;
}

static bool draw(const swarm *self, gso_target target, float aspect)
{
    const gso_binding binding = gso_bind_float("aspect", aspect);
    const gso_pass_desc pass = {.target = target, .colors[0].clear = {0.0f, 0.0f, 0.02f, 1.0f}};
    const gso_draw_desc points = {.pipeline = self->points,
                                  .vertex_buffers = {{self->current}},
                                  .count = PARTICLE_COUNT,
                                  .bindings = &binding,
                                  .binding_count = 1};
    return gso_pass_begin(self->ctx, &pass) == GSO_OK && gso_draw(self->ctx, &points) == GSO_OK &&
           gso_pass_end(self->ctx) == GSO_OK;
}

static bool play(gso_window *window)
{
    swarm particles = create_swarm(gso_window_context(window));
    bool ok = true;
    while (ok && gso_window_next_frame(window)) {
        const gso_window_frame *frame = gso_window_get_frame(window);
        const float aspect = (float)frame->width / (float)frame->height;
        gso_vec2 attractor = {0.0f, 0.0f};
        if (gso_window_key_down(window, GSO_MOUSE_LEFT)) {
            attractor.x = 2.0f * frame->mouse.x / (float)frame->height - aspect;
            attractor.y = 1.0f - 2.0f * frame->mouse.y / (float)frame->height;
        }
        ok = move(&particles, attractor) && draw(&particles, gso_window_target(window), aspect) &&
             gso_window_present(window) == GSO_OK;
    }
    return ok;
}

static bool save(gso_context *ctx, const char *path, long steps)
{
    swarm particles = create_swarm(ctx);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){960, 540});
    bool ok = true;
    for (long step = 0; ok && step < steps; step++) {
        ok = move(&particles, (gso_vec2){0.0f, 0.0f});
    }
    return ok && draw(&particles, target, 960.0f / 540.0f) &&
           gso_target_save(ctx, target, path) == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_error error;
    const gso_context_desc options = {.logger = gso_logger_stderr()};
    gso_window *window = NULL;
    gso_context *ctx = NULL;
    if (argc > 1) {
        ctx = gso_headless_create(&(gso_headless_desc){.context = options}, &error);
    } else {
        window = gso_window_create(&(gso_window_desc){"Particles", .context = options}, &error);
        ctx = window ? gso_window_context(window) : NULL;
    }
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 240;
    const bool ok = window ? play(window) : save(ctx, argv[1], steps);
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
