// Where an invocation is in the whole problem, which may take several dispatches.

uvec3 gso_group;

#ifndef GSO_INDIRECT
uniform uvec3 gso_first_group;
#endif

// Sets gso_group, and returns the invocation's id.
uvec3 gso_locate() {
#ifdef GSO_INDIRECT
    // The groups were numbered in one sequence and folded to fit the device. Spare ones land past
    // the last slice.
    uvec2 counts = (gso_size.xy - 1u) / gl_WorkGroupSize.xy + 1u;
    uint number = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint row = number / counts.x;
    gso_group = uvec3(number % counts.x, row % counts.y, row / counts.y);
#else
    gso_group = gso_first_group + gl_WorkGroupID;
#endif
    uvec3 id = gso_group * gl_WorkGroupSize + gl_LocalInvocationID;
#ifdef GSO_DEBUG
    gso_recorded_id = id;
#endif
    return id;
}
