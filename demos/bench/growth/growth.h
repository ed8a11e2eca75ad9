/* Features to time at their usual size and at ten times that. Each size has a context of its own,
 * so that neither warms the other's caches. A failure is found by the context's last error. */
#ifndef GESSO_BENCH_GROWTH_H
#define GESSO_BENCH_GROWTH_H

#include <gesso/gesso.h>

typedef struct growth_world {
    gso_context *ctx;
    int count; /* the size */
    int turn;  /* frames so far */
    gso_scene scene;
    gso_render_desc render;
    gso_mesh box;
    gso_font font;
    gso_node root;
    gso_node *nodes;   /* `count` of them */
    uint64_t *handles; /* `count` ids, of any type */
    void *memory;      /* the feature's own, from growth_allocate() */
    size_t length;     /* of the text that growth_print() has put there */
} growth_world;

typedef enum growth_picture {
    GROWTH_NO_PICTURE = 0,
    GROWTH_SCENE = 1, /* it is advanced before the feature's frame, and rendered after it */
    GROWTH_CANVAS = 2 /* it is open during the feature's frame */
} growth_picture;

/* Any function may be NULL. */
typedef struct growth_feature {
    const char *name;
    int usual_count;
    growth_picture picture;
    void (*set_up)(growth_world *world);
    void (*add)(growth_world *world, int index);  /* for each of `count`, after that */
    void (*step)(growth_world *world, int index); /* for each of `count`, in every frame */
    void (*frame)(growth_world *world);           /* after those */
} growth_feature;

/* Each list ends in a feature with no name. */
extern const growth_feature growth_scene_features[];
extern const growth_feature growth_animation_features[];
extern const growth_feature growth_canvas_features[];
extern const growth_feature growth_file_features[];

/* The first takes the context, and sets up and adds. */
void growth_build(const growth_feature *feature, gso_context *ctx, int count, growth_world *world);
void growth_frame(const growth_feature *feature, growth_world *world);
void growth_free(growth_world *world);

/* These two exit if memory runs out. The first gives zeroed memory, and the second adds text. */
void *growth_allocate(growth_world *world, size_t count, size_t size);
void growth_print(growth_world *world, const char *format, ...) GSO_PRINTF(2, 3);

/* The same number in [0, 1) for the same arguments. */
float growth_random(int index, int axis);

/* A place on a square of ground that grows with the count, all of which the camera sees. */
gso_vec3 growth_place(const growth_world *world, int index);

/* Makes `nodes[index]` at its place, with a mesh or with none. */
gso_node growth_add_node(growth_world *world, int index, gso_mesh mesh);

/* A texture of one colour, which differs with `index`. */
gso_texture growth_texture(growth_world *world, int index);

#endif
