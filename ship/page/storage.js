// The files that a game writes, kept in the browser's IndexedDB.
/* exported SavedFiles */

const FILE_STORE = 'files';

function whenSucceeded(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

// Every file under a folder of the game's file system, with a mark that changes when it is written.
function listFiles(FS, folder, found = new Map()) {
    for (const name of FS.readdir(folder).filter(name => name !== '.' && name !== '..')) {
        const path = `${folder}/${name}`;
        const info = FS.lstat(path);
        if (FS.isDir(info.mode)) {
            listFiles(FS, path, found);
        } else if (FS.isFile(info.mode)) {
            found.set(path, `${info.ino} ${info.size} ${info.mtime.getTime()}`);
        }
    }
    return found;
}

class SavedFiles {
    // Hosts such as itch.io serve all their games from one origin, so each has its own database.
    constructor(gameName, warn) {
        this.databaseName = `kowaza:${gameName}`;
        this.folder = '/home/player';
        this.warn = warn;
        this.database = null;
        this.files = new Map(); // from a path to its bytes
        this.marks = new Map();
    }

    async load() {
        try {
            const opening = indexedDB.open(this.databaseName);
            opening.onupgradeneeded = () => opening.result.createObjectStore(FILE_STORE);
            this.database = await whenSucceeded(opening);
            const store = this.database.transaction(FILE_STORE).objectStore(FILE_STORE);
            const [paths, contents] = await Promise.all(
                [store.getAllKeys(), store.getAll()].map(whenSucceeded));
            paths.forEach((path, index) => this.files.set(path, contents[index]));
        } catch (error) {
            this.warn(`This browser keeps no saves for this page (${error.name}).`);
        }
    }

    copyTo(FS) {
        FS.mkdirTree(this.folder);
        for (const [path, bytes] of this.files) {
            FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
            FS.writeFile(path, bytes);
        }
        this.marks = listFiles(FS, this.folder);
    }

    // Stores only what this tab has changed, so that it never undoes another tab's save. The
    // changes are one transaction, so a save and its backup are stored together or not at all.
    copyFrom(FS) {
        const marks = listFiles(FS, this.folder);
        const written = [...marks.keys()].filter(path => marks.get(path) !== this.marks.get(path));
        const removed = [...this.marks.keys()].filter(path => !marks.has(path));
        this.marks = marks;
        written.forEach(path => this.files.set(path, FS.readFile(path)));
        removed.forEach(path => this.files.delete(path));
        if (!this.database || written.length + removed.length === 0) {
            return;
        }
        const transaction = this.database.transaction(FILE_STORE, 'readwrite');
        const store = transaction.objectStore(FILE_STORE);
        written.forEach(path => store.put(this.files.get(path), path));
        removed.forEach(path => store.delete(path));
        transaction.onabort = () => this.warn(`The browser refused a save (${transaction.error}).`);
        transaction.commit();
    }
}
