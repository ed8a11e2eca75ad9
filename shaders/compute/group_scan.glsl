// A scan of one VALUE from each invocation of a work group, with the macros of operator.glsl.

const uint GROUP_SIZE = gl_WorkGroupSize.x;

#ifdef GSO_HAS_SUBGROUPS

shared VALUE team_totals[GROUP_SIZE];

// The invocation's place in the scan. It need not be gl_LocalInvocationIndex.
uint group_lane() {
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
}

// Returns the combined values of the lanes before this one. Every invocation must call it, and a
// barrier must come between two calls.
VALUE group_scan(VALUE value) {
    VALUE before = subgroup_combine_before(value);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1u) {
        team_totals[gl_SubgroupID] = combine(before, value);
    }
    barrier();
    VALUE earlier_teams = IDENTITY;
    for (uint team = 0u; team < gl_SubgroupID; team++) {
        earlier_teams = combine(earlier_teams, team_totals[team]);
    }
    return combine(earlier_teams, before);
}

#else

const uint SCAN_TEAM_SIZE = 16u;

shared VALUE lane_values[GROUP_SIZE];
shared VALUE team_totals[GROUP_SIZE / SCAN_TEAM_SIZE];

uint group_lane() {
    return gl_LocalInvocationIndex;
}

VALUE group_scan(VALUE value) {
    uint lane = group_lane();
    lane_values[lane] = value;
    barrier();
    if (lane < GROUP_SIZE / SCAN_TEAM_SIZE) {
        VALUE total = IDENTITY;
        for (uint member = lane * SCAN_TEAM_SIZE; member < (lane + 1u) * SCAN_TEAM_SIZE; member++) {
            VALUE next = lane_values[member];
            lane_values[member] = total;
            total = combine(total, next);
        }
        team_totals[lane] = total;
    }
    barrier();
    VALUE earlier_teams = IDENTITY;
    for (uint team = 0u; team < lane / SCAN_TEAM_SIZE; team++) {
        earlier_teams = combine(earlier_teams, team_totals[team]);
    }
    return combine(earlier_teams, lane_values[lane]);
}

#endif
