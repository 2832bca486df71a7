// The pull of a field.

static void pull_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                      const kwi_pull *pull) {
    const kwi_swarm_columns rows = *columns;
    const kwi_pull field = *pull;
    KWI_INDEPENDENT
    for (size_t row = begin; row < end; row += LANES) {
        const lanes dx = subtract(load(rows.x + row), splat(field.centre.x));
        const lanes dy = subtract(load(rows.y + row), splat(field.centre.y));
        const lanes dx2 = multiply(dx, dx);
        const lanes dy2 = multiply(dy, dy);
        const lanes squared = add(dx2, dy2);
        const lanes distance = root(squared);
        const lanes k =
            add(multiply(splat(field.weights.x), dx2), multiply(splat(field.weights.y), dy2));

        lanes size = divide(splat(field.strength), field.linear ? root(k) : k);
        size = least(greatest(size, splat(-field.max_pull)), splat(field.max_pull));
        if (!field.accelerates) {
            size = least(size, distance);
        }
        const lanes inwards = subtract(splat(0), divide(size, distance));

        truths active =
            both(movable(rows.tags + row, end - (uint32_t)row), within(field.area, dx, dy));
        active = both(active, below(splat(0), squared));
        active = both(active, at_most(squared, splat(field.range_squared)));
        add_where(active, (field.accelerates ? rows.vx : rows.x) + row, multiply(dx, inwards));
        add_where(active, (field.accelerates ? rows.vy : rows.y) + row, multiply(dy, inwards));
    }
}
