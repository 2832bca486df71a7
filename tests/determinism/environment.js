// Gives a program that Emscripten built the environment of the Node.js that runs it. ENV exists
// only in a program that calls getenv.
/* global Module, ENV, process */
Module.preRun = [() => typeof ENV === 'object' && Object.assign(ENV, process.env)];
