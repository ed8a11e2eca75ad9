// Writes an item's command, with no instances if its box is hidden. engine/scene/render/
// occlusion_culling.c has the same layout.

struct item {
    vec3 least;
    uint word;
    vec3 most;
    uint indexed;
    uvec4 command; // the count, the instances, the first element and the first instance
};

layout(std430, binding = 0) readonly buffer item_block { item items[]; };
layout(std430, binding = 1) writeonly buffer command_block { uint words[]; };
layout(std430, binding = 2) buffer counter_block { uint hidden_nodes; };

uniform bool counts;
uniform sampler2D fine_tiles;
uniform sampler2D coarse_tiles;
uniform mat4 view_projection;
uniform ivec2 view_size;

bool is_behind(sampler2D tiles, ivec2 first, ivec2 last, float depth) {
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            if (texelFetch(tiles, ivec2(x, y), 0).r >= depth) {
                return false;
            }
        }
    }
    return true;
}

bool is_hidden(vec3 least, vec3 most) {
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    for (int corner = 0; corner < 8; corner++) {
        bvec3 is_most = bvec3(ivec3(corner) & ivec3(1, 2, 4));
        vec4 clip = view_projection * vec4(mix(least, most, is_most), 1.0);
        if (!(clip.w > 0.0 && clip.z > -clip.w)) {
            return false;
        }
        vec3 place = clip.xyz / clip.w * vec3(0.5, -0.5, 0.5) + 0.5;
        low = min(low, place);
        high = max(high, place);
    }
    // A pixel more on each side, for samples that are not at a pixel's centre.
    vec2 size = vec2(view_size);
    ivec2 first = ivec2(clamp(low.xy * size - 1.0, vec2(0.0), size - 1.0));
    ivec2 last = ivec2(clamp(high.xy * size + 1.0, vec2(0.0), size - 1.0));
    float depth = min(low.z, 1.0) - 8.0 / 16777216.0;
    ivec2 fine_span = (last >> 3) - (first >> 3) + 1;
    return is_behind(coarse_tiles, first >> 6, last >> 6, depth) ||
           (fine_span.x * fine_span.y <= 1024 && is_behind(fine_tiles, first >> 3, last >> 3, depth));
}

void gso_main(uvec3 id) {
    item tested = items[id.x];
    bool hidden = is_hidden(tested.least, tested.most);
    words[tested.word] = tested.command.x;
    words[tested.word + 1u] = hidden ? 0u : tested.command.y;
    words[tested.word + 2u] = tested.command.z;
    words[tested.word + 3u] = 0u;
    words[tested.word + 3u + tested.indexed] = tested.command.w;
    if (hidden && counts) {
        atomicAdd(hidden_nodes, tested.command.y);
    }
}
