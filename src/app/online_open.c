// Hosting and joining, from a menu or from the flags.
#include "app/app.h"

#include "net/udp/udp.h"

#include <kowaza/online.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HEADLESS_PATIENCE = 60 }; // seconds that a host waits, so that a headless run always ends

static bool check_request(const kw_app *app, const kw_match_desc *desc, kw_error *error) {
    KW_ASSERT(app->play.started, "a match needs a started world: host or join from `update`");
    KW_ASSERT(desc && (desc->address || desc->transport),
              "a match needs an address or a transport");
    KW_ASSERT(!desc->transport || (desc->transport->send && desc->transport->receive),
              "a transport needs `send` and `receive`");
    if (kwi_online_is_active(app) || app->online.is_in_signal) {
        return kw_error_set(error, KW_ERROR_BUSY,
                            "a match is under way: leave it, and then host or join from `update`");
    }
    if (desc->replay_folder && strlen(desc->replay_folder) >= KW_PATH_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a match's replay_folder is too long");
    }
    return kwi_match_check(app->world, desc, error);
}

static bool open_udp(kw_app *app, const char *text, bool is_host, kw_transport *transport,
                     int32_t *port, kw_error *error) {
    kwi_address address;
    if (!kwi_address_parse(text, is_host, &address, error) ||
        !kwi_udp_open(&address, is_host, app->allocator, transport, error)) {
        return false;
    }
    *port = is_host ? address.port : 0;
    return true;
}

static bool create_match(kw_app *app, const kwi_match_desc *desc, int32_t port, kw_error *error) {
    // An old replay may have left the world under other rules than those that it starts with.
    const void *start_data = app->desc.start_size > 0 ? kw_start_data(app->world) : NULL;
    kwi_play_start_over(app, kw_seed(app->world), start_data);
    kwi_match *match = kwi_match_create(desc, error);
    if (!match) {
        return false;
    }
    kwi_match_destroy(app->online.match);
    app->online =
        (kwi_online){.match = match, .has_world = true, .updated_at = kw_time_now(), .port = port};
    const char *folder = desc->options.replay_folder;
    snprintf(app->online.replay_folder, KW_PATH_SIZE, "%s", folder ? folder : "");
    kwi_overlay_set_paused(app, false);
    app->overlay = (kwi_overlay){.open = app->overlay.open};
    kwi_play_reset_history(app);
    return true;
}

static bool open_match(kw_app *app, kwi_match_desc desc, kw_error *error) {
    const kw_match_desc *options = &desc.options;
    kw_transport transport = options->transport ? *options->transport : (kw_transport){0};
    int32_t port = 0;
    bool is_open = check_request(app, options, error);
    if (is_open) {
        kwi_online_finish(app); // the last match may still hold the port
        is_open = options->transport ||
                  open_udp(app, options->address, desc.is_host, &transport, &port, error);
    }
    desc.options.transport = &transport;
    desc.world = app->world;
    desc.hooks = kwi_online_hooks(app);
    desc.check_sync = app->options.check_sync;
    desc.allocator = app->allocator;
    if (is_open && create_match(app, &desc, port, error)) {
        return true;
    }
    if (transport.close) {
        transport.close(transport.context);
    }
    return false;
}

static bool open_from_menu(kw_app *app, const kw_match_desc *options, bool is_host,
                           kw_error *error) {
    KW_ASSERT(options, "a match needs a descriptor");
    const kwi_match_desc desc = {
        .is_host = is_host, .options = *options, .frame_limit = KWI_MATCH_NO_LIMIT};
    return open_match(app, desc, error);
}

bool kw_app_host(kw_app *app, const kw_match_desc *desc, kw_error *error) {
    return open_from_menu(app, desc, true, error);
}

bool kw_app_join(kw_app *app, const kw_match_desc *desc, kw_error *error) {
    return open_from_menu(app, desc, false, error);
}

// Without a delay, a headless match gives the demo's inputs on the same frames as a local run.
static int32_t input_delay_of(const kwi_options *options) {
    const bool is_given = options->input_delay >= 0;
    if (options->input_delay == 0 || (!is_given && options->headless)) {
        return -1;
    }
    return is_given ? options->input_delay : 0;
}

bool kwi_online_open_from_flags(kw_app *app, kw_error *error) {
    const kwi_options *flags = &app->options;
    const kwi_match_desc desc = {.is_host = flags->host != NULL,
                                 .options = {.address = flags->host ? flags->host : flags->join,
                                             .password = flags->password,
                                             .input_delay = input_delay_of(flags),
                                             .seed = flags->seed,
                                             .start_data = app->desc.start_data,
                                             .players = flags->players,
                                             .spectate = flags->spectate},
                                 .frame_limit = flags->frames >= 0 ? (uint64_t)flags->frames
                                                                   : KWI_MATCH_NO_LIMIT,
                                 .patience = flags->headless ? HEADLESS_PATIENCE : 0};
    if (!open_match(app, desc, error)) {
        return kw_error_prefix(error, "%s", flags->host ? "--host" : "--join");
    }
    app->online.from_flags = true;
    app->quitting &= flags->frames != 0; // even a match of no frames has to begin
    if (flags->host) {
        kw_error news;
        kw_error_set(&news, KW_OK, "waiting for players on port %" PRId32, app->online.port);
        kwi_app_report(app, &news);
    }
    return true;
}
