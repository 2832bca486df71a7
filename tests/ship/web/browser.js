// Drives headless Chromium through its DevTools protocol, over a pipe, and serves it a folder.
const { spawn } = require('child_process');
const fs = require('fs');
const http = require('http');
const path = require('path');

const PATIENCE = 120000; // milliseconds; a busy machine with no GPU is slow
const POLL_PERIOD = 50;

const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

// Waits until `check` gives something true, and returns that.
async function until(what, check) {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(POLL_PERIOD)) {
        const result = await check();
        if (result) {
            return result;
        }
    }
    throw new Error(`waited in vain for ${what}`);
}

// The plainest of servers: no special header, and no type for WebAssembly.
function serve(folder) {
    const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
    const server = http.createServer((request, response) => {
        const file = path.join(folder, new URL(request.url, 'http://127.0.0.1').pathname);
        fs.readFile(file, (error, bytes) => {
            const type = types[path.extname(file)] || 'application/octet-stream';
            response.writeHead(error ? 404 : 200, { 'Content-Type': type }).end(bytes);
        });
    });
    return new Promise(resolve => server.listen(0, '127.0.0.1', () => resolve(server)));
}

class Browser {
    constructor(profile) {
        const flags = [
            '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--no-first-run',
            '--disable-background-networking', '--disable-component-update', '--disable-sync',
            '--disable-quic', '--no-proxy-server', '--use-angle=swiftshader',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
            '--enable-unsafe-swiftshader', '--autoplay-policy=document-user-activation-required',
        ];
        if (process.getuid() === 0) {
            flags.push('--no-sandbox'); // Chromium does not start as root without it
        }
        this.process = spawn(process.env.CHROMIUM || 'chromium', flags,
            { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
        this.ended = new Promise(resolve => this.process.on('exit', resolve));
        this.waiting = new Map();
        this.tabs = new Map();
        this.sent = 0;
        let unread = '';
        this.process.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (unread + text).split('\0');
            unread = messages.pop();
            messages.forEach(message => this.receive(JSON.parse(message)));
        });
    }

    receive({ id, result, error, sessionId, method, params }) {
        if (id) {
            const { resolve, reject } = this.waiting.get(id);
            return error ? reject(new Error(error.message)) : resolve(result);
        }
        return this.tabs.has(sessionId) && this.tabs.get(sessionId).hear(method, params);
    }

    send(method, params = {}, sessionId = undefined) {
        const id = ++this.sent;
        this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
        return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    }

    async openTab({ width, height, phone = false }) {
        const { targetId } = await this.send('Target.createTarget', { url: 'about:blank' });
        const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
        const tab = new Tab(this, targetId, sessionId);
        this.tabs.set(sessionId, tab);
        await Promise.all(['Runtime', 'Log', 'Page'].map(domain => tab.send(`${domain}.enable`)));
        await tab.send('Emulation.setTouchEmulationEnabled', { enabled: phone, maxTouchPoints: 5 });
        await tab.send('Emulation.setDeviceMetricsOverride',
            { width, height, deviceScaleFactor: phone ? 2 : 1, mobile: phone });
        return tab;
    }

    async close() {
        this.send('Browser.close');
        await this.ended;
    }
}

const KEYS = {
    ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Enter: 13, Escape: 27, Space: 32,
    KeyZ: 90, KeyB: 66, F1: 112,
};

class Tab {
    constructor(browser, targetId, sessionId) {
        Object.assign(this, { browser, targetId, sessionId, lines: [], errors: [], loads: 0 });
    }

    send(method, params) {
        return this.browser.send(method, params, this.sessionId);
    }

    hear(method, params) {
        if (method === 'Runtime.consoleAPICalled') {
            const text = params.args.map(argument => argument.value || argument.description);
            // What a game prints to its standard error comes as a warning.
            (params.type === 'log' ? this.lines : this.errors).push(text.join(' '));
        } else if (method === 'Runtime.exceptionThrown') {
            this.errors.push(JSON.stringify(params.exceptionDetails));
        } else if (method === 'Log.entryAdded' && params.entry.level === 'error') {
            this.errors.push(`${params.entry.text} ${params.entry.url}`);
        } else if (method === 'Page.loadEventFired') {
            this.loads++;
        }
    }

    async go(url) {
        const loads = this.loads;
        this.lines = [];
        await this.send('Page.navigate', { url });
        await until(`${url} to load`, () => this.loads > loads);
    }

    async evaluate(expression) {
        const { result, exceptionDetails } = await this.send('Runtime.evaluate',
            { expression, returnByValue: true, awaitPromise: true });
        if (exceptionDetails) {
            throw new Error(`${expression}: ${exceptionDetails.exception.description}`);
        }
        return result.value;
    }

    key(type, code) {
        return this.send('Input.dispatchKeyEvent',
            { type, code, key: code, windowsVirtualKeyCode: KEYS[code] });
    }

    centreOf(selector) {
        return this.evaluate(`(box => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }))(
            document.querySelector('${selector}').getBoundingClientRect())`);
    }

    async click(selector) {
        const click = { ...await this.centreOf(selector), button: 'left', clickCount: 1 };
        await this.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...click });
        await this.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...click });
    }

    async drop(file) {
        const data = { items: [], files: [path.resolve(file)], dragOperationsMask: 1 };
        for (const type of ['dragEnter', 'dragOver', 'drop']) {
            await this.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
        }
    }

    async screenshot(file) {
        const { data } = await this.send('Page.captureScreenshot');
        fs.writeFileSync(file, Buffer.from(data, 'base64'));
    }

    close() {
        return this.browser.send('Target.closeTarget', { targetId: this.targetId });
    }
}

module.exports = { Browser, serve, sleep, until };
