/* Pipelines: a program with its vertex layout and fixed-function state. Cheap to create. */
#ifndef GESSO_PIPELINE_H
#define GESSO_PIPELINE_H

#include <gesso/program.h>
#include <gesso/sampler.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_VERTEX_ATTRIBUTES 16
#define GSO_MAX_VERTEX_BUFFERS 16

typedef struct gso_pipeline {
    uint64_t id;
} gso_pipeline;

/* How one component is stored. Plain integers reach an `int` or `uint` input unchanged, and a
 * `float` input converted. */
typedef enum gso_vertex_type {
    GSO_VERTEX_FLOAT = 0,
    GSO_VERTEX_HALF = 1,
    GSO_VERTEX_UNORM8 = 2,
    GSO_VERTEX_SNORM8 = 3,
    GSO_VERTEX_UNORM16 = 4,
    GSO_VERTEX_SNORM16 = 5,
    GSO_VERTEX_UINT8 = 6,
    GSO_VERTEX_INT8 = 7,
    GSO_VERTEX_UINT16 = 8,
    GSO_VERTEX_INT16 = 9,
    GSO_VERTEX_UINT32 = 10,
    GSO_VERTEX_INT32 = 11
} gso_vertex_type;

typedef struct gso_vertex_attribute {
    const char *name; /* a scalar or vector input of the vertex shader; NULL ends the list */
    gso_vertex_type type;
    int components; /* 1 to 4 */
    int buffer;     /* an index into `layouts` here, and into `vertex_buffers` of a draw */
    size_t offset;  /* within a vertex; a multiple of the component's size */
} gso_vertex_attribute;

typedef struct gso_vertex_layout {
    size_t stride; /* at most 255. Default: where the buffer's last attribute ends */
    bool per_instance;
} gso_vertex_layout;

/* In strips and fans, the largest value of the index type starts a new one, on every profile. */
typedef enum gso_primitive {
    GSO_PRIMITIVE_TRIANGLES = 0,
    GSO_PRIMITIVE_TRIANGLE_STRIP = 1,
    GSO_PRIMITIVE_TRIANGLE_FAN = 2,
    GSO_PRIMITIVE_LINES = 3,
    GSO_PRIMITIVE_LINE_STRIP = 4,
    GSO_PRIMITIVE_LINE_LOOP = 5,
    GSO_PRIMITIVE_POINTS = 6 /* the vertex shader sets gl_PointSize */
} gso_primitive;

typedef enum gso_cull {
    GSO_CULL_NONE = 0,
    GSO_CULL_BACK = 1,
    GSO_CULL_FRONT = 2
} gso_cull;

typedef enum gso_blend_factor {
    GSO_FACTOR_ZERO = 0,
    GSO_FACTOR_ONE = 1,
    GSO_FACTOR_SOURCE_COLOR = 2,
    GSO_FACTOR_ONE_MINUS_SOURCE_COLOR = 3,
    GSO_FACTOR_SOURCE_ALPHA = 4,
    GSO_FACTOR_ONE_MINUS_SOURCE_ALPHA = 5,
    GSO_FACTOR_DESTINATION_COLOR = 6,
    GSO_FACTOR_ONE_MINUS_DESTINATION_COLOR = 7,
    GSO_FACTOR_DESTINATION_ALPHA = 8,
    GSO_FACTOR_ONE_MINUS_DESTINATION_ALPHA = 9
} gso_blend_factor;

typedef enum gso_blend_equation {
    GSO_EQUATION_ADD = 0,
    GSO_EQUATION_SUBTRACT = 1,
    GSO_EQUATION_REVERSE_SUBTRACT = 2,
    GSO_EQUATION_MIN = 3,
    GSO_EQUATION_MAX = 4
} gso_blend_equation;

typedef struct gso_blend_state {
    bool enabled;
    gso_blend_factor source_color;
    gso_blend_factor destination_color;
    gso_blend_equation color_equation;
    gso_blend_factor source_alpha;
    gso_blend_factor destination_alpha;
    gso_blend_equation alpha_equation;
} gso_blend_state;

/* Source-over for a shader that outputs premultiplied colour. */
GSO_API gso_blend_state gso_blend_state_premultiplied(void);

/* Adds the shader's output to the target. */
GSO_API gso_blend_state gso_blend_state_additive(void);

typedef enum gso_stencil_operation {
    GSO_STENCIL_KEEP = 0,
    GSO_STENCIL_ZERO = 1,
    GSO_STENCIL_REPLACE = 2,
    GSO_STENCIL_INCREMENT = 3, /* these two wrap */
    GSO_STENCIL_DECREMENT = 4,
    GSO_STENCIL_INVERT = 5
} gso_stencil_operation;

/* Applies to both faces. The reference value is part of a draw. */
typedef struct gso_stencil_state {
    gso_comparison compare;
    gso_stencil_operation on_fail;
    gso_stencil_operation on_depth_fail;
    gso_stencil_operation on_pass;
} gso_stencil_state;

typedef enum gso_color_channel {
    GSO_COLOR_RED = 1 << 0,
    GSO_COLOR_GREEN = 1 << 1,
    GSO_COLOR_BLUE = 1 << 2,
    GSO_COLOR_ALPHA = 1 << 3,
    GSO_COLOR_ALL = 15
} gso_color_channel;

typedef struct gso_pipeline_desc {
    gso_program program;
    /* Every input of the vertex shader needs an entry. Entries it does not use are ignored. */
    gso_vertex_attribute attributes[GSO_MAX_VERTEX_ATTRIBUTES];
    gso_vertex_layout layouts[GSO_MAX_VERTEX_BUFFERS];
    gso_primitive primitive;
    gso_cull cull;
    bool front_is_clockwise;   /* as seen in the picture */
    gso_comparison depth_test; /* smaller is nearer. With the test off, depth is not written */
    bool depth_read_only;
    bool depth_clamp;       /* keeps what lies past near and far; needs the capability */
    float depth_bias;       /* away from the eye, in the smallest steps of depth */
    float depth_bias_slope; /* the same, times the triangle's depth slope */
    gso_stencil_state stencil;
    gso_blend_state blend;
    unsigned masked_channels; /* gso_color_channel flags that are not written */
    bool alpha_to_coverage;
    const char *label;
    bool internal;
    uint64_t reserved[16];
} gso_pipeline_desc;

/* The pipeline keeps its program alive, and follows it through reloads. */
GSO_API gso_pipeline gso_pipeline_create(gso_context *ctx, const gso_pipeline_desc *desc);
GSO_API gso_result gso_pipeline_destroy(gso_context *ctx, gso_pipeline pipeline);

GSO_END_DECLARATIONS

#endif
