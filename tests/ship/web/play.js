// Plays what web.sh shipped, as a player would. An argument picks the checks that it matches.
const assert = require('assert').strict;
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const { Browser, serve, sleep, until } = require('./browser');

const DESKTOP = { width: 800, height: 600 };
const COMET = '/unpacked/index.html';
const SAUCER = '/site/play/saucer/index.html';
const BURROW = '/site/play/burrow/index.html';
const RISEN = / y=(\d?\d|1[0-3]\d) /; // in Saucer's log; its ship starts at 150
const DOWNLOADS = path.resolve('downloads');

let origin = '';

const run = (...words) => execFileSync(words[0], words.slice(1), { encoding: 'utf8' }).trim();
const stateOf = tab => tab.evaluate('document.body.dataset.state');
const framesOf = tab => tab.evaluate('page.session.frames');
const outputOf = tab => tab.evaluate('document.getElementById("output").textContent');
const lastLine = tab => tab.lines[tab.lines.length - 1] || '';

// Saucer prints a line whenever its state changes, under --log.
const awaitLog = (tab, pattern) => until(pattern, () => pattern.test(lastLine(tab)));

function awaitState(tab, wanted) {
    return until(`the state ${wanted}`, async () => {
        const state = await stateOf(tab);
        assert(state === wanted || state !== 'failed', await outputOf(tab));
        return state === wanted;
    });
}

async function open(tab, address, state = 'playing') {
    await tab.go(origin + address);
    await awaitState(tab, state);
}

async function passFrames(tab, count) {
    const end = await framesOf(tab) + count;
    await until('frames to pass', async () => await framesOf(tab) >= end);
}

async function press(tab, code, pattern) {
    await tab.key('keyDown', code);
    await tab.key('keyUp', code);
    await awaitLog(tab, pattern);
}

// A drawn screen has many colours. The toolbar's strip is left out, since its text has many too.
async function expectPicture(tab, name) {
    const file = `../${name}.png`;
    await tab.screenshot(file);
    const colours = Number(run('convert', file, '-chop', '0x80', '-format', '%k', 'info:'));
    assert(colours > 8, `nothing is drawn in ${file}`);
}

async function downloadReplay(tab, name) {
    const file = path.join(DOWNLOADS, name);
    fs.rmSync(file, { force: true });
    await tab.click('#save-replay');
    await until('the download', () => fs.existsSync(file));
    return file;
}

const checks = {
    async 'a replay gives the native hash'(tab) {
        const games = [
            [COMET, 'comet/build/comet', 'play.kwr'],
            [SAUCER, 'saucer', 'clear.kwr'],
            [BURROW, 'burrow', 'clear.kwr'],
        ];
        for (const [page, program, replay] of games) {
            const file = path.join('served', path.dirname(page), replay);
            await open(tab, `${page}?headless&hash&replay=${replay}`, 'ended');
            assert.equal(lastLine(tab), run(program, '--headless', '--hash', '--replay', file));
        }
    },

    async 'a replay of play by keys is downloaded, and dropped on the page'(tab) {
        await open(tab, `${COMET}?seed=5`);
        assert(await tab.evaluate('canvas.getContext("webgl2") !== null'), 'it is not WebGL 2');
        await tab.key('keyDown', 'ArrowLeft');
        await tab.key('keyDown', 'KeyZ');
        await passFrames(tab, 30);
        await expectPicture(tab, 'comet');
        const file = await downloadReplay(tab, 'comet.kwr');

        await tab.key('keyUp', 'ArrowLeft');
        await tab.key('keyUp', 'KeyZ');

        // The game fails if the replay is out of step on this machine.
        assert.match(run('comet/build/comet', '--headless', '--hash', '--replay', file), /^hash/);

        fs.writeFileSync('notes.txt', 'no replay');
        await tab.drop('notes.txt');
        await until('a notice', () => tab.evaluate('/not a replay/.test(notice.textContent)'));
        await tab.drop(file);
        await awaitState(tab, 'ended');
        await tab.click('#again');
        await awaitState(tab, 'playing');
    },

    async 'sound starts at the first press, and a hidden tab stands still'(tab, browser) {
        const sound = () => tab.evaluate('page.session.game.SDL2.audioContext.state');
        await open(tab, `${SAUCER}?log`);
        assert.equal(await sound(), 'suspended');
        await press(tab, 'ArrowDown', /cursor=1/);
        await until('sound', async () => await sound() === 'running');

        // Listens to what the game hands to the browser: the title's music.
        await tab.evaluate(`page.session.game.SDL2.audio.scriptProcessorNode.addEventListener(
            'audioprocess', event => window.heard |= event.outputBuffer.getChannelData(0).some(
                sample => Math.abs(sample) > 0.01))`);
        await until('music', () => tab.evaluate('window.heard'));

        const other = await browser.openTab(DESKTOP);
        await until('silence', async () => await sound() === 'suspended');
        const frames = await framesOf(tab);
        await sleep(500);
        assert.equal(await framesOf(tab), frames);
        await other.close();
        await tab.send('Page.bringToFront');
        await until('sound', async () => await sound() === 'running');
        await passFrames(tab, 2);
    },

    async 'settings and controls survive a reload'(tab) {
        await open(tab, `${SAUCER}?log&screen=options`);
        await press(tab, 'ArrowLeft', /music=6/);
        await press(tab, 'ArrowUp', /cursor=5/);
        await press(tab, 'ArrowUp', /cursor=4/);
        await press(tab, 'Enter', /screen=controls/);
        for (let row = 10; row >= 6; row--) {
            await press(tab, 'ArrowUp', new RegExp(`cursor=${row} `));
        }
        await press(tab, 'Enter', /rebinding=1/);
        await press(tab, 'KeyB', /rebinding=0/);
        await press(tab, 'Escape', /screen=options/);
        await press(tab, 'Escape', /screen=title/);

        await open(tab, `${SAUCER}?log&screen=options`);
        await awaitLog(tab, /music=6/);
        await press(tab, 'Escape', /screen=title/);
        await open(tab, `${SAUCER}?log&seed=1`);
        await press(tab, 'Enter', /screen=play/);
        await press(tab, 'KeyB', /bombs=2/);
        await tab.key('keyDown', 'ArrowUp');
        await awaitLog(tab, RISEN);
        await expectPicture(tab, 'saucer');
    },

    async 'a pad plays'(tab) {
        await open(tab, `${SAUCER}?log`);
        await tab.evaluate(`
            window.pad = { id: 'Pad', index: 0, connected: true, mapping: 'standard', timestamp: 1,
                axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
            navigator.getGamepads = () => [pad];
            dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pad }));`);
        await passFrames(tab, 3);
        await tab.evaluate('pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++');
        await awaitLog(tab, /screen=play/);
        // SDL takes an axis's first report for its place of rest, so this moves as a stick does.
        for (const tilt of [-0.05, -1]) {
            await tab.evaluate(`pad.axes[1] = ${tilt}; pad.timestamp++`);
            await passFrames(tab, 2);
        }
        await awaitLog(tab, RISEN);
    },

    async 'a phone plays by touch'(_, browser) {
        for (const [name, width, height] of [['upright', 390, 760], ['sideways', 760, 390]]) {
            const tab = await browser.openTab({ width, height, phone: true });
            const touch = (type, touchPoints) =>
                tab.send('Input.dispatchTouchEvent', { type, touchPoints });
            await open(tab, `${SAUCER}?log&seed=1`);
            const shoot = { id: 0, ...await tab.centreOf('[data-action=shoot]') };
            const stick = { id: 1, ...await tab.centreOf('#stick') };
            await touch('touchStart', [shoot]);
            await touch('touchEnd', []);
            await awaitLog(tab, /screen=play/);
            await touch('touchStart', [shoot, { ...stick, y: stick.y - 50 }]);
            await awaitLog(tab, RISEN);
            await expectPicture(tab, `phone-${name}`);
            assert.deepEqual(tab.errors, []);
            await tab.close();
        }
    },

    async 'a game that owns its loop plays in a frame, and its keys scroll nothing'(tab) {
        const frame = 'document.querySelector("iframe").contentWindow';
        await tab.go(`${origin}/site/examples-own-loop.html`);
        await until('frames', () => tab.evaluate(`${frame}.eval('page.session?.frames > 20')`));
        assert(await tab.evaluate('document.body.scrollHeight > innerHeight'));
        await tab.click('iframe');
        for (const code of ['ArrowDown', 'Space']) {
            await tab.key('keyDown', code);
            await tab.key('keyUp', code);
        }
        await sleep(500);
        assert.equal(await tab.evaluate('scrollY'), 0);
        await expectPicture(tab, 'own-loop');
        await tab.go(`${origin}/site/index.html`);
        await expectPicture(tab, 'gallery');
    },

    async 'Burrow and every example run'(tab) {
        await open(tab, `${BURROW}?demo&skip-to=400`);
        await passFrames(tab, 3);
        await expectPicture(tab, 'burrow');

        const pages = fs.readdirSync('served/site').filter(name => /^examples-.*html$/.test(name));
        assert(pages.length > 20);
        for (const name of pages.map(page => page.slice('examples-'.length, -'.html'.length))) {
            // With no GPU, a million bullets would take minutes to draw.
            const flags = name === 'stress' ? 'frames=3&bullets=20000' : 'frames=3';
            await open(tab, `/site/play/examples/index.html?example=${name}&${flags}`, 'ended');
        }
        // A browser has no fonts to lend, and the example of text says so.
        tab.errors = tab.errors.filter(error => !/no Japanese font/.test(error));
    },

    async 'a lost drawing context comes back'(tab) {
        await open(tab, COMET);
        await tab.evaluate(`window.loss = canvas.getContext('webgl2')
            .getExtension('WEBGL_lose_context'); loss.loseContext()`);
        await passFrames(tab, 5);
        await tab.evaluate('loss.restoreContext()');
        await passFrames(tab, 10);
        await expectPicture(tab, 'restored');
    },

    async 'the button fills the screen'(tab) {
        await open(tab, COMET);
        await tab.click('#fullscreen');
        await until('fullscreen', () => tab.evaluate('document.fullscreenElement !== null'));
        await passFrames(tab, 2);
    },

    async 'the page says what went wrong'(tab) {
        const failures = [
            ['?frames=many', /--frames takes a whole number/],
            ['?replay=missing.kwr', /missing.kwr could not be downloaded/],
            ['?replay=icon.png', /not a Kowaza replay/],
            ['?seed=<b>', /<b>/],
        ];
        for (const [flags, message] of failures) {
            await open(tab, COMET + flags, 'failed');
            assert.match(await outputOf(tab), message);
        }
        await tab.screenshot('../failure.png');
        await open(tab, '/site/play/examples/index.html?example=online&host=7777', 'failed');
        assert.match(await outputOf(tab), /cannot work on the web/);
        await open(tab, `${COMET}?v=1732313603&frames=2`, 'ended'); // as itch.io adds
        tab.errors = [];
    },
};

async function main() {
    const server = await serve('served');
    origin = `http://127.0.0.1:${server.address().port}`;
    fs.rmSync('profile', { recursive: true, force: true });
    const browser = new Browser(path.resolve('profile'));
    await browser.send('Browser.setDownloadBehavior',
        { behavior: 'allow', downloadPath: DOWNLOADS });
    const chosen = Object.keys(checks).filter(name => name.match(process.argv[2] || ''));
    for (const name of chosen) {
        const tab = await browser.openTab(DESKTOP);
        try {
            await checks[name](tab, browser);
            assert.deepEqual(tab.errors, [], 'there are errors in the console');
            console.log(`ok: ${name}`);
        } catch (error) {
            console.error(`FAILED: ${name}`, error, tab.errors, lastLine(tab));
            process.exitCode = 1;
        }
        await tab.close();
    }
    await browser.close();
    server.close();
}

main();
