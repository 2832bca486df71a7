// The functions that src/app/platform_web.c calls, as an Emscripten library. Each hands over to the
// Session that made this instance, which is Module.session.
/* global mergeInto, LibraryManager, Module, Asyncify, UTF8ToString, HEAPU8, HEAPU32 */
/* global allocateUTF8, _main, _malloc, DEFAULT_LIBRARY_FUNCS_TO_INCLUDE */

// The page calls the first, and SDL's sound the others, where the linker cannot see it.
DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push('$runMain', '$autoResumeAudioContext', '$dynCall');

mergeInto(LibraryManager.library, {
    // Gives main's status when it really ends, and not when it is first suspended.
    $runMain__deps: ['malloc', '$Asyncify'],
    $runMain__postset: 'Module["runMain"] = runMain;',
    $runMain: function (words) {
        const argv = _malloc((words.length + 1) * HEAPU32.BYTES_PER_ELEMENT);
        const pointers = words.map(word => allocateUTF8(word)).concat(0);
        HEAPU32.set(pointers, argv / HEAPU32.BYTES_PER_ELEMENT);
        const status = _main(words.length, argv);
        return Asyncify.currData ? Asyncify.whenDone() : status;
    },

    kwi_page_frame_time: function () {
        return Module.session.frameSeconds;
    },

    kwi_page_wait_for_frame: function () {
        Asyncify.handleSleep(resume => Module.session.waitForFrame(resume));
    },

    kwi_page_start: function (title, width, height, replayPath) {
        Module.session.open(UTF8ToString(title), width, height, UTF8ToString(replayPath));
    },

    kwi_page_add_action: function (button, name, isNamedByGame) {
        Module.session.actions.push({ button, name: UTF8ToString(name), isNamedByGame });
    },

    kwi_page_take_touches: function () {
        return Module.session.page.touch.take();
    },

    kwi_page_take_new_context: function () {
        return Module.session.takeNewContext();
    },

    kwi_page_wants_quit: function () {
        return Module.session.wantsQuit;
    },

    kwi_page_take_replay_request: function () {
        return Module.session.takeReplayRequest();
    },

    kwi_page_download_replay: function (bytes, size) {
        Module.session.downloadReplay(bytes ? HEAPU8.slice(bytes, bytes + size) : null);
    },

    kwi_page_set_fullscreen: function (fullscreen) {
        Module.session.page.setFullscreen(Boolean(fullscreen));
    },

    kwi_page_is_fullscreen: function () {
        return Boolean(document.fullscreenElement);
    },
});
