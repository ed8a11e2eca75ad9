/* The core alone: a buffer, a program, a pipeline and a pass, in a window. */
#include <gesso/gesso.h>
#include <gesso/window.h>

#include <stdio.h>

static const char vertex_code[] =
    "uniform float angle;\n"
    "in vec2 corner;\n"
    "out vec3 shade;\n"
    "void main() {\n"
    "    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));\n"
    "    shade = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));\n"
    "    gl_Position = gso_clip_position(vec4(turn * corner, 0.0, 1.0));\n"
    "}\n";

static const char fragment_code[] = "in vec3 shade;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = vec4(shade, 1.0); }\n";

int main(void)
{
    gso_error error;
    const gso_window_desc desc = {"Triangle", 600, 600, .context.logger = gso_logger_stderr()};
    gso_window *window = gso_window_create(&desc, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    gso_context *ctx = gso_window_context(window);

    const gso_vec2 corners[] = {{0.0f, 0.8f}, {-0.7f, -0.4f}, {0.7f, -0.4f}};
    const gso_buffer vertices =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof corners, .data = corners});
    const gso_program_desc program = {.vertex = {vertex_code}, .fragment = {fragment_code}};
    const gso_pipeline_desc state = {
        .program = gso_program_create(ctx, &program),
        .attributes = {{"corner", GSO_VERTEX_FLOAT, 2}},
    };
    const gso_pipeline pipeline = gso_pipeline_create(ctx, &state);

    while (gso_window_next_frame(window) && !gso_window_key_pressed(window, GSO_KEY_ESCAPE)) {
        const gso_binding angle =
            gso_bind_float("angle", (float)gso_window_get_frame(window)->time);
        const gso_draw_desc draw = {
            .pipeline = pipeline,
            .vertex_buffers = {{vertices}},
            .count = 3,
            .bindings = &angle,
            .binding_count = 1,
        };
        gso_pass_begin(ctx, &(gso_pass_desc){.target = gso_window_target(window)});
        gso_draw(ctx, &draw);
        gso_pass_end(ctx);
        gso_window_present(window);
    }
    gso_window_destroy(window);
    return 0;
}
