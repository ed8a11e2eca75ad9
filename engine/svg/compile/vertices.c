/* The vertices of a path and its directions there: SVG 2, section 9.5. */
#include "base/memory.h"
#include "svg/compile/compiler.h"

static bool is_zero(gso_vec2 vector)
{
    return vector.x == 0.0f && vector.y == 0.0f;
}

static gso_vec2 normalize(gso_vec2 vector)
{
    const float length = hypotf(vector.x, vector.y);
    return length > 0.0f ? (gso_vec2){vector.x / length, vector.y / length} : vector;
}

/* The direction in which a command leaves `start`, or arrives at its end. */
static gso_vec2 direction_of(gso_vec2 start, const gso_path_command *command, bool at_end)
{
    for (int index = 0; command->verb == GSO_PATH_CUBIC && index < 2; index++) {
        const gso_vec2 step = at_end
                                  ? gso_point_subtract(command->end, command->controls[1 - index])
                                  : gso_point_subtract(command->controls[index], start);
        if (!is_zero(step)) {
            return normalize(step);
        }
    }
    return normalize(gso_point_subtract(command->end, start));
}

static size_t walk(const gso_path_command *commands, size_t command_count, gso_svg_vertex *vertices)
{
    size_t count = 0;
    size_t first = 0;
    for (size_t index = 0; index < command_count; index++) {
        const gso_path_command *command = &commands[index];
        if (command->verb == GSO_PATH_MOVE || count == 0) {
            first = count;
            vertices[count++] = (gso_svg_vertex){command->end};
            continue;
        }
        gso_svg_vertex *from = &vertices[count - 1];
        const gso_vec2 in = direction_of(from->position, command, true);
        if (command->continues_arc) {
            *from = (gso_svg_vertex){command->end, in};
            continue;
        }
        /* A segment of no length goes on as the one before it. */
        from->out = is_zero(in) ? from->in : direction_of(from->position, command, false);
        gso_svg_vertex *added = &vertices[count++];
        *added = (gso_svg_vertex){command->end, is_zero(in) ? from->in : in};
        if (command->verb == GSO_PATH_CLOSE) {
            added->out = vertices[first].out;
            vertices[first].in = added->in;
        }
    }
    return count;
}

gso_svg_vertex *gso_svg_find_vertices(const gso_svg_scope *scope, gso_path path, size_t *count)
{
    gso_svg_loader *loader = scope->loader;
    gso_svg_compiler *compiler = scope->compiler;
    size_t command_count = 0;
    *count = 0;
    gso_path_get_commands(loader->ctx, path, NULL, 0, &command_count);
    if (!gso_svg_spend(loader, 8 * command_count) ||
        !GSO_SVG_RESERVE(loader, compiler->commands, compiler->command_capacity, command_count)) {
        return NULL;
    }
    gso_path_get_commands(loader->ctx, path, compiler->commands, command_count, &command_count);
    gso_svg_vertex *vertices =
        gso_allocate(gso_context_allocator(loader->ctx), command_count, sizeof *vertices);
    if (gso_svg_check_memory(loader, vertices != NULL)) {
        *count = walk(compiler->commands, command_count, vertices);
    }
    return vertices;
}

static gso_extent around(gso_vec2 point, float reach)
{
    return gso_extent_grow((gso_extent){point.x, point.y, point.x, point.y}, reach, reach);
}

/* The tip of a miter, or the vertex itself where there is none. */
static gso_vec2 miter_tip(const gso_svg_vertex *vertex, float half_width, float limit)
{
    const float squared_sine = 0.5f * (1.0f + gso_point_dot(vertex->in, vertex->out));
    if (is_zero(vertex->in) || is_zero(vertex->out) || squared_sine * limit * limit < 0.99f) {
        return vertex->position;
    }
    const gso_vec2 outward = normalize(gso_point_subtract(vertex->in, vertex->out));
    const float reach = half_width / sqrtf(squared_sine);
    return (gso_vec2){vertex->position.x + outward.x * reach,
                      vertex->position.y + outward.y * reach};
}

/* Miters are found one by one. Allowing for the longest would take most icons past their viewBox,
 * and so cost each a clip. */
gso_extent gso_svg_stroke_bounds(const gso_svg_scope *scope, gso_path path, gso_extent bounds,
                                 const gso_stroke *stroke)
{
    const float half_width = 0.5f * stroke->width.value;
    const bool is_square = stroke->cap == GSO_CAP_SQUARE;
    const float reach = is_square && stroke->dash_count > 0 ? half_width * sqrtf(2.0f) : half_width;
    bounds = gso_extent_grow(bounds, reach, reach);
    size_t count = 0;
    gso_svg_vertex *vertices = is_square || stroke->join == GSO_JOIN_MITER
                                   ? gso_svg_find_vertices(scope, path, &count)
                                   : NULL;
    for (size_t index = 0; index < count; index++) {
        const gso_svg_vertex *vertex = &vertices[index];
        if (stroke->join == GSO_JOIN_MITER) {
            bounds = gso_extent_union(
                bounds, around(miter_tip(vertex, half_width, stroke->miter_limit), 0.0f));
        }
        if (is_square && (is_zero(vertex->in) || is_zero(vertex->out))) {
            const float slant =
                fabsf(vertex->in.x + vertex->out.x) + fabsf(vertex->in.y + vertex->out.y);
            bounds = gso_extent_union(bounds, around(vertex->position, half_width * slant));
        }
    }
    gso_deallocate(gso_context_allocator(scope->loader->ctx), vertices);
    return bounds;
}
