/* Which of the wedges at each corner of a simplified triangle it takes its attributes from. */
#include "scene/simplify/simplifier.h"

typedef struct face {
    const gso_mesh_data *mesh;
    gso_wedge *wedges;
    const uint32_t *indices;
    vec3s normal;
} face;

static float agreement(const face *triangle, uint32_t wedge)
{
    return glms_vec3_dot(gso_vertex_normal(triangle->mesh, wedge), triangle->normal);
}

/* The ring of a corner starts at its point. This is the next in it, or UINT32_MAX. */
static uint32_t next_wedge(const face *triangle, uint32_t wedge)
{
    const uint32_t next = triangle->wedges[wedge].next;
    return next == triangle->wedges[wedge].point ? UINT32_MAX : next;
}

static uint32_t first_wedge(const face *triangle, int corner)
{
    return triangle->wedges[triangle->indices[corner]].point;
}

/* Of a corner's kin, the one whose normal is nearest to the face's. */
static uint32_t best_of_kin(const face *triangle, int corner)
{
    uint32_t best = triangle->indices[corner];
    float best_score = agreement(triangle, best);
    for (uint32_t wedge = first_wedge(triangle, corner); wedge != UINT32_MAX;
         wedge = next_wedge(triangle, wedge)) {
        if (triangle->wedges[wedge].kin == triangle->indices[corner] &&
            agreement(triangle, wedge) > best_score) {
            best = wedge;
            best_score = agreement(triangle, wedge);
        }
    }
    return best;
}

/* Each corner sets or clears its bit in the votes of the charts that it is on. */
static void vote(const face *triangle, bool is_casting)
{
    for (int corner = 0; corner < 3; corner++) {
        for (uint32_t wedge = first_wedge(triangle, corner); wedge != UINT32_MAX;
             wedge = next_wedge(triangle, wedge)) {
            uint32_t *votes = &triangle->wedges[triangle->wedges[wedge].chart].votes;
            *votes = is_casting ? *votes | 1U << corner : 0;
        }
    }
}

/* A wedge on the chart that most corners are on, which faces as the triangle does. One that is
 * alone at its point is the surest, since a chart may meet itself at a seam. */
static uint32_t find_anchor(const face *triangle)
{
    uint32_t best = triangle->indices[0];
    float best_score = -INFINITY;
    vote(triangle, true);
    for (int corner = 0; corner < 3; corner++) {
        for (uint32_t wedge = first_wedge(triangle, corner); wedge != UINT32_MAX;
             wedge = next_wedge(triangle, wedge)) {
            const uint32_t votes = triangle->wedges[triangle->wedges[wedge].chart].votes;
            const uint32_t corners = (votes & 1) + (votes >> 1 & 1) + (votes >> 2);
            const float score = (float)corners + agreement(triangle, wedge) +
                                (triangle->wedges[wedge].next == wedge ? 0.5f : 0.0f);
            if (score > best_score) {
                best = wedge;
                best_score = score;
            }
        }
    }
    vote(triangle, false);
    return best;
}

static float uv_distance(const gso_mesh_data *mesh, uint32_t first, uint32_t second)
{
    const gso_vec2 *one = gso_vertex_value(mesh, GSO_ATTRIBUTE_UV0, first);
    const gso_vec2 *other = gso_vertex_value(mesh, GSO_ATTRIBUTE_UV0, second);
    return one && other ? fminf(gso_vec2_distance(*one, *other), 1.0f) : 0.0f;
}

/* A corner that is not on the anchor's chart borrows the anchor's look: mixing UVs from two charts
 * would smear all that lies between them across the triangle. */
static gso_corner corner_near(const face *triangle, int corner, uint32_t anchor)
{
    const uint32_t chart = triangle->wedges[anchor].chart;
    uint32_t best = triangle->indices[corner];
    float best_score = -INFINITY;
    for (uint32_t wedge = first_wedge(triangle, corner); wedge != UINT32_MAX;
         wedge = next_wedge(triangle, wedge)) {
        const bool on_chart = triangle->wedges[wedge].chart == chart;
        const float score =
            agreement(triangle, wedge) +
            (on_chart ? 16.0f - 8.0f * uv_distance(triangle->mesh, wedge, anchor) : 0.0f);
        if (score > best_score) {
            best = wedge;
            best_score = score;
        }
    }
    return (gso_corner){best, triangle->wedges[best].chart == chart ? best : anchor};
}

/* Whether any corner had to borrow. */
static bool choose_for(const gso_simplifier *simplifier, const face *triangle,
                       gso_corner corners[3])
{
    const uint32_t anchor = simplifier->crosses_seams ? find_anchor(triangle) : 0;
    bool borrowed = false;
    for (int i = 0; i < 3; i++) {
        if (simplifier->crosses_seams) {
            corners[i] = corner_near(triangle, i, anchor);
        } else {
            const uint32_t wedge = best_of_kin(triangle, i);
            corners[i] = (gso_corner){wedge, wedge};
        }
        borrowed |= corners[i].look != corners[i].shape;
        corners[i].look = triangle->wedges[corners[i].look].kin;
        /* The side is the old normal's, in case the mesh's faces run clockwise. */
        const float side = agreement(triangle, corners[i].shape) < -0.9f ? -1.0f : 1.0f;
        corners[i].normal = gso_from_vec3s(
            simplifier->is_faceted ? glms_vec3_scale(triangle->normal, side)
                                   : gso_vertex_normal(triangle->mesh, corners[i].shape));
    }
    return borrowed;
}

float gso_choose_corners(const gso_simplifier *simplifier, gso_corner *corners)
{
    const gso_mesh_data *mesh = simplifier->mesh;
    double area = 0.0;
    double crossing_area = 0.0;
    for (size_t first = 0; first < simplifier->triangles.count; first += 3) {
        const uint32_t *indices = simplifier->triangles.items + first;
        const vec3s origin = gso_mesh_position(mesh, indices[0]);
        const vec3s cross =
            glms_vec3_cross(glms_vec3_sub(gso_mesh_position(mesh, indices[1]), origin),
                            glms_vec3_sub(gso_mesh_position(mesh, indices[2]), origin));
        const face triangle = {mesh, simplifier->wedges, indices, gso_normalize(cross)};
        const bool crosses = choose_for(simplifier, &triangle, corners + first);
        area += glms_vec3_norm(cross);
        crossing_area += crosses ? glms_vec3_norm(cross) : 0.0f;
    }
    return area > 0.0 ? (float)(crossing_area / area) : 0.0f;
}
