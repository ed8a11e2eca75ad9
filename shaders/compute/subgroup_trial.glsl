// Tries all that group_scan.glsl asks of subgroups. Each lane that gets the right results puts a 1
// in its own word, so lanes that share a number leave a 0.

#define SUM_INTEGERS
#define SCAN_BY_SUBGROUPS
#include <gesso/compute/operator.glsl>
#include <gesso/compute/group_scan.glsl>

layout(std430, binding = 0) writeonly buffer result_block {
    uint result[];
};

void gso_main(uvec3 id) {
    uint lane = group_lane();
    uint member = gl_SubgroupInvocationID;
    uint odd_sum = group_scan(2u * lane + 1u);
    float float_sum = subgroupExclusiveAdd(float(2u * member + 1u));
    uint least = subgroupExclusiveMin(GROUP_SIZE - member);

    // The first n odd numbers add up to n squared.
    bool is_right = odd_sum == lane * lane && float_sum == float(member * member) &&
                    least == (member == 0u ? 0xffffffffu : GROUP_SIZE - member + 1u);
    if (is_right && subgroups_are_full() && lane < GROUP_SIZE) {
        result[lane] = 1u;
    }
}
