// The page round a game: loading, messages, the toolbar, and starting each run.
/* global SavedFiles, TouchControls, Session */

const NOTICE_TIME = 5000; // milliseconds
const TOOLBAR_TIME = 1500; // milliseconds for which it shows after the pointer has moved
const MOST_LINES = 200; // of the game's output that the page shows
const MOST_REPLAY_BYTES = 64 << 20;
const REPLAY_PATH = '/tmp/replay.kwr';

// The files of these flags are fetched from beside the page.
const REPLAY_FLAGS = ['replay', 'take-over'];

const byId = id => document.getElementById(id);

// "?seed=7&demo" gives ["--seed=7", "--demo"], and the files that such flags name.
async function readAddress() {
    const flags = [];
    const files = new Map();
    for (const [key, value] of new URLSearchParams(location.search)) {
        const name = key.replace(/^-+/, '');
        if (REPLAY_FLAGS.includes(name) && value) {
            if (new URL(value, location.href).origin !== location.origin) {
                throw new Error(`${value}: a replay must be on the same site as the game.`);
            }
            files.set(REPLAY_PATH, await fetchBytes(value));
            flags.push(`--${name}=${REPLAY_PATH}`);
        } else {
            flags.push(value ? `--${name}=${value}` : `--${name}`);
        }
    }
    return { flags, files };
}

async function fetchBytes(address, countBytes = () => {}) {
    const name = address.split('?')[0];
    const response = await fetch(address).catch(() => {
        throw new Error(location.protocol === 'file:'
            ? 'A browser runs this page only from a web server. In its folder, try: ' +
              'python3 -m http.server'
            : `${name} could not be downloaded.`);
    });
    if (!response.ok) {
        throw new Error(`${name} could not be downloaded (status ${response.status}).`);
    }
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        pieces.push(piece.value);
        countBytes(piece.value.length);
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

class Page {
    constructor() {
        this.name = document.body.dataset.name;
        this.saved = new SavedFiles(this.name, message => this.notify(message));
        this.touch = new TouchControls(byId('stick'), byId('buttons'), byId('menu-buttons'));
        this.program = null;
        this.pack = null;
        this.session = null;
        this.ending = Promise.resolve(); // of the session
        this.lines = [];
        this.noticeTimer = 0;
    }

    async load() {
        const progress = byId('progress');
        const count = bytes => (progress.value += bytes);
        const fetchPart = name => fetchBytes(`${name}?${document.body.dataset.build}`, count);
        const [code, pack] =
            await Promise.all([fetchPart('game.wasm'), fetchPart('assets.kwp'), this.saved.load()]);
        this.pack = pack;
        this.program = await WebAssembly.compile(code).catch(error => {
            throw new Error(`This game needs a browser with WebAssembly SIMD. (${error.message})`);
        });
    }

    // Ends the run that is under way, and starts another.
    play({ flags, files }) {
        if (this.session) {
            this.session.askToQuit();
        }
        this.ending = this.ending.then(() => this.run(flags, files)).catch(e => this.fail(e));
    }

    async run(flags, files) {
        // A canvas keeps its first drawing context for good, so each run gets a new one.
        const canvas = document.createElement('canvas');
        canvas.id = 'canvas';
        canvas.addEventListener('contextmenu', event => event.preventDefault());
        byId('canvas').replaceWith(canvas);
        this.lines = [];
        this.showPanel('loading', 'Starting…');
        this.session = new Session(this, canvas);
        const status = await this.session.run(flags, files);
        if (status === 0) {
            this.showPanel('ended', this.session.frames > 0 ? 'The game has ended.' : 'Done.');
        } else {
            this.showPanel('failed', 'The game could not go on.');
        }
    }

    // The same address, less any replay, which has been seen by now.
    async playAgain() {
        if (!this.program) {
            location.reload();
            return;
        }
        const { flags } = await readAddress();
        const kept = flags.filter(flag => !flag.endsWith(REPLAY_PATH));
        this.play({ flags: kept, files: new Map() });
    }

    async playReplay(file) {
        if (!this.program) {
            this.notify('The game is still loading.');
        } else if (file.size > MOST_REPLAY_BYTES) {
            this.notify(`${file.name} is too large for a replay.`);
        } else if (await file.slice(0, 4).text() !== 'KWRP') {
            this.notify(`${file.name} is not a replay.`);
        } else {
            const bytes = new Uint8Array(await file.arrayBuffer());
            const flags = [`--replay=${REPLAY_PATH}`];
            this.play({ flags, files: new Map([[REPLAY_PATH, bytes]]) });
        }
    }

    showPanel(state, message) {
        document.body.dataset.state = state;
        byId('message').textContent = message;
        byId('output').textContent = this.lines.join('\n');
    }

    fail(error) {
        console.error(error);
        this.lines.push(error.message || String(error));
        this.showPanel('failed', 'The game could not run.');
    }

    keepLine(line) {
        this.lines = [...this.lines.slice(1 - MOST_LINES), line];
    }

    print(line) {
        console.log(line);
        this.keepLine(line);
    }

    printProblem(line) {
        console.warn(line);
        this.keepLine(line);
    }

    notify(message) {
        byId('notice').textContent = message;
        clearTimeout(this.noticeTimer);
        this.noticeTimer = setTimeout(() => (byId('notice').textContent = ''), NOTICE_TIME);
    }

    describeGame(title, aspect, isRecorded) {
        document.title = title;
        document.body.style.setProperty('--aspect', aspect);
        byId('save-replay').hidden = !isRecorded;
    }

    showGame(actions) {
        this.touch.show(actions);
        document.body.dataset.state = 'playing';
        // Within a frame, keys go to the page round it until the player clicks.
        if (!document.hasFocus() && !document.body.classList.contains('touch')) {
            this.notify('Click to play.');
        }
    }

    // A browser refuses this unless the player has just pressed something.
    setFullscreen(fullscreen) {
        if (fullscreen && document.fullscreenEnabled) {
            document.documentElement.requestFullscreen().catch(() => {});
        } else if (!fullscreen && document.fullscreenElement) {
            document.exitFullscreen();
        }
    }

    download(name, bytes) {
        const link = document.createElement('a');
        link.href = URL.createObjectURL(new Blob([bytes]));
        link.download = name;
        link.click();
        URL.revokeObjectURL(link.href);
    }
}

function listenToToolbar(page) {
    byId('fullscreen').hidden = !document.fullscreenEnabled;
    byId('fullscreen').onclick = () => page.setFullscreen(!document.fullscreenElement);
    byId('save-replay').onclick = () => page.session.askForReplay();
    byId('again').onclick = () => page.playAgain().catch(error => page.fail(error));
    // Or else Space and Enter would press the button again.
    byId('toolbar').addEventListener('click', () => document.activeElement.blur());
    let timer = 0;
    addEventListener('pointermove', () => {
        document.body.classList.add('pointing');
        clearTimeout(timer);
        timer = setTimeout(() => document.body.classList.remove('pointing'), TOOLBAR_TIME);
    });
}

function listenToPlayer(page) {
    const followVisibility = () => page.session && page.session.followVisibility();
    const store = () => page.session && page.session.store();
    document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
    addEventListener('pointerdown', event => {
        window.focus();
        if (event.pointerType === 'touch' && !document.body.classList.contains('touch')) {
            document.body.classList.add('touch');
            dispatchEvent(new Event('resize')); // the canvas may have made room for the controls
        }
    });
    for (const press of ['keydown', 'pointerdown', 'pointerup']) {
        addEventListener(press, followVisibility, { capture: true });
    }
    // SDL keeps every key from the browser. These two must still reload it and open its tools.
    addEventListener('keydown', event => {
        if (event.key === 'F12' || ((event.ctrlKey || event.metaKey) && event.code === 'KeyR')) {
            event.stopImmediatePropagation();
        }
    }, { capture: true });
    document.addEventListener('visibilitychange', followVisibility);
    document.addEventListener('visibilitychange', store);
    addEventListener('pagehide', store);
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
        event.preventDefault();
        if (event.dataTransfer.files.length > 0) {
            page.playReplay(event.dataTransfer.files[0]).catch(error => page.notify(error.message));
        }
    });
}

const page = new Page();
listenToToolbar(page);
listenToPlayer(page);
Promise.all([readAddress(), page.load()])
    .then(([start]) => page.play(start))
    .catch(error => page.fail(error));
