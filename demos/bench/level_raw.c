/* The level's baseline. All meshes share buffers and all maps one array, so a view is one indirect
 * multi-draw. It knows what an engine cannot: that props never rotate, every light is white, and
 * the ground shades nothing. A depth prepass costs more than it saves, so it has none. */
#include "level_raw.h"

#include "level_geometry.h"
#include "level_shaders.h"

#include <glad/gl.h>

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    GROUND_MESH = LEVEL_MESHES,
    GROUND_LAYER = LEVEL_MATERIALS,
    KERNEL_SIDE = 8
};

static_assert(sizeof(level_uniforms) == 4 * 64 + (7 + LEVEL_LAMPS) * 16, "it mirrors the GLSL");

/* Positions have a buffer of their own, which is all that casters read. */
typedef struct surface_vertex {
    uint32_t normal; /* 10 bits an axis */
    uint16_t uv[2];
} surface_vertex;

typedef struct instance {
    gso_vec3 translation;
    gso_vec3 material;
} instance;

typedef struct geometry_pool {
    gso_vec3 *positions;
    surface_vertex *surfaces;
    uint16_t *indices;
    size_t vertex_count;
    size_t index_count;
    level_object meshes[LEVEL_MESHES + 1];
} geometry_pool;

struct level_raw {
    level_view view;
    GLuint mesh_program;
    GLuint caster_program;
    GLuint sky_program;
    GLuint uniforms;
    GLuint commands;
    GLuint clusters;
    GLuint cascades[LEVEL_CASCADES]; /* framebuffers */
    GLuint framebuffer;
};

static uint32_t pack_axis(float value, int shift)
{
    return ((uint32_t)lroundf(511.0f * value) & 1023u) << shift;
}

static void add_to_pool(geometry_pool *pool, int mesh, const gso_mesh_shape_desc *desc)
{
    static shape_geometry shape;
    shape_generate(desc, &shape);
    pool->meshes[mesh] = (level_object){
        .radius = shape.radius,
        .command = {(uint32_t)shape.index_count, 1, (uint32_t)pool->index_count,
                    (int32_t)pool->vertex_count},
    };
    for (int i = 0; i < shape.vertex_count; i++) {
        const gso_vec3 normal = shape.normals[i];
        pool->positions[pool->vertex_count] = shape.positions[i];
        pool->surfaces[pool->vertex_count++] = (surface_vertex){
            pack_axis(normal.x, 0) | pack_axis(normal.y, 10) | pack_axis(normal.z, 20),
            {(uint16_t)(65535.0f * shape.uvs[i].x), (uint16_t)(65535.0f * shape.uvs[i].y)}};
    }
    memcpy(pool->indices + pool->index_count, shape.indices,
           (size_t)shape.index_count * sizeof *shape.indices);
    pool->index_count += (size_t)shape.index_count;
}

static geometry_pool *fill_pool(bench *run, const level_content *content)
{
    const size_t mesh_count = LEVEL_MESHES + 1;
    geometry_pool *pool = bench_allocate(run, 1, sizeof *pool);
    if (!pool) {
        return NULL;
    }
    pool->positions = bench_allocate(run, mesh_count * SHAPE_MAX_VERTICES, sizeof *pool->positions);
    pool->surfaces = bench_allocate(run, mesh_count * SHAPE_MAX_VERTICES, sizeof *pool->surfaces);
    pool->indices = bench_allocate(run, mesh_count * SHAPE_MAX_INDICES, sizeof *pool->indices);
    if (!pool->positions || !pool->surfaces || !pool->indices) {
        return NULL;
    }
    for (int mesh = 0; mesh < LEVEL_MESHES; mesh++) {
        add_to_pool(pool, mesh, &content->meshes[mesh]);
    }
    add_to_pool(pool, GROUND_MESH, &(gso_mesh_shape_desc){GSO_MESH_PLANE, {LEVEL_GROUND_SIDE}});
    return pool;
}

static GLuint create_storage(const void *data, size_t size)
{
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)size, data, data ? 0 : GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

static void bind_geometry(const geometry_pool *pool, const instance *instances, size_t count)
{
    static const struct {
        GLuint binding;
        GLint components;
        GLenum type;
        GLuint offset;
    } attributes[] = {
        {0, 3, GL_FLOAT, 0},
        {2, 3, GL_FLOAT, offsetof(instance, translation)},
        {1, 4, GL_INT_2_10_10_10_REV, offsetof(surface_vertex, normal)},
        {1, 2, GL_UNSIGNED_SHORT, offsetof(surface_vertex, uv)},
        {2, 3, GL_FLOAT, offsetof(instance, material)},
    };
    const GLsizei strides[] = {sizeof *pool->positions, sizeof *pool->surfaces, sizeof *instances};
    const GLuint buffers[] = {
        create_storage(pool->positions, pool->vertex_count * sizeof *pool->positions),
        create_storage(pool->surfaces, pool->vertex_count * sizeof *pool->surfaces),
        create_storage(instances, count * sizeof *instances)};
    GLuint layout = 0;
    glCreateVertexArrays(1, &layout);
    glVertexArrayVertexBuffers(layout, 0, 3, buffers, (const GLintptr[3]){0}, strides);
    glVertexArrayBindingDivisor(layout, 2, 1);
    glVertexArrayElementBuffer(
        layout, create_storage(pool->indices, pool->index_count * sizeof *pool->indices));
    for (GLuint i = 0; i < (GLuint)GSO_COUNT(attributes); i++) {
        glEnableVertexArrayAttrib(layout, i);
        glVertexArrayAttribBinding(layout, i, attributes[i].binding);
        glVertexArrayAttribFormat(layout, i, attributes[i].components, attributes[i].type, GL_TRUE,
                                  attributes[i].offset);
    }
    glBindVertexArray(layout);
}

static bool create_objects(bench *run, level_view *view)
{
    const level_content *content = view->content;
    const size_t count = (size_t)content->prop_count + 1;
    const geometry_pool *pool = fill_pool(run, content);
    instance *instances = bench_allocate(run, count, sizeof *instances);
    gso_draw_command *lists = bench_allocate(run, count * LEVEL_LISTS, sizeof *lists);
    view->objects = bench_allocate(run, count, sizeof *view->objects);
    view->depth_bins = bench_allocate(run, count, sizeof *view->depth_bins);
    if (!pool || !instances || !lists || !view->objects || !view->depth_bins) {
        return false;
    }
    for (size_t list = 0; list < LEVEL_LISTS; list++) {
        view->lists[list] = lists + list * count;
    }
    for (int i = 0; i < content->prop_count; i++) {
        const level_prop *prop = &content->props[i];
        const level_material *material = &content->materials[prop->material];
        view->objects[i] = pool->meshes[prop->mesh];
        view->objects[i].center = prop->position;
        view->objects[i].command.base_instance = (uint32_t)i;
        instances[i] = (instance){prop->position,
                                  {(float)prop->material, material->metallic, material->roughness}};
    }
    view->objects[count - 1] = pool->meshes[GROUND_MESH];
    view->objects[count - 1].command.base_instance = (uint32_t)count - 1;
    instances[count - 1].material = (gso_vec3){GROUND_LAYER, 0.0f, 0.5f};
    bind_geometry(pool, instances, count);
    return true;
}

/* A square texture, which stays bound to its unit. `depth` counts an array's layers, or the levels
 * of anything else. */
static GLuint create_texture(GLuint unit, GLenum kind, GLenum format, int side, int depth)
{
    GLuint texture = 0;
    glCreateTextures(kind, 1, &texture);
    if (kind == GL_TEXTURE_2D_ARRAY) {
        glTextureStorage3D(texture, 1, format, side, side, depth);
    } else {
        glTextureStorage2D(texture, depth, format, side, side);
    }
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER,
                        kind == GL_TEXTURE_CUBE_MAP ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glBindTextureUnit(unit, texture);
    return texture;
}

static void create_base_colors(const level_content *content)
{
    const int side = LEVEL_TEXTURE_SIDE;
    const GLuint array = create_texture(UNIT_BASE_COLOR, GL_TEXTURE_2D_ARRAY, GL_SRGB8_ALPHA8, side,
                                        LEVEL_MATERIALS + 1);
    glClearTexImage(array, 0, GL_RGBA, GL_UNSIGNED_BYTE, (const uint8_t[]){255, 255, 255, 255});
    for (int layer = 0; layer < LEVEL_MATERIALS; layer++) {
        glTextureSubImage3D(array, 0, 0, 0, layer, side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            content->materials[layer].texels);
    }
}

static void paint_cube(GLuint unit, int side, int level_count)
{
    const GLuint cube = create_texture(unit, GL_TEXTURE_CUBE_MAP, GL_RGBA16F, side, level_count);
    for (int level = 0; level < level_count; level++) {
        const GLuint groups = (GLuint)(side >> level) / KERNEL_SIDE;
        glUniform1f(0, level ? 1.0f - sqrtf(1.0f - (float)level / (float)(level_count - 1)) : 0.0f);
        glBindImageTexture(0, cube, level, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA16F);
        glDispatchCompute(groups, groups, 6);
    }
}

static bool prefilter(bench *run)
{
    const GLuint albedo = bench_raw_program(run, NULL, NULL, level_albedo_kernel);
    const GLuint environment = bench_raw_program(run, NULL, NULL, level_environment_kernel);
    if (!albedo || !environment) {
        return false;
    }
    const GLuint table = create_texture(UNIT_ALBEDO, GL_TEXTURE_2D, GL_RG16F, 2 * KERNEL_SIDE, 1);
    glUseProgram(albedo);
    glBindImageTexture(0, table, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RG16F);
    glDispatchCompute(2, 2, 1);
    glUseProgram(environment);
    paint_cube(UNIT_ENVIRONMENT, 64, 4);
    paint_cube(UNIT_SKY, 128, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return true;
}

static void create_framebuffers(level_raw *raw)
{
    const GLuint maps = create_texture(UNIT_SHADOW, GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT16,
                                       LEVEL_SHADOW_SIDE, LEVEL_CASCADES);
    glTextureParameteri(maps, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glCreateFramebuffers(LEVEL_CASCADES, raw->cascades);
    for (int cascade = 0; cascade < LEVEL_CASCADES; cascade++) {
        glNamedFramebufferTextureLayer(raw->cascades[cascade], GL_DEPTH_ATTACHMENT, maps, 0,
                                       cascade);
    }
    const GLenum formats[] = {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24};
    const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glCreateFramebuffers(1, &raw->framebuffer);
    for (int i = 0; i < GSO_COUNT(formats); i++) {
        GLuint image = 0;
        glCreateRenderbuffers(1, &image);
        glNamedRenderbufferStorage(image, formats[i], LEVEL_WIDTH, LEVEL_HEIGHT);
        glNamedFramebufferRenderbuffer(raw->framebuffer, points[i], GL_RENDERBUFFER, image);
    }
}

static size_t list_size(const level_view *view)
{
    return ((size_t)view->content->prop_count + 1) * sizeof(gso_draw_command);
}

level_raw *level_raw_create(bench *run, const level_content *content)
{
    level_raw *raw = bench_allocate(run, 1, sizeof *raw);
    if (!raw) {
        return NULL;
    }
    raw->view.content = content;
    raw->mesh_program = bench_raw_program(run, level_mesh_vertex, level_mesh_fragment, NULL);
    raw->caster_program = bench_raw_program(run, level_caster_vertex, NULL, NULL);
    raw->sky_program = bench_raw_program(run, level_sky_vertex, level_sky_fragment, NULL);
    if (!raw->mesh_program || !raw->caster_program || !raw->sky_program || !prefilter(run) ||
        !create_objects(run, &raw->view)) {
        return NULL;
    }
    create_base_colors(content);
    create_framebuffers(raw);
    raw->clusters = create_texture(UNIT_CLUSTERS, GL_TEXTURE_2D, GL_RG32UI, LEVEL_CLUSTER_SIDE, 1);
    glTextureParameteri(raw->clusters, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(raw->clusters, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    raw->uniforms = create_storage(NULL, sizeof raw->view.uniforms);
    raw->commands = create_storage(NULL, LEVEL_LISTS * list_size(&raw->view));
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, raw->uniforms);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, raw->commands);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDepthFunc(GL_LEQUAL);
    return raw;
}

static void upload(const level_raw *raw)
{
    const level_view *view = &raw->view;
    glNamedBufferSubData(raw->uniforms, 0, sizeof view->uniforms, &view->uniforms);
    glTextureSubImage2D(raw->clusters, 0, 0, 0, LEVEL_CLUSTER_SIDE, LEVEL_CLUSTER_SIDE,
                        GL_RG_INTEGER, GL_UNSIGNED_INT, view->clusters);
    for (size_t list = 0; list < LEVEL_LISTS; list++) {
        glNamedBufferSubData(raw->commands, (GLintptr)(list * list_size(view)),
                             view->counts[list] * (GLsizeiptr)sizeof(gso_draw_command),
                             view->lists[list]);
    }
}

static void draw_list(const level_view *view, int list)
{
    const uintptr_t offset = (uintptr_t)list * list_size(view);
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (const void *)offset,
                                view->counts[list], 0);
}

void level_raw_draw(level_raw *raw, const gso_camera *camera)
{
    level_view_update(&raw->view, camera);
    upload(raw);
    glUseProgram(raw->caster_program);
    glViewport(0, 0, LEVEL_SHADOW_SIDE, LEVEL_SHADOW_SIDE);
    glFrontFace(GL_CCW);
    for (int cascade = 0; cascade < LEVEL_CASCADES; cascade++) {
        if (!raw->view.is_kept[cascade]) {
            glBindFramebuffer(GL_FRAMEBUFFER, raw->cascades[cascade]);
            glClear(GL_DEPTH_BUFFER_BIT);
            glUniform1i(0, cascade);
            draw_list(&raw->view, cascade);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, raw->framebuffer);
    glViewport(0, 0, LEVEL_WIDTH, LEVEL_HEIGHT);
    glFrontFace(GL_CW);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(raw->mesh_program);
    draw_list(&raw->view, LEVEL_CAMERA_LIST);
    glUseProgram(raw->sky_program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void level_raw_read(uint8_t *pixels)
{
    glReadPixels(0, 0, LEVEL_WIDTH, LEVEL_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
