/* What a context can do, after its profile's cap. */
#ifndef GESSO_CAPABILITIES_H
#define GESSO_CAPABILITIES_H

#include <gesso/context.h>
#include <gesso/format.h>

GSO_BEGIN_DECLARATIONS

/* Limits of features that are missing are 0. Later versions add fields at the end. */
typedef struct gso_capabilities {
    gso_profile profile;
    const char *vendor; /* these three are the driver's own strings */
    const char *renderer;
    const char *version;
    const char *glsl_version; /* what shaders are compiled as, such as "300 es" */
    bool software;            /* the CPU does the rendering */

    bool compute;              /* compute shaders, storage buffers and storage images */
    bool subgroups;            /* KHR_shader_subgroup basic, vote, ballot, arithmetic, shuffle */
    bool float64;              /* `double` in shaders */
    bool int64;                /* `int64_t` and `uint64_t` in shaders */
    bool indirect;             /* draws and dispatches with arguments in a buffer */
    bool persistent_mapping;   /* streams are written in place */
    bool shared_index_buffers; /* an index buffer may have other uses, and be copied to others */
    bool float_targets;        /* drawing to 32-bit floats */
    bool half_float_targets;   /* drawing to 16-bit floats */
    bool float_blending;       /* blending 32-bit floats */
    bool float_filtering;      /* linear filtering of 32-bit floats */
    bool depth_clamp;          /* gso_pipeline_desc.depth_clamp */
    bool timers;               /* gso_timers_enable() */
    bool program_binaries;     /* the program cache on disk */
    bool reset_notification;   /* a GPU reset is detected */
    bool reserved_features[9];
    uint8_t rasterizer;     /* a gso_rasterizer: hardware or compute, for the life of the context */
    bool atomics64;         /* NV_shader_atomic_int64, for a shader that enables it */
    bool bindless_textures; /* gso_texture_bindless_handle() */
    bool rasterizer_forced; /* `rasterizer` was asked for, so it is used even where it is slower */
    bool multi_draw;        /* the commands of a draw go to the driver as one call */
    /* The driver has these two itself. Without them, Gesso moves attribute pointers instead. */
    bool base_instance;
    bool base_vertex;

    int max_texture_size;
    int max_cube_size;
    int max_volume_size;
    int max_array_layers;
    int max_samples;
    int max_color_attachments;
    int max_textures_per_stage;
    int max_vertex_attributes;
    int max_fragment_uniform_vectors;
    int max_anisotropy;
    int max_uniform_blocks_per_stage;
    int max_compute_storage_blocks;
    int max_vertex_storage_blocks;
    int max_fragment_storage_blocks;
    int max_compute_images;
    int max_group_invocations;
    int max_group_size[3];
    int max_group_count[3];
    int subgroup_size; /* at most: a shader may be given fewer lanes */
    size_t max_shared_memory;
    size_t max_uniform_block_size;
    size_t max_storage_block_size;
    size_t uniform_offset_alignment;
    size_t storage_offset_alignment;
    size_t max_element_count; /* the most numbers in a buffer that gso_sort() and its kin take */
} gso_capabilities;

/* Valid for the life of the context. */
GSO_API const gso_capabilities *gso_context_capabilities(const gso_context *ctx);

typedef enum gso_format_feature {
    GSO_FORMAT_CAN_SAMPLE = 1 << 0,
    GSO_FORMAT_CAN_FILTER = 1 << 1,
    GSO_FORMAT_CAN_RENDER = 1 << 2,
    GSO_FORMAT_CAN_BLEND = 1 << 3,
    GSO_FORMAT_CAN_MULTISAMPLE = 1 << 4,
    GSO_FORMAT_CAN_STORE = 1 << 5, /* bind as an image in a compute shader */
    /* Only block formats have these. Desktop GL must take ETC2, and its drivers mostly expand that.
     * WebGL, and ES on Direct3D, take BC only with sides that are whole blocks. */
    GSO_FORMAT_CAN_STAY_COMPRESSED = 1 << 6,
    GSO_FORMAT_CAN_END_IN_PART_OF_A_BLOCK = 1 << 7
} gso_format_feature;

/* Whether `format` has all of `features`, a combination of gso_format_feature flags. */
GSO_API bool gso_format_supports(const gso_context *ctx, gso_format format, unsigned features);

GSO_END_DECLARATIONS

#endif
