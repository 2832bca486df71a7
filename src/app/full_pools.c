// Telling the game's author, as the game ends, what found no room.
#include "app/app.h"

#include <kowaza/bulletml.h>

#include <inttypes.h>
#include <stdio.h>

static void report_count(const kw_app *app, uint64_t count, const char *subject, const char *what) {
    if (count > 0) {
        fprintf(stderr, "%s: %s: %" PRIu64 " %s\n", app->program, subject, count, what);
    }
}

static const char *advice_for_full_kind(const kw_kind_desc *desc, const kw_kind_stats *stats) {
    if (!desc->swarm) {
        return desc->looks ? "found no room; raise looks_capacity"
                           : "found no room; raise task_capacity";
    }
    return stats->refused_volleys > 0 ? "found no room; raise its volley_capacity"
                                      : "found no room; raise its capacity";
}

void kwi_app_report_full_pools(const kw_app *app) {
    for (int32_t kind = 0; kind < kw_kind_count(app->world); kind++) {
        const kw_kind_desc *desc = kw_kind_get(app->world, kind);
        if (desc) {
            const kw_kind_stats stats = kw_kind_get_stats(app->world, kind);
            report_count(app, stats.refused, desc->name, advice_for_full_kind(desc, &stats));
            report_count(app, stats.not_finite, desc->name, "times at a NaN or infinite position");
        }
    }
    const kw_world_stats stats = kw_world_get_stats(app->world);
    report_count(app, stats.fields_refused, "fields", "found no room; raise field_capacity");
    report_count(app, stats.scripts_refused, "scripts", "found no room; raise script_capacity");
    report_count(app, stats.cues_refused, "cues", "found no room; raise cue_capacity");
    report_count(app, stats.touches_forgotten, "contacts", "were forgotten; raise touch_capacity");
    const kw_bulletml_stats scripts = kw_bulletml_get_stats(app->world);
    report_count(app, scripts.refused, "BulletML", "found no room; raise bulletml_capacity");
    report_count(app, scripts.stopped, scripts.first_stop.message, "stopped for this or the like");
}
