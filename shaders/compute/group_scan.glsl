// A scan of one VALUE from each invocation of a work group, with the macros of operator.glsl.
// The engine defines SCAN_BY_SUBGROUPS once the driver has passed subgroup_trial.glsl.

const uint GROUP_SIZE = gl_WorkGroupSize.x;
const uint SCAN_TEAM_SIZE = 16u;

shared VALUE scan_values[GROUP_SIZE];

// The first few lanes each scan a team's values in place.
VALUE scan_in_shared_memory(VALUE value) {
    uint lane = gl_LocalInvocationIndex;
    scan_values[lane] = value;
    barrier();
    if (lane < GROUP_SIZE / SCAN_TEAM_SIZE) {
        VALUE total = IDENTITY;
        for (uint member = lane * SCAN_TEAM_SIZE; member < (lane + 1u) * SCAN_TEAM_SIZE; member++) {
            total = combine(total, scan_values[member]);
            scan_values[member] = total;
        }
    }
    barrier();
    VALUE earlier_teams = IDENTITY;
    for (uint last = SCAN_TEAM_SIZE - 1u; last < lane; last += SCAN_TEAM_SIZE) {
        earlier_teams = combine(earlier_teams, scan_values[last]);
    }
    return lane % SCAN_TEAM_SIZE == 0u ? earlier_teams : combine(earlier_teams, scan_values[lane - 1u]);
}

#ifdef SCAN_BY_SUBGROUPS

// gl_SubgroupSize is only the most that a subgroup has: Intel's driver says 32, and picks 8, 16 or
// 32 lanes for each shader. If the product is the group's size, no subgroup can be short of a lane.
bool subgroups_are_full() {
    return gl_NumSubgroups * gl_SubgroupSize == GROUP_SIZE;
}

VALUE scan_by_subgroups(VALUE value) {
    VALUE before = subgroup_combine_before(value);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1u) {
        scan_values[gl_SubgroupID] = combine(before, value);
    }
    barrier();
    VALUE earlier_subgroups = IDENTITY;
    for (uint subgroup = 0u; subgroup < gl_SubgroupID; subgroup++) {
        earlier_subgroups = combine(earlier_subgroups, scan_values[subgroup]);
    }
    return combine(earlier_subgroups, before);
}

#endif

// The invocation's place in the scan. It need not be gl_LocalInvocationIndex.
uint group_lane() {
#ifdef SCAN_BY_SUBGROUPS
    uint lane = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
    return subgroups_are_full() ? lane : gl_LocalInvocationIndex;
#else
    return gl_LocalInvocationIndex;
#endif
}

// Returns the combined values of the lanes before this one. Every invocation must call it, and a
// barrier must come between two calls.
VALUE group_scan(VALUE value) {
    VALUE before;
#ifdef SCAN_BY_SUBGROUPS
    if (subgroups_are_full()) {
        before = scan_by_subgroups(value);
    } else
#endif
    {
        before = scan_in_shared_memory(value);
    }
    return before;
}
