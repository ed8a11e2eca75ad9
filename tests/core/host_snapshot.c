/* Asks the driver about every enum in GL's ranges, so that no list of ours can miss a piece of
 * state. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

enum {
    VALUES_KEPT = 4,
    INDEX_COUNT = 32,
    UNIT_COUNT = 64,
    MAX_ENTRIES = 1 << 14
};

typedef struct entry {
    GLenum name;
    int index; /* of a unit, attribute or indexed binding, or -1 */
    GLint integers[VALUES_KEPT];
} entry;

struct host_snapshot {
    int count;
    entry entries[MAX_ENTRIES];
};

/* Clocks, free memory and the debug log change by themselves. */
static bool is_volatile(GLenum name)
{
    const bool is_memory = (name >= 0x9047 && name <= 0x904B) || (name >= 0x87FB && name <= 0x87FD);
    return is_memory || name == GL_TIMESTAMP || name == GL_DEBUG_LOGGED_MESSAGES ||
           name == GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH || name == GL_GPU_DISJOINT_EXT;
}

static GLint answer[4096];

/* Keeps the answer to the last query, and returns whether the driver gave one. */
static bool keep(host_snapshot *snapshot, GLenum name, int index)
{
    const bool answered = glGetError() == GL_NO_ERROR;
    if (answered) {
        assert_in_range(snapshot->count, 0, MAX_ENTRIES - 1);
        entry *kept = &snapshot->entries[snapshot->count++];
        *kept = (entry){name, index};
        memcpy(kept->integers, answer, sizeof kept->integers);
    }
    memset(answer, 0, VALUES_KEPT * sizeof *answer);
    return answered;
}

static void ask_about_range(host_snapshot *snapshot, GLenum first, GLenum last)
{
    for (GLenum name = first; name <= last; name++) {
        if (is_volatile(name)) {
            continue;
        }
        glGetIntegerv(name, answer);
        keep(snapshot, name, -1);
        bool is_indexed = true;
        for (int index = 0; index < INDEX_COUNT && is_indexed; index++) {
            glGetIntegeri_v(name, (GLuint)index, answer);
            is_indexed = keep(snapshot, name, index);
        }
    }
}

static void ask_about_units(host_snapshot *snapshot)
{
    static const GLenum names[] = {GL_TEXTURE_BINDING_2D,
                                   GL_TEXTURE_BINDING_3D,
                                   GL_TEXTURE_BINDING_2D_ARRAY,
                                   GL_TEXTURE_BINDING_CUBE_MAP,
                                   GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                                   GL_SAMPLER_BINDING};
    GLint active = 0;
    GLint count = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &count);
    for (int unit = 0; unit < count && unit < UNIT_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        for (int index = 0; index < GSO_COUNT(names); index++) {
            glGetIntegerv(names[index], answer);
            keep(snapshot, names[index], unit);
        }
    }
    glActiveTexture((GLenum)active);
}

static void ask_about_attributes(host_snapshot *snapshot)
{
    static const GLenum names[] = {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
                                   GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                                   GL_VERTEX_ATTRIB_ARRAY_DIVISOR};
    for (int attribute = 0; attribute < 16; attribute++) {
        for (int index = 0; index < GSO_COUNT(names); index++) {
            glGetVertexAttribiv((GLuint)attribute, names[index], answer);
            keep(snapshot, names[index], attribute);
        }
    }
}

host_snapshot *host_take_snapshot(void)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    host_snapshot *snapshot = malloc(sizeof *snapshot);
    snapshot->count = 0;
    ask_about_range(snapshot, 0x0B00, 0x0DFF);
    ask_about_range(snapshot, 0x2A00, 0x2A03);
    ask_about_range(snapshot, 0x3000, 0x3007);
    ask_about_range(snapshot, 0x8000, 0x93FF);
    ask_about_units(snapshot);
    ask_about_attributes(snapshot);
    assert_in_range(snapshot->count, 400, MAX_ENTRIES);
    return snapshot;
}

void host_assert_state_unchanged(host_snapshot *before)
{
    host_snapshot *after = host_take_snapshot();
    int differences = before->count != after->count;
    for (int index = 0; index < before->count && index < after->count && differences < 10;
         index++) {
        const entry *old = &before->entries[index];
        if (memcmp(old, &after->entries[index], sizeof *old) != 0) {
            print_error("GL state 0x%04X[%d] was %d, and is %d\n", old->name, old->index,
                        old->integers[0], after->entries[index].integers[0]);
            differences++;
        }
    }
    free(before);
    free(after);
    assert_int_equal(differences, 0);
}
