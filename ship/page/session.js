// One run of the game, from main to its end, in an instance of the program of its own.
/* global createGame */
/* exported Session */

const STORE_PERIOD = 250; // milliseconds between looks for files that the game has written
const GAME_FOLDER = '/game';

class Session {
    constructor(page, canvas) {
        this.page = page;
        this.canvas = canvas;
        this.game = null; // Emscripten's module
        this.actions = [];
        this.replayPath = '';
        this.frameSeconds = 0;
        this.frames = 0;
        this.wantsReplay = false;
        this.wantsQuit = false;
        this.isRunning = false;
        this.hasNewContext = false;
        // A browser may take the drawing context away. It gives one back only if it is asked to.
        canvas.addEventListener('webglcontextlost', event => event.preventDefault());
        canvas.addEventListener('webglcontextrestored', () => (this.hasNewContext = true));
    }

    takeNewContext() {
        const isNew = this.hasNewContext;
        this.hasNewContext = false;
        return isNew;
    }

    // Resolves to the exit status. `files` maps paths to bytes, beside the pack and the saves.
    async run(flags, files) {
        const { page } = this;
        this.game = await createGame({
            session: this,
            canvas: this.canvas,
            print: line => page.print(line),
            printErr: line => page.printProblem(line),
            preRun: [game => this.prepare(game, files)],
            instantiateWasm: (imports, done) => {
                WebAssembly.instantiate(page.program, imports)
                    .then(done, error => page.fail(error));
                return {};
            },
        });
        const storing = setInterval(() => this.store(), STORE_PERIOD);
        this.isRunning = true;
        try {
            return await this.game.runMain([page.name, ...flags]);
        } catch (error) {
            if (error.name === 'ExitStatus') {
                return error.status;
            }
            throw error;
        } finally {
            clearInterval(storing);
            this.store();
            this.isRunning = false;
            this.followVisibility();
        }
    }

    // A shipped game looks for its pack at the end of its program, so the pack stands in for that.
    prepare({ FS, ENV }, files) {
        const { saved, pack } = this.page;
        FS.mkdirTree(GAME_FOLDER);
        FS.writeFile(`${GAME_FOLDER}/program`, pack, { canOwn: true });
        FS.symlink(`${GAME_FOLDER}/program`, '/proc/self/exe');
        files.forEach((bytes, path) => FS.writeFile(path, bytes));
        saved.copyTo(FS);
        FS.chdir(saved.folder);
        ENV.HOME = saved.folder;
    }

    store() {
        if (this.isRunning) {
            this.page.saved.copyFrom(this.game.FS);
        }
    }

    open(title, width, height, replayPath) {
        this.replayPath = replayPath;
        this.page.describeGame(title, width / height, replayPath !== '');
    }

    // A browser gives a hidden tab no frames, and so the game stands still there.
    waitForFrame(resume) {
        if (this.frames++ === 0) {
            this.page.showGame(this.actions);
        }
        requestAnimationFrame(milliseconds => {
            this.frameSeconds = milliseconds / 1000;
            resume();
        });
    }

    // Browsers let sound start only after a press, so this is also called on each of those.
    followVisibility() {
        const sound = this.game && this.game.SDL2 && this.game.SDL2.audioContext;
        if (!sound || sound.state === 'closed') {
            return;
        }
        if (document.hidden || !this.isRunning) {
            sound.suspend();
        } else if (sound.state !== 'running') {
            sound.resume();
        }
    }

    // Closes the game as closing its window would, so that it saves what it saves at the end.
    askToQuit() {
        this.wantsQuit = true;
    }

    askForReplay() {
        if (this.isRunning) {
            this.wantsReplay = true;
        } else {
            this.downloadReplay(null);
        }
    }

    takeReplayRequest() {
        const wanted = this.wantsReplay;
        this.wantsReplay = false;
        return wanted;
    }

    // With no bytes, it gives the last recording that was finished.
    downloadReplay(bytes) {
        const { FS } = this.game;
        if (!bytes && !FS.analyzePath(this.replayPath).exists) {
            this.page.notify('Play a little first: there is nothing to replay yet.');
            return;
        }
        this.page.download(`${this.page.name}.kwr`, bytes || FS.readFile(this.replayPath));
    }
}
